#include "analysis/ComparedZones.h"

namespace sf {

ComparedZones::ComparedZones(std::span<const Recording> before, std::span<const Recording> after)
{
    for (const Recording& run : before)
        m_before.add(run.timeline());
    for (const Recording& run : after)
        m_after.add(run.timeline());
}

std::optional<ZoneChange> ComparedZones::within(Phase phase, double ms) const
{
    return deepest(ms, [phase](const ZonePath& outermost) {
        const Zone zone = outermost.leaf();
        if (phase == Phase::Interface)
            return outermost.thread == ZoneThread::Gui &&
                   (zone == Zone::Hud || !std::ranges::contains(kPhases, zone, zoneOf));
        return zone == zoneOf(phase == Phase::Bodies ? Phase::Physics : phase);
    });
}

std::optional<ZoneChange> ComparedZones::onTheGpu(double ms) const
{
    return deepest(ms,
                   [](const ZonePath& outermost) { return outermost.thread == ZoneThread::Gpu; });
}

std::optional<ZoneChange>
ComparedZones::deepest(double ms, const std::function<bool(const ZonePath&)>& wanted) const
{
    if (m_before.frames() == 0 || m_after.frames() == 0)
        return std::nullopt;
    if (ms >= 0)
        return deepestGrowth(m_before, m_after, ms / 2, wanted);
    std::optional<ZoneChange> fall = deepestGrowth(m_after, m_before, -ms / 2, wanted);
    if (fall)
        std::swap(fall->beforeMs, fall->afterMs);
    return fall;
}

} // namespace sf
