// A player's attacks. Times are seconds.
#pragma once

#include "base/Math.h"

#include <string_view>
#include <vector>

namespace sf {

/// The order is on the wire.
enum class Attack : std::uint8_t { Thrust, Slash, Chop, Spin, Dive, Whirl, Heavy, Ultimate };
constexpr std::array<std::string_view, 8> kAttackNames{"thrust", "slash", "chop",  "spin",
                                                       "dive",   "whirl", "heavy", "ultimate"};

/// A figure's posture at one moment of an attack.
struct AttackPose {
    float share = 0; ///< Of the attack's time.
    Vec3 wrist{};    ///< The right one, relative to the trunk.
    float yaw = 0;   ///< Of the weapon, in degrees to the left of straight ahead.
    float pitch = 0; ///< Of the weapon, in degrees up.
    float twist = 0;
    float lean = 0;
    float rise = 0;  ///< Of the whole figure. Below 0, it crouches.
    float turns = 0; ///< Of the whole figure, anticlockwise.
};

struct AttackRules {
    float seconds = 0;
    float opens = 0; ///< The strike window.
    float closes = 0;
    int pulses = 1; ///< The window is cut into so many, and each can hit a monster once.
    float range = 0;
    float cone = 0; ///< In degrees, from edge to edge.
    float power = 0;
    float knockBack = 0;
    float pace = 0; ///< The share of their speed that the player keeps.
    int mana = 0;
    float cooldown = 0;
    std::vector<AttackPose> poses; ///< Keyframes, whose shares rise from 0 to 1.
};

/// What the ultimate leaves, from when its window opens.
struct CraterRules {
    float radius = 0;
    float seconds = 0;
    int pulses = 1;
    float power = 0;
};

} // namespace sf
