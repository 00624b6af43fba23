#pragma once

#include "base/Counted.h"
#include "runtime/Runtime.h"

namespace sf {

/// How one piece stands with streaming.
struct PieceFigures {
    UnitState state = UnitState::Unbuilt;
    float distance = 0; ///< From its edge to the player's way.
    int triangles = 0;  ///< At full detail.
    std::size_t bytes = 0;
    std::optional<float> buildMs; ///< Its share of its batch's last build.
    int rebuilds = 0;             ///< Builds after the first.
};

PieceFigures figuresOf(const Streamer& streamer, std::size_t index);

/// The memory that a piece takes once it is built. An instanced one takes only a row of a table.
std::size_t bytesOf(const World& world, const Piece& piece);

/// What all of a region's pieces would take if they were built.
struct RegionLoad {
    std::int64_t triangles = 0;
    std::size_t bytes = 0;

    /// Of whichever limit is nearer.
    float shareOf(const Region::Budget& budget) const;
};

/// One for each region.
std::vector<RegionLoad> regionLoads(const World& world);

/// Why a piece is or is not built, drawn and lit, a phrase for each.
std::vector<std::string> explain(const Runtime& runtime, std::size_t index);

/// Why a piece's entity is or is not awake, who moves it and what state it is in. Nothing if it has
/// none.
std::vector<std::string> explainEntity(const Runtime& runtime, std::size_t index);

} // namespace sf
