#pragma once

#include "view/QuadBatch.h"

namespace sf {

/// Lists the monsters, with their health bars, and the items that lie about or are held.
class MonsterRenderer {
public:
    static constexpr std::size_t kMostDraws = kBreedCount + kItemCount + 1;

    explicit MonsterRenderer(MeshStore& meshes);

    /// Before `addTo`.
    void hold(Weapon weapon, const Mat4& grip);

    void addTo(DrawListBuilder& builder, QuadBatch& quads);

private:
    void addMonster(DrawListBuilder& builder, QuadBatch& quads, const MonsterView& foe);
    void addLimbs(const MonsterView& foe, const Mat4& root, Vec4 tint);
    void addDrop(const DrawListBuilder& builder, QuadBatch& quads, const Drop& drop);

    std::array<Instanced, kBreedCount> m_bodies;
    std::array<Instanced, kBreedCount> m_casters;
    Instanced m_paws;
    std::array<Instanced, kItemCount> m_items;
    Box m_bounds; ///< Of all that this frame shows of them.
};

} // namespace sf
