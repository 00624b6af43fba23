#pragma once

#include "world/World.h"

namespace sf {

bool groundBetween(const World& world, Vec3 from, Vec3 to);

/// Whether no ground and no solid piece lies between two points. It reads the layout, so the answer
/// does not depend on what is built. Scatter hides nothing. Allocates nothing.
bool clearBetween(const World& world, Vec3 from, Vec3 to);

} // namespace sf
