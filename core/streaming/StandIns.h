#pragma once

#include "streaming/Unit.h"

namespace sf {

/// A coarse tile's woods as a few cones, and its structures at their far detail. Seen from high
/// up, they stand in for what lies beyond the build distance.
Mesh buildStandIns(const World& world, UnitKey tile);

} // namespace sf
