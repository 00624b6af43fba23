#pragma once

#include "world/World.h"

namespace sf {

/// The grid is walked to and fro in bands this wide, with what was built kept for as far, so that
/// little is built twice.
constexpr float kSweepBandWidth = 6 * kCellSize;

/// Where a sweep stands, and the area that this stands for.
struct SweepStop {
    Rect square;
    Place place;
};

/// A stop at each place, and in each square of a grid that has land or a piece. Squares from which
/// only bare ground is in range are joined, so the stops grow with the content and not the area.
/// The longest band comes first.
std::vector<std::vector<SweepStop>> planSweep(const World& world);

} // namespace sf
