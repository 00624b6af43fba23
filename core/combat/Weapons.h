#pragma once

// A player's attacks and weapons. Times are seconds, and the order of each table is on the wire.

#include "base/Math.h"

#include <optional>
#include <string_view>

namespace sf {

enum class Attack : std::uint8_t { Thrust, Slash, Chop, Spin, Dive, Whirl, Heavy, Ultimate };

struct AttackRules {
    std::string_view name;
    float seconds;
    float opens; ///< The strike window.
    float closes;
    int pulses; ///< The window is cut into so many, and each can hit a monster once.
    float range;
    float cone; ///< In degrees, from edge to edge.
    float power;
    float knockBack;
    float pace; ///< The share of their speed that the player keeps.
    int mana;
    float cooldown;
};

// clang-format off
constexpr std::array<AttackRules, 8> kAttacks{{
    // name      seconds opens  closes pulses range cone power knock pace  mana cooldown
    {"thrust",   0.3F,   0.1F,  0.2F,  1,     2.8F, 60,  1,    0.15F, 0.2F, 0,  0},
    {"slash",    0.36F,  0.12F, 0.26F, 1,     2.6F, 160, 1.1F, 0.2F, 0.2F,  0,  0},
    {"chop",     0.45F,  0.2F,  0.3F,  1,     2.7F, 80,  1.5F, 0.25F, 0.1F, 0,  0},
    {"spin",     0.55F,  0.14F, 0.44F, 1,     3,    360, 1.8F, 1.3F, 0.3F,  0,  0},
    {"dive",     0.6F,   0.14F, 0.34F, 1,     3.4F, 360, 1.7F, 1.4F, 0,     0,  0.7F},
    {"whirl",    3,      0.1F,  2.9F,  8,     3.2F, 360, 0.9F, 0.3F, 0.8F,  20, 7},
    {"heavy",    0.9F,   0.5F,  0.62F, 1,     3.8F, 100, 4,    3,    0,     12, 4},
    {"ultimate", 3,      1.65F, 2,     1,     13,   360, 10,   2.5F, 0,     45, 20},
}};
// clang-format on

/// What the ultimate leaves, from when its window opens.
struct CraterRules {
    static constexpr float kRadius = 6.5F;
    static constexpr float kSeconds = 5;
    static constexpr int kPulses = 10;
    static constexpr float kPower = 0.4F;
};

constexpr const AttackRules& rulesOf(Attack attack)
{
    return kAttacks[std::to_underlying(attack)];
}

/// The hit that an attack must come straight after, if it is in the middle of the combo.
constexpr std::optional<Attack> leadInOf(Attack attack)
{
    if (attack == Attack::Thrust || attack > Attack::Spin)
        return std::nullopt;
    return static_cast<Attack>(std::to_underlying(attack) - 1);
}

enum class Weapon : std::uint8_t { Staff, Hatchet, Sabre, Spear, Maul, Sunblade };

struct WeaponRules {
    std::string_view name; ///< Saves know it by this.
    std::string_view title;
    int attack;
    float length;
    std::uint32_t trail;
};

constexpr std::array<WeaponRules, 6> kWeapons{{
    {"staff", "Hazel staff", 10, 1.15F, 0xF6E7C1},
    {"hatchet", "Herder's hatchet", 22, 0.85F, 0xFFD9A0},
    {"sabre", "Tusk sabre", 41, 1.1F, 0xFFF6D8},
    {"spear", "Rime spear", 68, 1.55F, 0x9FE0FF},
    {"maul", "Crag maul", 105, 1.15F, 0xD9A8FF},
    {"sunblade", "Sunblade", 156, 1.45F, 0xFFC247},
}};

constexpr const WeaponRules& rulesOf(Weapon weapon)
{
    return kWeapons[std::to_underlying(weapon)];
}

/// What can lie on the ground. The weapons come first, in their own order.
enum class Item : std::uint8_t { Staff, Hatchet, Sabre, Spear, Maul, Sunblade, Potion, Essence };
constexpr std::size_t kItemCount = kWeapons.size() + 2;

constexpr std::optional<Weapon> weaponIn(Item item)
{
    return item < Item::Potion ? std::optional(static_cast<Weapon>(item)) : std::nullopt;
}

/// What a figure holds, and is doing with it.
struct WeaponState {
    std::optional<Weapon> weapon;
    std::optional<Attack> attack;
    float time = 0; ///< Since the attack began.

    /// Ends the attack when its time is up.
    void advance(float seconds)
    {
        time += seconds;
        if (attack && time >= rulesOf(*attack).seconds)
            attack.reset();
    }
};

} // namespace sf
