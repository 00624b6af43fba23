#pragma once

#include "view/DrawListBuilder.h"
#include "view/SeaRenderer.h"

#include <list>

namespace sf {

/// The tables of the prefabs that are drawn as copies: scatter, repeated models and limbs. They
/// span all cells.
class InstanceBatches {
public:
    struct Batch {
        ByDetail<Instanced> seen;
        Instanced fading; ///< The far ones that reach into the fade band, and are blended.
        Instanced casting;
        Instanced mirrored;
        Instanced underwater;
        Layer layer = Layer::Scatter;
        Seed digest = 0; ///< Of what its meshes were made from, or 0 while it is spare.

        /// `reach` is how far the copy's farthest corner is from `Frame::focus`.
        InstanceTable& tableFor(const Frame& frame, Detail detail, float reach)
        {
            const bool fades = detail == Detail::Far && reach + kSwayReach > frame.ranges.fadeStart;
            return fades ? fading.table : seen[detail].table;
        }
    };

    /// How one copy shows.
    struct Sight {
        Box bounds;
        Detail detail = Detail::Near;
        bool seen = false;
        bool casts = false;
        bool landmark = false; ///< It does not fade.
    };

    /// Meshes that are the same in the new world are kept.
    void replaceWorld(const World& world, MeshStore& meshes);

    /// Null unless the prefab is scattered or instanced.
    Batch* operator[](std::size_t prefab) const { return m_byPrefab[prefab]; }

    void add(const Frame& frame, const SeaRenderer& sea, std::size_t prefab, const Instance& row,
             const Sight& sight) const;
    void addTo(DrawListBuilder& builder) const;

    std::size_t mostDraws() const { return 3 * m_pool.size(); }

private:
    std::list<Batch> m_pool; ///< Never shrinks: the renderer knows tables by address.
    std::vector<Batch*> m_byPrefab;
};

} // namespace sf
