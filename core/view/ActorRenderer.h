#pragma once

#include "art/FigureMeshes.h"
#include "art/Skeleton.h"
#include "view/EmitterRenderer.h"
#include "view/LimbRenderer.h"
#include "view/MonsterRenderer.h"
#include "view/SeaRenderer.h"
#include "view/VehicleRenderer.h"

namespace sf {

/// Lists what moves: the players, the entities, and the rings of a course.
class ActorRenderer {
public:
    static constexpr std::size_t kMostDraws =
        2 * (kFigureParts.size() + VehicleRenderer::kMostDraws) + MonsterRenderer::kMostDraws + 1;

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

    /// Near detail is for a figure that is close, and then only if `mayBeNear`.
    void addFigure(DrawListBuilder& builder, const AvatarPose& pose, const Mat4& root,
                   const Look& look, const WeaponState& arms = {}, bool mayBeNear = true);
    void addNear(const Skeleton& skeleton, const Mat4& root, const Look& look);
    void addFar(const Skeleton& skeleton, const Mat4& root, const Look& look,
                Instanced Tables::* pass);

    void addRings(DrawListBuilder& builder);

    Tables& of(FigurePart part) { return m_figure[std::to_underlying(part)]; }

    WorldPtr m_world;

    std::array<Tables, kFigureParts.size()> m_figure;
    VehicleRenderer m_vehicles;
    Instanced m_rings;
    MonsterRenderer m_monsters;
    EmitterRenderer m_emitters;
    FloatMs m_entityTime{};
    std::vector<std::pair<float, const RemotePlayer*>> m_others; ///< Scratch, with distances.
    Box m_bounds; ///< Of all that this frame shows of them.
};

} // namespace sf
