#pragma once

#include "world/World.h"

namespace sf {

/// Whether the line between two points in a prefab's own space passes through what is solid in it.
bool crosses(const Prefab& prefab, Vec3 from, Vec3 to);

/// Whether what stands still of a solid piece lies between two points.
bool pieceBetween(const World& world, Vec3 from, Vec3 to, std::optional<std::size_t> except = {});

bool groundBetween(const World& world, Vec3 from, Vec3 to);

/// Whether no ground and no solid piece lies between two points. It reads the layout, so the answer
/// does not depend on what is built. Scatter hides nothing. Allocates nothing.
bool clearBetween(const World& world, Vec3 from, Vec3 to);

} // namespace sf
