#pragma once

#include "world/World.h"

namespace sf {

/// The colour of dry ground, from its height, slope and what grows there.
Colour groundColour(const World& world, Vec3 point, Vec3 normal);

Colour seabedColour(const SeaColours& sea, Colour sand, float depth);

/// Of the surface of a lake or a river.
Colour inlandWaterColour(const SeaColours& sea, float depth);

/// Scales the ground's brightness: less than 1 beside a wall.
float groundShade(const World& world, Vec2 point);

} // namespace sf
