#pragma once

#include "art/FigureMeshes.h"
#include "art/Skeleton.h"
#include "view/MonsterRenderer.h"

namespace sf {

/// Fills the instance tables of figures: their bodies, and one table for each thing that is worn.
class FigureRenderer {
public:
    static constexpr std::size_t kMostDraws = kFigureParts.size() + 3 * kMostWear;

    struct Figure {
        const AvatarPose& pose;
        const Look& look;
        const Outfit& outfit;
        WeaponState arms;
    };

    /// `weapons` draws what the figures hold, and must outlive this.
    FigureRenderer(MeshStore& meshes, MonsterRenderer& weapons);

    void replaceContent(const Content& content, MeshStore& meshes);

    /// Near detail is for a figure that is close, and then only if `mayBeNear`. Returns the bounds
    /// of what shows of it.
    Box add(DrawListBuilder& builder, const Figure& figure, const Mat4& root,
            bool mayBeNear = true);

    InstancedSet& tables() { return m_tables; }

private:
    using Tables = InstancedSet::Entry;

    void addNear(const Content& content, const Skeleton& skeleton, const Mat4& root,
                 const Figure& figure);
    void addFar(const Content& content, const Skeleton& skeleton, const Mat4& root,
                const Figure& figure, Instanced Tables::* pass);

    Tables& of(FigurePart part) { return m_tables[std::to_underlying(part)]; }

    InstancedSet m_tables; ///< The parts, and then what is worn.
    std::array<std::size_t, kWearSlots.size()> m_firstOf{};
    MonsterRenderer& m_weapons;
};

} // namespace sf
