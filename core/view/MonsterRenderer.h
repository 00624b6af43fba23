#pragma once

#include "view/LimbRenderer.h"
#include "view/QuadBatch.h"

namespace sf {

/// Lists the monsters, with their health bars, and the items that lie about or are held.
class MonsterRenderer {
public:
    static constexpr std::size_t kMostDraws = kMostBreeds + kMostItems + 1;

    explicit MonsterRenderer(MeshStore& meshes);

    void replaceContent(const Content& content, MeshStore& meshes);
    /// Puts a weapon in a figure's hand. Call it before `addTo`.
    void hold(Item weapon, const Mat4& grip);

    void add(DrawListBuilder& builder, QuadBatch& quads, LimbRenderer& limbs, const Entity& entity);
    void addTo(DrawListBuilder& builder, QuadBatch& quads);

private:
    bool addOwnBody(DrawListBuilder& builder, const MonsterView& monster, const Instance& row,
                    const Mat4& root, bool near);
    void addLimbs(const BreedRules& rules, const MonsterView& monster, const Mat4& root, Vec4 tint);
    void addDrop(const DrawListBuilder& builder, QuadBatch& quads, const Drop& drop);

    InstancedSet m_bodies;
    Instanced m_paws;
    Instanced m_faintPaws{m_paws.mesh};
    InstancedSet m_items;
    Box m_bounds; ///< Of all that this frame shows of them.
};

} // namespace sf
