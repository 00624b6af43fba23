#pragma once

#include "world/Gameplay.h"
#include "world/story/Story.h"

namespace sf {

struct World;

/// Where one monster lives.
struct Den {
    Vec3 home{};
    Breed breed{};
    float toughness = 1;             ///< Multiplies its health, attack and experience.
    std::optional<std::size_t> lair; ///< Its bit in `Hero::bosses`.
    std::optional<Effect> defeated;  ///< For each player who shares in beating it.
};

/// A weapon that lies in wait for each player who lacks it.
struct Cache {
    Item weapon{};
    Vec3 at{};
};

/// A part of a world where monsters live.
struct Wilds {
    static constexpr std::size_t kMostMonsters = 250;
    static constexpr std::size_t kMostLairs = 8;
    static constexpr std::size_t kMostDens =
        256; ///< In all the wilds, since a monster's id is one byte.

    /// No monster keeps farther than this from a piece, and no den is nearer.
    static constexpr float kElbowRoom = 0.7F;

    Place gate; ///< Where the fallen wake.
    std::vector<Vec2> outline;
    Rect bounds;
    std::optional<float> floor; ///< Its height, if it is not the ground: indoors, or on a deck.
    std::vector<Breed> breeds;  ///< What `settle` strews.
    std::vector<Den> dens;
    std::vector<Cache> caches;

    bool contains(Vec2 point) const;

    /// The same, and not on another floor.
    bool holds(Vec3 feet) const
    {
        return contains(flat(feet)) && std::abs(feet.y - floor.value_or(feet.y)) < 2.5F;
    }

    /// The point of its floor, or else of the ground.
    Vec3 surfaceAt(const World& world, Vec2 point) const;

    /// Strews dens evenly over the level ground, away from the gate and the dens that it has
    /// already. Returns whether there was room for all.
    bool settle(const World& world, std::size_t count);
};

/// Whether no piece stands within `radius`.
bool roomToStand(const World& world, Vec2 point, float radius);

} // namespace sf
