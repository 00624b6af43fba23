// The kinds of monster. Times are seconds.
#pragma once

#include "world/content/Items.h"

namespace sf {

/// An index into `Content::breeds`, as the wire knows it.
enum class Breed : std::uint8_t {};
constexpr std::size_t kMostBreeds = 32;

/// One way in which a monster strikes. Its ground is marked all through the wind-up.
struct Assault {
    enum class Pattern : std::uint8_t {
        Fan,    ///< `reach` from the monster, and `width` degrees wide.
        Hurl,   ///< `width` metres round where its target stood.
        Charge, ///< A lane `reach` long and `width` metres wide, which it then runs down.
    };

    Pattern pattern = Pattern::Fan;
    float from = 0; ///< It begins once its target is this near.
    float reach = 0;
    float width = 0;
    float windUp = 0;
    float recovery = 0;
    float power = 1;
    float wounds = 0; ///< The least share of a player's health that it takes, whatever their level.
};

struct DropChance {
    Item item{};
    float chance = 0;
};

/// The right one of a pair of limbs.
struct LimbPair {
    Vec3 joint{};
    float length = 0; ///< 0 for none.
    float girth = 0;
};

struct BreedRules {
    std::string name;
    std::string title;
    bool boss = false; ///< It lives only in a lair, and is never knocked back.
    int band = 1;      ///< Higher bands get the higher dens.
    float weight = 1;  ///< Its share of its band's dens.

    int health = 1;
    int attack = 0;
    int defence = 0;
    float guard = 0; ///< The share of each blow that it turns aside, but while it is off balance.
    int experience = 0;
    float speed = 0;
    float notices = 0; ///< An armed player within this. With 0, it only strikes back.
    float radius = 0;
    float height = 0;
    float respawn = 0;
    std::vector<Assault> assaults; ///< It takes them in turn.
    std::vector<DropChance> drops; ///< Each is rolled on its own.

    std::optional<std::size_t> prefab; ///< Of the world. It is drawn in place of what follows.
    Mesh body;                         ///< It stands on the origin and faces north.
    LimbPair legs;                     ///< Without them it hops.
    LimbPair forelimbs;
    bool upright = false; ///< Its forelimbs are arms.
    Colour limbColour{1};

    /// Whether it has dens outside the lairs.
    bool isCommon() const { return !boss && weight > 0; }
};

} // namespace sf
