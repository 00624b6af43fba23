#pragma once

#include "combat/WeaponState.h"

namespace sf {

/// What a key or a button means.
enum class Action : std::uint8_t {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Jump,
    Use,
    Summon,
    Wave,
    Map,
    Journal,
    Players,
    Chat,
    Strike,
    Heavy,
    Whirl,
    Ultimate,
    Potion,
    FirstWeapon,
    LastWeapon = FirstWeapon + 5,
    Dodge,
    LockOn,
    Gestures, ///< Opens their wheel.
    Panels,   ///< Shows or hides them.
    Pause,
    NextWeapon, ///< These two are the gamepad's.
    PreviousWeapon,
};

constexpr std::array<std::pair<Action, Attack>, 4> kAttackActions{
    {{Action::Strike, Attack::Thrust},
     {Action::Heavy, Attack::Heavy},
     {Action::Whirl, Attack::Whirl},
     {Action::Ultimate, Attack::Ultimate}}};

/// What is held down. On foot, directions are relative to the camera.
struct Controls {
    float forward = 0; ///< -1 to 1.
    float right = 0;
    bool run = false;   ///< Also nitro, and descending.
    bool jump = false;  ///< The handbrake, and climbing. On foot, `Action::Jump` jumps.
    float throttle = 0; ///< From triggers. In a vehicle it is added to `forward`.
};

} // namespace sf
