#pragma once

#include "streaming/Unit.h"

namespace sf {

/// One tile's ground, with the paving draped over it, its occluders and where it is under water.
/// A skirt hangs from its edges, and fills the gap where a neighbour is finer or coarser.
UnitContents buildTerrainTile(const World& world, UnitKey tile);

} // namespace sf
