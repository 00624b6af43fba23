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
        Instanced faint;       ///< Those that are in the sightline, with their opacities.
        std::vector<Box> soft; ///< Its parts that the camera can pass through.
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

    /// Null unless the prefab is scattered or instanced, or can come into the sightline.
    Batch* operator[](std::size_t prefab) const { return m_byPrefab[prefab]; }

    void add(const Frame& frame, const SeaRenderer& sea, std::size_t prefab, const Instance& row,
             const Sight& sight) const;
    /// If a copy that shows is in the sightline, adds it faintly and returns true.
    bool addIfInTheWay(const Sightline& sightline, std::size_t prefab, Instance row,
                       const Box& bounds) const;

    void addTo(DrawListBuilder& builder) const;

    std::size_t mostDraws() const { return 4 * m_pool.size(); }

private:
    std::list<Batch> m_pool; ///< Never shrinks: the renderer knows tables by address.
    std::vector<Batch*> m_byPrefab;
};

} // namespace sf
