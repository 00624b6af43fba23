#pragma once

// The monsters. Times are seconds, and the order of each table is on the wire.

#include "combat/Weapons.h"
#include "world/Wilds.h"

namespace sf {

/// One way in which a monster strikes. Its ground is marked all through the wind-up.
struct Assault {
    enum class Pattern : std::uint8_t {
        Fan,    ///< `reach` from the monster, and `width` degrees wide.
        Hurl,   ///< `width` metres round where its quarry stood.
        Charge, ///< A lane `reach` long and `width` metres wide, which it then runs down.
    };

    Pattern pattern = Pattern::Fan;
    float from = 0; ///< It begins once its quarry is this near. 0 for no assault.
    float reach = 0;
    float width = 0;
    float windUp = 0;
    float recovery = 0;
    float power = 1;
};

struct DropChance {
    Item item{};
    float chance = 0;
};

enum class Breed : std::uint8_t {
    Mosslump,
    Capling,
    Tuskling,
    Frostmuzzle,
    Cragling,
    Thornback,
    CairnKing,
};

struct BreedRules {
    std::string_view title;
    int health;
    int attack;
    int defence;
    int experience;
    float speed;
    float notices; ///< An armed player within this. With 0, it only strikes back.
    float radius;
    float height;
    float respawn;
    std::array<Assault, 3> assaults; ///< It takes them in turn.
    std::array<DropChance, 3> drops; ///< Each is rolled on its own.
};

namespace bestiary {

using enum Assault::Pattern;
using enum Item;

// clang-format off
constexpr std::array<BreedRules, 7> kRules{{
    // title          health attack defence experience speed notices radius height respawn
    {"Mosslump",      40,    7,     0,      12,        2.2F, 0,      0.6F,  0.9F,  25,
     {{{Fan, 1.7F, 2.1F, 110, 0.9F, 1.1F}}},
     {{{Potion, 0.12F}, {Essence, 0.2F}, {Hatchet, 0.05F}}}},
    {"Capling",       90,    13,    5,      28,        2.8F, 6,      0.55F, 1.4F,  25,
     {{{Fan, 1.7F, 2.3F, 360, 1, 1}}},
     {{{Potion, 0.15F}, {Essence, 0.25F}, {Hatchet, 0.14F}}}},
    {"Tuskling",      190,   22,    12,     65,        4,    7,      0.7F,  1.1F,  30,
     {{{Charge, 4, 5, 1.6F, 0.9F, 1.2F}}},
     {{{Potion, 0.18F}, {Essence, 0.25F}, {Sabre, 0.1F}}}},
    {"Frostmuzzle",   340,   34,    20,     130,       5.2F, 8,      0.7F,  1.4F,  35,
     {{{Fan, 2, 2.7F, 80, 0.7F, 0.8F}}},
     {{{Potion, 0.2F}, {Essence, 0.3F}, {Spear, 0.05F}}}},
    {"Cragling",      620,   50,    35,     260,       2.6F, 6,      0.85F, 2.1F,  40,
     {{{Fan, 2.3F, 3.2F, 130, 1.1F, 1.2F}}},
     {{{Potion, 0.3F}, {Essence, 0.35F}, {Maul, 0.02F}}}},
    {"Old Thornback", 4200,  85,    25,     4000,      4.6F, 13,     2,     3.4F,  180,
     {{{Charge, 12, 15, 4, 1.3F, 2, 1.5F}, {Fan, 4, 5.5F, 100, 1, 1.1F},
       {Fan, 4, 6.5F, 360, 1.6F, 1.8F, 1.3F}}},
     {{{Potion, 1}, {Essence, 1}, {Spear, 1}}}},
    {"The Cairn King", 4800, 120,   40,     6000,      3,    13,     1.9F,  5.4F,  180,
     {{{Hurl, 18, 0, 3.5F, 1.4F, 0.7F, 1.2F}, {Hurl, 18, 0, 3.5F, 1.1F, 1, 1.2F},
       {Fan, 4.5F, 8, 200, 1.7F, 2.2F, 1.6F}}},
     {{{Potion, 1}, {Essence, 1}, {Maul, 1}}}},
}};
// clang-format on

} // namespace bestiary

constexpr std::size_t kBreedCount = bestiary::kRules.size();
constexpr std::size_t kCommonBreeds = kBreedCount - Wilds::kMostLairs;

constexpr const BreedRules& rulesOf(Breed breed)
{
    return bestiary::kRules[std::to_underlying(breed)];
}

constexpr bool isBoss(Breed breed)
{
    return std::to_underlying(breed) >= kCommonBreeds;
}

/// Each common breed has a fifth of the dens, from the lowest up.
constexpr Breed breedOf(const Den& den)
{
    return static_cast<Breed>(den.lair ? kCommonBreeds + *den.lair
                                       : static_cast<std::size_t>(den.altitude * kCommonBreeds));
}

/// Multiplies a breed's health, attack and experience, so that it too is tougher higher up.
inline float toughnessOf(const Den& den)
{
    return den.lair ? 1 : 1 + 0.4F * glm::fract(den.altitude * kCommonBreeds);
}

/// The ground that an assault will hit.
struct Telegraph {
    const Assault* assault = nullptr;
    Vec2 origin{};
    float heading = 0;

    Segment lane() const { return {origin, origin + directionOf(heading) * assault->reach}; }
    float radius() const
    {
        return assault->pattern == Assault::Pattern::Hurl ? assault->width : assault->reach;
    }
    float degrees() const
    {
        return assault->pattern == Assault::Pattern::Hurl ? 360 : assault->width;
    }

    /// Whether it touches a body with a radius of `margin`.
    bool covers(Vec2 point, float margin = 0) const;
};

/// Whether a disc touches a cone of `degrees` from edge to edge, at any distance.
bool inCone(Vec2 apex, float heading, float degrees, const Disc& disc);

} // namespace sf
