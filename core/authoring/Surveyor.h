#pragma once

#include "authoring/LampOverlap.h"
#include "authoring/Sweep.h"
#include "authoring/SweepPlan.h"
#include "room/SoloLink.h"
#include "runtime/Runtime.h"

namespace sf {

/// Stands a runtime at one standpoint after another, and takes the census there by `SweepRules`.
class Surveyor {
public:
    explicit Surveyor(const WorldPtr& world);

    /// Keeps what it has built that is the same in the new version.
    void replaceWorld(const WorldPtr& world);

    ViewSample survey(const SweepStop& stop);

    /// What the budget counts of one view.
    DrawLoad look(const Place& view);
    /// Of what a player who had just arrived at the last view would have.
    WorstCase memory(const Place& view) const;
    WorstCase lamps(const Rect& area) const;

private:
    std::vector<Contributor> drawCalls() const;
    std::vector<Contributor> triangles() const;

    SoloLink m_link;
    InlineRunner m_runner;
    Runtime m_runtime;
    float m_longestRange = longestLampRange(m_runtime.world());
};

} // namespace sf
