#pragma once

#include "world/World.h"

namespace sf {

/// Why a guest may not travel to a point.
enum class Barred : std::uint8_t { Outside, Air, ClosedRoom, Wilds, Reward, Vehicle };

/// What the layout alone says against arriving with one's feet at a point. Whether they stand on
/// anything, and whether there is a way out, is left to the caller.
std::optional<Barred> barAt(const World& world, Vec3 feet);

} // namespace sf
