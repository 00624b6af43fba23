#pragma once

#include "streaming/StreamingRanges.h"
#include "view/Camera.h"
#include "view/DrawSource.h"
#include "view/Sketch.h"

namespace sf {

enum class Overlay : std::uint8_t { Bounds, Cells, Details, Colliders, Lamps };
constexpr std::size_t kOverlayCount = 5;

/// How an author looks at the world. None of it reaches physics or the room.
struct Inspection {
    /// It takes over the controls, streaming and the light slots from the player.
    std::optional<Camera> freeCamera;

    /// Streaming and culling stay as they were when this was set, wherever the camera goes.
    bool held = false;

    std::bitset<kOverlayCount> overlays;
    std::optional<std::size_t> selected; ///< A piece.
    std::optional<DrawSource> outlined;
    StreamingOverrides overrides;
    std::shared_ptr<const Sketch> sketch; ///< While an editor is at work.

    bool shows(Overlay overlay) const { return overlays[std::to_underlying(overlay)]; }
    bool operator==(const Inspection&) const = default;
};

} // namespace sf
