#pragma once

#include "room/InterestManager.h"

namespace sf {

/// Where someone who travels to `feet` is put: there if nobody else is, and otherwise beside them,
/// with no wall between.
Vec3 freeSpotNear(const World& world, const InterestManager& crowd, PlayerId traveller, Vec3 feet);

} // namespace sf
