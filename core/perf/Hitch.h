#pragma once

#include "perf/Recording.h"

namespace sf {

enum class Cause : std::uint8_t {
    Phase,
    Upload,
    Pipeline,
    CatchUp,
    NetworkBurst,
    Gpu,
    Outside,
    Unknown,
    Driver,
    Display,
};

constexpr std::array<std::string_view, 10> kCauseKeys{"phase",   "upload", "pipeline", "physics",
                                                      "network", "gpu",    "outside",  "unknown",
                                                      "driver",  "display"};

/// A frame that took far longer than those round it.
struct Hitch {
    FrameRecord frame;
    float usualMs = 0; ///< Its neighbours' median.
    Cause cause = Cause::Unknown;
    std::string title;    ///< The cause in a few words.
    std::string evidence; ///< A sentence with the figures that point to it.
};

struct HitchRules {
    std::size_t neighbours = 15; ///< On each side. Only judged frames among them count.
    std::size_t fewestNeighbours = 5;
    float leastRatio = 1.8F; ///< Under 2, so that one missed refresh is a hitch.
    float leastExcessMs = 8; ///< Except among frames that keep time with a faster display.
};

/// Names what made a frame longer than its neighbours, whether or not that makes it a hitch.
/// Empty if it has too few of them.
std::optional<Hitch> explainFrame(const Timeline& timeline, std::size_t index);

/// The hitches among the judged frames from `from` up to, but without, `to`.
std::vector<Hitch> findHitches(const Timeline& timeline, std::size_t from = 0,
                               std::size_t to = SIZE_MAX);

} // namespace sf
