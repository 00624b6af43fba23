#pragma once

#include "perf/Recording.h"
#include "perf/ZoneProfile.h"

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
    // These hold up a thread that no frame waits for.
    Worker,
    Room,
};

constexpr std::array<std::string_view, 12> kCauseKeys{"phase",   "upload",  "pipeline", "physics",
                                                      "network", "gpu",     "outside",  "unknown",
                                                      "driver",  "display", "worker",   "room"};

/// A frame that took far longer than those round it, or in which a stall of another thread ended.
struct Hitch {
    FrameRecord frame;
    float usualMs = 0; ///< Its neighbours' median.
    Cause cause = Cause::Unknown;
    std::string title;              ///< The cause in a few words.
    std::string evidence;           ///< A sentence with the figures that point to it.
    std::optional<ZoneChange> zone; ///< The deepest that explains it, if zones were recorded.

    bool ofAnotherThread() const { return cause >= Cause::Worker; }
    /// How long the frame took, or the stall.
    float ms() const;
};

struct HitchRules {
    std::size_t neighbours = 15; ///< On each side. Only judged frames among them count.
    std::size_t fewestNeighbours = 5;
    float leastRatio = 1.8F;  ///< Under 2, so that one missed refresh is a hitch.
    float leastExcessMs = 8;  ///< Except among frames that keep time with a faster display.
    float leastStallMs = 100; ///< Of one piece of work of the worker or the room.
};

/// Names what made a frame longer than its neighbours, whether or not that makes it a hitch.
/// Empty if it has too few of them.
std::optional<Hitch> explainFrame(const Timeline& timeline, std::size_t index);

/// The hitches among the judged frames from `from` up to, but without, `to`.
std::vector<Hitch> findHitches(const Timeline& timeline, std::size_t from = 0,
                               std::size_t to = SIZE_MAX);

/// The same for the stalls of the worker and of a room that the window hosts.
std::vector<Hitch> findStalls(const Timeline& timeline, std::size_t from = 0,
                              std::size_t to = SIZE_MAX);

/// Both, in order of time.
std::vector<Hitch> findHitchesAndStalls(const Timeline& timeline, std::size_t from = 0,
                                        std::size_t to = SIZE_MAX);

/// The index of the frame's judged neighbour of the median length, if it has any.
std::optional<std::size_t> usualFrameNear(const Timeline& timeline, std::size_t index);

} // namespace sf
