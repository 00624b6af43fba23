#include "perf/FramePacer.h"

namespace sf {

float FramePacer::RollingMedian::ms() const
{
    auto sorted = m_recent;
    std::ranges::sort(sorted);
    return sorted[sorted.size() / 2];
}

void FramePacer::observe(float prepareMs, const FrameRecord& frame)
{
    m_prepare.add(prepareMs);
    // A software renderer draws during the swap. With a GPU, the rest of the swap is waiting.
    m_render.add(frame.ms(Phase::Render) +
                 (frame.rasterMs ? frame.swapMs : frame.driverMs.value_or(0)));
    m_gpu.add(frame.gpuMs.value_or(0));
}

std::optional<float> FramePacer::prepareAfterMs(float intervalMs) const
{
    const float paceMs = std::max(intervalMs, m_gpu.ms());
    if (m_prepare.ms() + m_render.ms() <= paceMs)
        return std::nullopt;
    return std::max(std::max(m_render.ms(), paceMs) - m_prepare.ms(), 0.0F);
}

} // namespace sf
