#include "combat/Hero.h"

#include <ranges>

namespace sf {

int Hero::level() const
{
    constexpr auto kLevels = std::views::iota(1, kHighestLevel + 1);
    return static_cast<int>(std::ranges::upper_bound(kLevels, experience, {}, experienceFor) -
                            kLevels.begin());
}

void Hero::gain(Weapon weapon)
{
    if (weapons >> std::to_underlying(weapon) == 0)
        wielded = weapon;
    weapons |= 1 << std::to_underlying(weapon);
}

void Hero::gainExperience(std::uint32_t more)
{
    experience = std::min(experience + more, experienceFor(kHighestLevel));
}

Hero Hero::mended() const
{
    Hero hero{std::min(experience, experienceFor(kHighestLevel)), weapons, wielded,
              std::min(potions, kMostPotions), bosses};
    hero.weapons &= (1 << kWeapons.size()) - 1;
    hero.bosses &= (1 << Wilds::kMostLairs) - 1;
    if (wielded && (*wielded > Weapon::Sunblade || !hero.owns(*wielded)))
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
