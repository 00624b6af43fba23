#pragma once

#include "geometry/Mesh.h"

#include <string>

namespace sf {

/// The number of a weapon or a pickup, as the wire and saves know it.
enum class Item : std::uint8_t { FirstWeapon = 0, Potion = 6, Essence = 7 };
constexpr std::size_t kMostItems = 32;

constexpr bool isWeapon(Item item)
{
    return item != Item::Potion && item != Item::Essence;
}

struct ItemRules {
    static constexpr int kSlots = 6;

    std::string name; ///< Empty for a number that is not in use.
    Colour halo{1};   ///< Round it, while it lies on the ground.
    Mesh mesh;
    float restores = 0; ///< A pickup's share of the most health or mana.

    // Only weapons have these.
    std::string title;
    int slot = 1; ///< The number key that selects it.
    int attack = 0;
    float length = 0;
    Colour trail{1};
};

} // namespace sf
