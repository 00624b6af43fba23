#pragma once

#include "perf/FrameRecord.h"

namespace sf {

/// Decides when to prepare the next frame while this one is drawn: as late as still has it ready
/// in time, so that the input which it shows is no older than it must be.
class FramePacer {
public:
    /// Call for each frame, with how long it took to prepare.
    void observe(float prepareMs, const FrameRecord& frame);

    /// How long after a frame is handed over the next should be begun. Empty if it should wait
    /// until that one is shown, because the display, a cap or the GPU sets the pace anyway.
    std::optional<float> prepareAfterMs(float intervalMs) const;

private:
    /// The median of the last few, which one slow frame does not move.
    class RollingMedian {
    public:
        void add(float ms) { m_recent[m_added++ % m_recent.size()] = ms; }
        float ms() const;

    private:
        std::array<float, 5> m_recent{};
        std::size_t m_added = 0;
    };

    RollingMedian m_prepare;
    RollingMedian m_render;
    RollingMedian m_gpu;
};

} // namespace sf
