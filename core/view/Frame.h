#pragma once

#include "streaming/Ranges.h"
#include "view/Camera.h"
#include "view/DrawLists.h"
#include "view/LightPool.h"
#include "world/Daylight.h"

namespace sf {

constexpr Seconds kAnimationPeriod{600};

/// Everything about one frame that is decided before its draw lists are made.
struct Frame {
    Camera camera;
    AvatarPose avatar;
    std::optional<Triangle> underfoot; ///< What the avatar stands on, or would land on.
    Vec2 focus{};                      ///< Streaming's centre, which the fade band surrounds.
    Quality quality;
    Ranges ranges;

    float seconds = 0; ///< Moves the wind and the sea. It starts again every `kAnimationPeriod`.
    float hour = 0;
    Daylight daylight;

    /// Colours are scaled by fade and hour; an unlit slot is black.
    std::array<Light, LightPool::kSlots> lights{};

    bool redrawShadow = false;
    Mat4 sunViewProjection{1};
};

} // namespace sf
