#pragma once

#include "combat/WeaponState.h"
#include "game/Avatar.h"

namespace sf {

/// Where a figure's joints are, in its own space: feet at the origin, facing north.
struct Skeleton {
    /// An arm or a leg.
    struct Chain {
        Vec3 root;
        Vec3 middle;
        Vec3 end;
    };

    Mat4 trunk;
    Mat4 head;
    std::array<Chain, 2> arms; ///< Left, then right.
    std::array<Chain, 2> legs;
    Mat4 grip{1};  ///< Of a weapon, if it holds one or attacks.
    Mat4 whole{1}; ///< Spins, lifts and leans all the rest.
};

constexpr float kAnkleHeight = 0.07F;

/// Hands and feet are placed first, and elbows and knees follow. A foot on the ground moves back
/// exactly as far as the body moves on, so it does not slide. `seconds` drives the idle motion.
/// The far detail has no head, and straight limbs.
Skeleton skeletonOf(const Content& content, const AvatarPose& pose, float seconds,
                    Detail detail = Detail::Near, const WeaponState& arms = {});

} // namespace sf
