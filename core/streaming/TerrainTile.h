#pragma once

#include "streaming/Unit.h"

namespace sf {

/// One tile's ground, with its paving, waters and hollows, its occluders and where it is under the
/// sea. A skirt hangs from its edges, and fills the gap where a neighbour is finer or coarser.
UnitContents buildTerrainTile(const World& world, UnitKey tile);

} // namespace sf
