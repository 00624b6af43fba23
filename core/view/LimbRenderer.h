#pragma once

#include "view/InstanceBatches.h"
#include "view/PaneBatch.h"

namespace sf {

/// Poses the entities that are drawn from prefabs, and lists their limbs. Only what shows, or casts
/// a shadow that does, is posed, and far skins less often.
class LimbRenderer {
public:
    /// All must outlive this.
    LimbRenderer(const InstanceBatches& batches, PaneBatch& panes, const SeaRenderer& sea,
                 DrawLists& lists)
        : m_batches(batches), m_panes(panes), m_sea(sea), m_lists(lists)
    {
    }

    /// Call before the first frame too.
    void replaceWorld(WorldPtr world);

    void beginFrame(const EntityPool& entities);

    /// Returns whether any of it is in view.
    bool add(DrawListBuilder& builder, const Entity& entity, const Mat4& root, Vec4 tint = Vec4(1));
    void endFrame();

private:
    /// Where an entity's joints were in the last frame that drew it.
    struct Posed {
        EntityHandle handle;
        std::uint64_t frame = 0;
        std::size_t first = 0;
        double tick = 0;
        States states = 0;
    };

    /// Returns the first joint.
    std::size_t poseSkin(DrawListBuilder& builder, const Entity& entity, float distance);

    const InstanceBatches& m_batches;
    PaneBatch& m_panes;
    const SeaRenderer& m_sea;
    DrawLists& m_lists;
    WorldPtr m_world;
    Poser m_poser;
    std::vector<Posed> m_posed; ///< By slot.
    std::vector<Vec4> m_lastJoints;
    std::uint64_t m_frame = 0;
};

} // namespace sf
