#pragma once

// Copies of streaming's state for panels and commands. Unlike a tick, these allocate.

#include "streaming/Streamer.h"

namespace sf {

struct UnitStatus {
    UnitKey key;
    UnitState state{};
    std::size_t bytes = 0;

    bool operator==(const UnitStatus&) const = default;
};

/// What the panels show of a streamer, and a capture keeps.
struct StreamingStatus {
    Segment way;
    float buildDistance = 0;
    float dropDistance = 0;
    std::size_t batches = 0;       ///< Of the index that the units of pieces count in.
    std::vector<UnitStatus> units; ///< Sorted by key.

    static StreamingStatus of(const Streamer& streamer);

    UnitState stateOf(UnitKey key) const;
};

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
std::vector<RegionTotals> regionTotals(const BatchIndex& batchIndex, const StreamingStatus& status);

/// Units of one kind, for the terrain and scatter that belong to no region.
RegionTotals unitTotals(const StreamingStatus& status, UnitKey::Kind kind);

} // namespace sf
