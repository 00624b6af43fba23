#pragma once

#include "streaming/Unit.h"

namespace sf {

/// A copy of a coarse tile's mesh, with its woods as a few cones and its structures at their far
/// detail. Seen from high up, they stand in for what lies beyond the build distance, and cost no
/// draw call of their own. Empty if the tile has none.
Mesh withFarProxies(const Mesh& bare, const World& world, UnitKey tile);

} // namespace sf
