#pragma once

#include "world/content/Content.h"

namespace sf {

/// The hit that an attack must come straight after, if it is in the middle of the combo.
constexpr std::optional<Attack> leadInOf(Attack attack)
{
    if (attack == Attack::Thrust || attack > Attack::Spin)
        return std::nullopt;
    return static_cast<Attack>(std::to_underlying(attack) - 1);
}

/// A roll, in which nothing hurts.
struct DodgeRules {
    static constexpr float kSeconds = 0.45F;
    static constexpr float kSpeed = 11;
    static constexpr float kEvery = 0.9F;
};

/// What a figure holds, and is doing with it.
struct WeaponState {
    std::optional<Item> weapon;
    std::optional<Attack> attack;
    float time = 0;     ///< Since the attack began.
    bool drawn = false; ///< It is in hand even away from the wilds, after an attack.

    /// Ends the attack when its time is up.
    void advance(const Content& content, float seconds)
    {
        time += seconds;
        if (attack && time >= content[*attack].seconds)
            attack.reset();
    }
};

} // namespace sf
