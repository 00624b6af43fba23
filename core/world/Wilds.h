#pragma once

#include "world/Gameplay.h"

namespace sf {

struct World;

/// Where one monster lives.
struct Den {
    Vec3 home{};
    Breed breed{};
    float toughness = 1;             ///< Multiplies its health, attack and experience.
    std::optional<std::size_t> lair; ///< Its bit in `Hero::bosses`.
};

/// A weapon that lies in wait for each player who lacks it.
struct Cache {
    Item weapon{};
    Vec3 at{};
};

/// The part of a world where monsters live.
struct Wilds {
    static constexpr std::size_t kMostMonsters = 250;
    static constexpr std::size_t kMostLairs = 8;
    static constexpr std::size_t kMostDens = 256; ///< A monster's id is one byte.

    /// No monster keeps farther than this from a piece, and no den is nearer.
    static constexpr float kElbowRoom = 0.7F;

    Place gate; ///< Where the fallen wake.
    std::vector<Vec2> outline;
    Rect bounds;
    std::vector<Den> dens;
    std::vector<Cache> caches;

    bool contains(Vec2 point) const;

    /// Strews dens evenly over the level ground, away from the gate and the lairs that are already
    /// among them. Returns whether there was room for all.
    bool settle(const World& world, std::size_t count);
};

/// Whether no piece stands within `radius`.
bool roomToStand(const World& world, Vec2 point, float radius);

} // namespace sf
