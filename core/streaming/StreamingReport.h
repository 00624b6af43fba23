#pragma once

// Copies of streaming's state for panels and commands. Unlike a tick, these allocate.

#include "streaming/Streamer.h"

namespace sf {

struct RegionTotals {
    std::string name;
    int pieces = 0;
    int built = 0;
    int waiting = 0;   ///< Queued or building.
    int triangles = 0; ///< Of the built pieces, at full detail.
    std::size_t bytes = 0;
};

/// One row for each of the world's regions.
std::vector<RegionTotals> regionTotals(const Streamer& streamer);

/// Units of one kind, for the terrain and scatter that belong to no region.
RegionTotals unitTotals(const Streamer& streamer, UnitKey::Kind kind);

} // namespace sf
