#pragma once

#include "combat/CombatView.h"
#include "game/Avatar.h"
#include "world/HeightPatch.h"
#include "world/Look.h"
#include "world/moving/Animator.h"

#include <variant>

namespace sf {

/// Names an entity while it is awake. A slot is used again, but never with the same generation.
struct EntityHandle {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0; ///< 0 names none.

    bool operator==(const EntityHandle&) const = default;
};

/// Of a person, a villager or an animal.
struct Walker {
    AvatarPose pose;
    Look look;
    Outfit outfit;
    std::optional<Seconds> placedAt;
    float lag = 0; ///< Seconds by which a person is behind their round, after stopping for someone.
    int index = 0; ///< In a crowd.
    float flight = 0; ///< Of a bird: from 0 on its perch, to 1 at its height.
    float fright = 0; ///< For how much longer it keeps away.
    GroundCursor ground;
};

struct VehicleState {
    VehicleKind kind{};
    VehiclePose pose;
    WearId paint{WearSlot::Paint};
};

/// Anything that can move or be used, while it is near enough to matter.
struct Entity {
    enum class Kind : std::uint8_t { Fixture, Body, Person, Animal, Villager, Monster, Vehicle };

    EntityHandle handle;
    Kind kind{};
    bool placed =
        true; ///< Of one who walks: whether the transform is up to date. Out of sight it is not.
    bool told = false; ///< Of a monster or a vehicle: whether this frame has been told of it yet.
    Box bounds;        ///< Of all that it may cover. For one who walks, wherever they go.
    std::size_t source = 0;         ///< Its piece; or else its crowd, den or owner.
    const Prefab* prefab = nullptr; ///< Null for what is drawn from the world's content.
    Transform transform;
    Animator animator;
    std::variant<std::monostate, Walker, MonsterView, VehicleState> detail;

    bool ofPiece() const { return kind <= Kind::Animal; }
    bool walks() const { return kind >= Kind::Person && kind <= Kind::Villager; }
    const Armature* armature() const
    {
        return prefab && prefab->armature ? &*prefab->armature : nullptr;
    }
    bool hidden() const { return armature() && armature()->hiddenIn(animator.states()); }

    /// In its own space: all that its prefab may cover in any pose.
    Box reach() const
    {
        Box box = prefab->bounds;
        box.include(armature() ? armature()->reach : box);
        return box;
    }

    void enter(States states, Seconds now)
    {
        static const Armature nothingMoves;
        animator.enter(armature() ? *armature() : nothingMoves, states, now);
    }
};

/// The entities that are awake, side by side. It allocates only for more than it has yet held.
class EntityPool {
public:
    void reserve(std::size_t count);

    /// Gives it its handle. References to others may not survive this, or `remove`.
    Entity& add(const Entity& entity);
    void remove(EntityHandle handle);

    /// Null once it has been removed.
    const Entity* find(EntityHandle handle) const;
    Entity* find(EntityHandle handle)
    {
        return const_cast<Entity*>(std::as_const(*this).find(handle));
    }

    std::span<Entity> all() { return m_entities; }
    std::span<const Entity> all() const { return m_entities; }

    /// Every handle's slot is below this.
    std::size_t slotCount() const { return m_places.size(); }

private:
    std::vector<Entity> m_entities;
    std::vector<std::uint32_t> m_places; ///< By slot: where in `m_entities`.
    std::vector<std::uint32_t> m_spare;
    std::uint32_t m_generation = 0;
};

} // namespace sf
