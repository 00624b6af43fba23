#pragma once

#include "entities/Entity.h"

namespace sf {

/// Wakes the entities of a world's pieces and crowds when the player or the camera comes within
/// range of their cells, and puts them to sleep again. It looks only when one of those has moved to
/// another cell, and then only at what is in range.
class Waker {
public:
    static constexpr float kCell = 32;
    static constexpr float kUsualRange = 260;
    static constexpr float kLandmarkRange = 3000;

    /// What is awake stays so for this much farther.
    static constexpr float kMargin = 48;

    /// `world` must outlive it.
    explicit Waker(const World& world);

    /// How many could ever be awake.
    std::size_t size() const { return m_spawns.size(); }

    /// Calls `woken` for each new entity, and returns whether it looked.
    bool update(EntityPool& pool, Vec2 player, Vec2 camera, float range,
                const std::function<void(Entity&)>& woken);

    EntityHandle handleOf(std::size_t piece) const;

private:
    struct Spawn {
        Entity::Kind kind{};
        std::uint32_t source = 0;
        int index = 0; ///< In a crowd.
        bool landmark = false;
        Box bounds;
        EntityHandle handle;
    };

    void add(const Spawn& spawn);
    Entity entityOf(const Spawn& spawn) const;

    const World* m_world;
    std::vector<Spawn> m_spawns; ///< Those of pieces first, in their order.
    SpatialGrid m_ordinary{kCellSize};
    SpatialGrid m_landmarks{16 * kCellSize};
    std::vector<std::uint32_t> m_awake;
    std::tuple<Cell, Cell, float> m_lookedFrom{};
};

} // namespace sf
