#pragma once

#include "view/EmitterRenderer.h"
#include "view/FigureRenderer.h"
#include "view/LimbRenderer.h"
#include "view/MonsterRenderer.h"
#include "view/SeaRenderer.h"
#include "view/VehicleRenderer.h"

namespace sf {

/// Lists what moves: the players, the entities, and the rings of a course.
class ActorRenderer {
public:
    static constexpr std::size_t kMostDraws =
        2 * (kFigureParts.size() + VehicleRenderer::kMostDraws) + FigureRenderer::kMostDraws +
        MonsterRenderer::kMostDraws + 1;

    explicit ActorRenderer(MeshStore& meshes);

    /// Call before the first frame too.
    void replaceWorld(WorldPtr world, MeshStore& meshes);
    void addTo(DrawListBuilder& builder, const SeaRenderer& sea, QuadBatch& quads,
               LimbRenderer& limbs);

    /// What the entities took of the last `addTo`.
    FloatMs entityTime() const { return m_entityTime; }

private:
    using Tables = InstancedSet::Entry;

    void addPlayer(DrawListBuilder& builder, QuadBatch& quads);
    void addOthers(DrawListBuilder& builder, QuadBatch& quads);
    void addEntity(DrawListBuilder& builder, QuadBatch& quads, LimbRenderer& limbs,
                   const Entity& entity);
    void addWalker(DrawListBuilder& builder, LimbRenderer& limbs, const Entity& entity);

    void addRings(DrawListBuilder& builder);

    /// In the wilds a weapon is always in hand.
    WeaponState readied(WeaponState arms, Vec3 feet) const;

    WorldPtr m_world;

    VehicleRenderer m_vehicles;
    Instanced m_rings;
    MonsterRenderer m_monsters;
    FigureRenderer m_figures;
    EmitterRenderer m_emitters;
    FloatMs m_entityTime{};
    std::vector<std::pair<float, const RemotePlayer*>> m_others; ///< Scratch, with distances.
    Box m_bounds; ///< Of all that this frame shows of them.
};

} // namespace sf
