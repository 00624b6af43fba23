#pragma once

#include "world/World.h"
#include "world/moving/Animator.h"

namespace sf {

// What stands between a player and a thing. The room and the client ask the same questions.

/// The limbs that collide, as flags have them once they have come to rest. Allocates nothing.
class Barriers {
public:
    /// `world` must outlive it.
    explicit Barriers(const World& world) : m_world(&world), m_poser(world.mostNodes()) {}

    /// Calls `visit(Prefab, Mat4)` for each limb of the fixtures that may reach into `area`.
    void forEachIn(const Rect& area, const FlagView& flags, const Moment& moment,
                   std::optional<std::size_t> except, const auto& visit)
    {
        m_world->fixtureGrid.forEachIn(area, [&](std::size_t index) {
            if (index != except)
                forEachOf(m_world->pieces[index], flags, moment, visit);
        });
    }

    /// The same for one fixture.
    void forEachOf(const Piece& piece, const FlagView& flags, const Moment& moment,
                   const auto& visit)
    {
        const Armature& armature = *m_world->prefabs[piece.prefab].armature;
        const Animator animator(armature, m_world->statesOf(piece, flags), piece.id);
        const std::span<const Mat4> pose = m_poser.pose(armature, animator, moment);
        for (const Limb& limb : armature.limbs) {
            const Mat4 matrix = piece.placement.matrix() * pose[limb.node] * limb.unrest;
            if (!limb.skinned && keepsVolume(matrix))
                visit(m_world->prefabs[limb.prefab], matrix);
        }
    }

    /// Whether a limb lies between two points, such as a door that is shut.
    bool between(Vec3 from, Vec3 to, const FlagView& flags, const Moment& moment,
                 std::optional<std::size_t> except = {});

private:
    const World* m_world;
    Poser m_poser;
};

/// The first use of a thing that the flags allow, unless it is hidden.
const Use* useOf(const World& world, const Thing& thing, const FlagView& flags);

/// The point of a thing, which now stands at `placement`, that someone at `feet` reaches for.
Vec3 handleOf(const World& world, const Thing& thing, const Use& use, const Placement& placement,
              Vec3 feet);

/// Whether someone at `feet` can reach a thing's `handle`, which may be `reach` away.
bool canReach(const World& world, Barriers& barriers, const Thing& thing, Vec3 handle, float reach,
              Vec3 feet, const FlagView& flags, const Moment& moment);

/// How high the middle of a player is, from which they reach.
constexpr Vec3 kChest{0, 1, 0};

} // namespace sf
