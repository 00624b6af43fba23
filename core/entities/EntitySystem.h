#pragma once

#include "entities/Bodies.h"
#include "entities/Waker.h"
#include "entities/Walkers.h"

namespace sf {

/// A client's entities, and the systems that move them. Steps concern only those near the player,
/// and frames only those that may be seen. A new world needs a new one.
class EntitySystem {
public:
    /// Limbs collide, and people are in the way, within this of the player.
    static constexpr float kSolidWithin = 48;

    explicit EntitySystem(const WorldPtr& world);
    EntitySystem(EntitySystem&&) = delete;

    /// Wakes and puts to sleep, round the player and the camera.
    void wake(Vec3 player, Vec2 camera, float range, const FlagView& flags);

    /// After flags have changed. Unless it happens `atOnce`, doors swing and clips blend.
    void applyFlags(const FlagView& flags, Seconds now, bool atOnce);

    /// Before the player's step: moves the limbs and the walkers near them.
    void step(const Street& street, bool onFoot);

    /// What the player's step collides with.
    std::span<const MovingSolid> solids() const { return m_solids; }

    /// Villagers step round someone on foot, and so are in the way only of a vehicle.
    void addObstacles(std::vector<Obstacle>& obstacles, bool villagersToo) const;

    /// Places the walkers that `mayShow(Box)` is true of, for a frame.
    void present(const Street& street, float stepShare,
                 const std::function<bool(const Box&)>& mayShow);

    /// The room wakes monsters and vehicles, by telling of them. These keep their entities in step.
    void present(std::span<const MonsterView> monsters, Seconds now);
    void present(const PlayerPose& player, const Outfit& outfit,
                 std::span<const RemotePlayer> others);

    const EntityPool& pool() const { return m_pool; }
    const Entity* entityOf(std::size_t piece) const { return m_pool.find(m_waker.handleOf(piece)); }

    /// The pieces' entities near the player, but for bodies.
    std::span<const EntityHandle> near() const { return m_near; }

    Bodies& bodies() { return m_bodies; }
    const Bodies& bodies() const { return m_bodies; }

private:
    void gather(Vec3 player);
    void addLimbs(const Entity& entity, const Moment& moment);
    Entity& told(Entity::Kind kind, std::size_t source, EntityHandle& handle);
    void dropUntold(Entity::Kind kind);

    WorldPtr m_world;
    EntityPool m_pool;
    Waker m_waker{*m_world};
    Bodies m_bodies{m_world, m_pool};
    std::optional<NavGrid> m_ways; ///< For animals, if there are any.
    Poser m_poser{m_world->mostNodes()};
    std::vector<EntityHandle> m_near;
    std::vector<MovingSolid> m_solids; ///< The limbs by key, and then the bodies.
    std::vector<MovingSolid> m_lastSolids;
    Vec3 m_gatheredAt{kInfinity};
    int m_stepsSinceGathering = 0;

    std::array<EntityHandle, Wilds::kMostDens> m_monsters{};
    std::vector<EntityHandle>
        m_vehicles; ///< The player's own by kind, and then two for each other player.
    std::vector<EntityHandle> m_told; ///< All the monsters and vehicles.
};

} // namespace sf
