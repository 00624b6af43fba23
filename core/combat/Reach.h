#pragma once

#include "world/LineOfSight.h"

namespace sf {

/// Whether someone who stands at `feet` can strike or take what stands at `target`, at any
/// distance: the way is open at the waist, or else over something low. It is the same in both
/// directions.
inline bool unobstructed(const World& world, Vec3 feet, Vec3 target)
{
    constexpr std::array kHeights{0.8F, 1.5F};
    return std::ranges::any_of(kHeights, [&](float height) {
        return clearBetween(world, feet + kUp * height, target + kUp * height);
    });
}

} // namespace sf
