#pragma once

#include "combat/Weapons.h"

namespace sf {

/// A figure's posture at one moment of an attack.
struct AttackPose {
    Vec3 wrist{};    ///< The right one, relative to the trunk.
    float yaw = 0;   ///< Of the weapon, in degrees to the left of straight ahead,
    float pitch = 0; ///< and up.
    float twist = 0;
    float lean = 0;
    float rise = 0;  ///< Of the whole figure. Below 0, it crouches.
    float turns = 0; ///< Of the whole figure, anticlockwise.
};

AttackPose attackPoseOf(Attack attack, float time);

} // namespace sf
