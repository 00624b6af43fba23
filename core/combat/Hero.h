#pragma once

#include "combat/WeaponState.h"

#include <tuple>

namespace sf {

/// What a player has won in the wilds. A room owns it, and keeps it between visits.
struct Hero {
    static constexpr int kHighestLevel = 99;
    static constexpr std::uint8_t kMostPotions = 9;

    std::uint32_t experience = 0;
    std::uint32_t weapons = 0; ///< A bit for each owned, even if the world no longer has it.
    std::optional<Item> wielded;
    std::uint8_t potions = 3;
    std::uint8_t bosses = 0; ///< A bit for each that has been beaten.

    static constexpr std::uint32_t experienceFor(int level)
    {
        return 5 * (level - 1) * (level + 2) * (level + 6) / 6;
    }

    int level() const;
    int attack(const Content& content) const
    {
        return 4 + 2 * level() + (wielded ? content[*wielded].attack : 0);
    }
    int defence() const { return 2 * level(); }
    int mostHealth() const { return 88 + 12 * level(); }
    int mostMana() const { return 47 + 3 * level(); }

    bool owns(Item weapon) const { return (weapons >> std::to_underlying(weapon) & 1) != 0; }

    /// Adds a weapon, and wields it if it is the best.
    void gain(const Content& content, Item weapon);
    void gainExperience(std::uint32_t more);

    /// A copy that is clamped to all limits, whatever a file said.
    Hero mended() const;

    bool operator==(const Hero&) const = default;
};

/// At least 1. `luck`, from 0 to 1, moves it by up to a tenth either way.
int damageOf(float attack, int defence, float luck);

} // namespace sf
