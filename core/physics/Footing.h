#pragma once

#include "world/World.h"

namespace sf {

/// The highest thing within `box` that could be stood on, but for the ground and bodies: a piece, a
/// scattered item, or anywhere that a limb can be. Below everything if there is none.
float highestFootingIn(const World& world, const Box& box);

/// Whether a limb that could carry someone comes near a point.
bool nearMovingLimb(const World& world, Vec3 feet);

} // namespace sf
