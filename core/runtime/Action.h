#pragma once

#include <cstdint>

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
    Pause,
    NextWeapon, ///< These two are the gamepad's.
    PreviousWeapon,
};

} // namespace sf
