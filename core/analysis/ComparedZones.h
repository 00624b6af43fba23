#pragma once

#include "perf/ZoneProfile.h"

namespace sf {

/// The zones of the runs from before and from after, which say where a change lies.
class ComparedZones {
public:
    ComparedZones(std::span<const Recording> before, std::span<const Recording> after);

    /// The deepest zone that holds most of a change of `ms`, which may be a fall. Empty unless both
    /// sides have zones.
    std::optional<ZoneChange> within(Phase phase, double ms) const;
    std::optional<ZoneChange> onTheGpu(double ms) const;

private:
    std::optional<ZoneChange> deepest(double ms,
                                      const std::function<bool(const ZonePath&)>& wanted) const;

    // The phases count a software renderer's drawing as the swap, and not as Render.
    ZoneProfile m_before{Zone::Finish};
    ZoneProfile m_after{Zone::Finish};
};

} // namespace sf
