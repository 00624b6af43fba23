#pragma once

#include "streaming/StreamingRanges.h"
#include "view/Camera.h"

namespace sf {

enum class Overlay : std::uint8_t { Bounds, Cells, Details, Colliders, Lamps };
constexpr std::size_t kOverlayCount = 5;

/// Values that replace the rung's own. Those that are empty do not.
struct Overrides {
    std::optional<float> buildDistance;
    std::optional<float> dropMargin; ///< Beyond the build distance.
    std::optional<float> detailDistance;
    std::optional<float> lookAheadSeconds;
    std::optional<float> kilobytesAFrame;

    void applyTo(StreamingRanges& ranges) const
    {
        const float margin = dropMargin.value_or(ranges.margin());
        ranges.fadeStart *= buildDistance.value_or(ranges.build) / ranges.build;
        ranges.build = buildDistance.value_or(ranges.build);
        ranges.drop = ranges.build + margin;
        ranges.lookAhead = Seconds(lookAheadSeconds.value_or(ranges.lookAhead.count()));
    }

    bool operator==(const Overrides&) const = default;
};

/// How an author looks at the world. None of it reaches physics or the room.
struct Inspection {
    /// It takes over the controls, streaming and the light slots from the player.
    std::optional<Camera> freeCamera;

    /// Streaming and culling stay as they were when this was set, wherever the camera goes.
    bool held = false;

    std::bitset<kOverlayCount> overlays;
    std::optional<std::size_t> selected; ///< A piece.
    Overrides overrides;

    bool shows(Overlay overlay) const { return overlays[std::to_underlying(overlay)]; }
    bool operator==(const Inspection&) const = default;
};

} // namespace sf
