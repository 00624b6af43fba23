#pragma once

#include "combat/WeaponState.h"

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

    int level() const
    {
        constexpr auto kLevels = std::views::iota(1, kHighestLevel + 1);
        return std::ranges::upper_bound(kLevels, experience, {}, experienceFor) - kLevels.begin();
    }

    int attack(const Content& content) const
    {
        return 4 + 2 * level() + (wielded ? content[*wielded].attack : 0);
    }
    int defence() const { return 2 * level(); }
    int mostHealth() const { return 88 + 12 * level(); }
    int mostMana() const { return 47 + 3 * level(); }

    bool owns(Item weapon) const { return (weapons >> std::to_underlying(weapon) & 1) != 0; }

    /// Adds a weapon, and wields it if it is the best.
    void gain(const Content& content, Item weapon)
    {
        const auto asGood = [&](Item other) {
            return owns(other) && content[other].attack >= content[weapon].attack;
        };
        if (content.has(weapon) && std::ranges::none_of(content.allWeapons(), asGood))
            wielded = weapon;
        weapons |= 1U << std::to_underlying(weapon);
    }

    void gainExperience(std::uint32_t more)
    {
        experience = std::min(experience + more, experienceFor(kHighestLevel));
    }

    /// A copy that is clamped to all limits, whatever a file said.
    Hero mended() const
    {
        Hero hero{std::min(experience, experienceFor(kHighestLevel)),
                  weapons,
                  {},
                  std::min(potions, kMostPotions),
                  bosses};
        hero.weapons &=
            ~(1U << std::to_underlying(Item::Potion) | 1U << std::to_underlying(Item::Essence));
        if (wielded && std::to_underlying(*wielded) < kMostItems && hero.owns(*wielded))
            hero.wielded = wielded;
        return hero;
    }

    bool operator==(const Hero&) const = default;
};

/// At least 1. `luck`, from 0 to 1, moves it by up to a tenth either way.
inline int damageOf(float attack, int defence, float luck)
{
    constexpr float kHalvingDefence = 80;
    const float share = kHalvingDefence / (kHalvingDefence + static_cast<float>(defence));
    return std::max(1, static_cast<int>(std::lround(attack * share * (0.9F + 0.2F * luck))));
}

} // namespace sf
