#pragma once

#include "entities/EntitySystem.h"
#include "playback/PastFrame.h"

namespace sf {

/// Stands in for the simulation while a recorded frame is shown. What was not recorded is worked
/// out from the frame's time and flags, as it was then. A new world needs a new one.
class PastScene {
public:
    explicit PastScene(const WorldPtr& world);

    /// It must be `located`, and be kept until the next.
    void show(const PastFrame& past);

    /// Fills in the frame's time, everyone in it, and the camera that it had.
    void present(Frame& frame) const;
    /// Once the frame has its camera.
    void presentEntities(Frame& frame);

    const std::array<LightPool::Slot, LightPool::kSlots>& lightSlots() const;
    const EntitySystem& entities() const { return m_entities; }

private:
    FlagView flags() const { return {m_world->story.flags, m_sharedFlags, m_ownFlags}; }
    FrameState::View viewFrom(const FrameRecord& record);
    void setFlags(bool atOnce);
    void placeBodies();

    WorldPtr m_world;
    EntitySystem m_entities{m_world};
    CollisionScene m_solids{m_world};
    LightPool m_lights{m_world}; ///< For a frame whose slots are not known.
    const PastFrame* m_past = nullptr;
    FrameState::View m_view;
    CombatView m_noCombat;
    std::vector<FlagValue> m_sharedFlags;
    std::vector<FlagValue> m_ownFlags;
    std::vector<std::uint32_t> m_strays;
};

} // namespace sf
