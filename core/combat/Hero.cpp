#include "combat/Hero.h"

#include <ranges>

namespace sf {

int Hero::level() const
{
    constexpr auto kLevels = std::views::iota(1, kHighestLevel + 1);
    return static_cast<int>(std::ranges::upper_bound(kLevels, experience, {}, experienceFor) -
                            kLevels.begin());
}

void Hero::gain(const Content& content, Item weapon)
{
    const auto asGood = [&](Item other) {
        return owns(other) && content[other].attack >= content[weapon].attack;
    };
    if (content.has(weapon) && std::ranges::none_of(content.allWeapons(), asGood))
        wielded = weapon;
    weapons |= 1U << std::to_underlying(weapon);
}

void Hero::gainExperience(std::uint32_t more)
{
    experience = std::min(experience + more, experienceFor(kHighestLevel));
}

Hero Hero::mended() const
{
    Hero hero{std::min(experience, experienceFor(kHighestLevel)), weapons, wielded,
              std::min(potions, kMostPotions), bosses};
    hero.weapons &=
        ~(1U << std::to_underlying(Item::Potion) | 1U << std::to_underlying(Item::Essence));
    if (wielded && (std::to_underlying(*wielded) >= kMostItems || !hero.owns(*wielded)))
        hero.wielded.reset();
    return hero;
}

int damageOf(float attack, int defence, float luck)
{
    constexpr float kHalvingDefence = 80;
    const float share = kHalvingDefence / (kHalvingDefence + static_cast<float>(defence));
    return std::max(1, static_cast<int>(std::lround(attack * share * (0.9F + 0.2F * luck))));
}

} // namespace sf
