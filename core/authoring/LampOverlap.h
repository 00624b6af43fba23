#pragma once

#include "world/World.h"

namespace sf {

/// Lamps whose ranges all cover one spot, and so compete for the slots there. A lamp indoors
/// competes only with those in the same interior.
struct LampOverlap {
    Vec3 spot{};
    std::vector<std::size_t> lamps;
};

/// The largest overlap in `area`, to a metre. `longestRange` is at least that of any lamp.
LampOverlap largestLampOverlapIn(const World& world, const Rect& area, float longestRange);

float longestLampRange(const World& world);

} // namespace sf
