#pragma once

#include "perf/FrameRecord.h"
#include <numeric>
#include <span>

namespace sf {

/// A frame's time, shared out so that the parts add up to it.
struct FrameParts {
    std::array<float, kPhaseCount> phaseMs{};
    float swapMs = 0;
    float waitingMs = 0; ///< For a frame cap, a timer or the system.
    /// What the phases took beyond their share, since they ran while the frame before was drawn.
    float overlapMs = 0;

    static FrameParts of(const FrameRecord& frame)
    {
        FrameParts parts{frame.phaseMs,
                         std::clamp(frame.swapMs, 0.0F, std::max(frame.frameMs, 0.0F))};
        float left = frame.frameMs - parts.swapMs;
        const auto fit = [&](std::span<float> times) {
            const float wanted = std::reduce(times.begin(), times.end());
            const float given = std::clamp(left, 0.0F, std::max(wanted, 0.0F));
            for (float& ms : times)
                ms *= wanted > 0 ? given / wanted : 0;
            parts.overlapMs += wanted - given;
            left -= given;
        };
        fit(std::span(parts.phaseMs).last(1));
        fit(std::span(parts.phaseMs).first(kPhaseCount - 1));
        parts.waitingMs = left;
        return parts;
    }
};
static_assert(kPhases.back() == Phase::Render);

} // namespace sf
