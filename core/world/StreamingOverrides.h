#pragma once

#include <optional>

namespace sf {

/// Values that replace streaming's own, for a world, a region or an author's sliders. Those that
/// are empty do not.
struct StreamingOverrides {
    std::optional<float> buildDistance;
    std::optional<float> dropMargin; ///< Beyond the build distance.
    std::optional<float> detailDistance;
    std::optional<float> lookAheadSeconds;
    std::optional<float> kilobytesAFrame;

    bool operator==(const StreamingOverrides&) const = default;
};

} // namespace sf
