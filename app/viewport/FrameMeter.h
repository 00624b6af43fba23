#pragma once

#include "perf/FrameRecord.h"
#include "perf/StallDetector.h"
#include "viewport/RenderProbe.h"

namespace sf {

/// Measures, from the GUI thread, what core cannot know of a frame.
class FrameMeter {
public:
    using Clock = std::chrono::steady_clock;

    /// A frame's time is counted from `start`. `tick` must be called every `tickEvery`.
    FrameMeter(Clock::time_point start, Seconds tickEvery, bool softwareRenderer);

    void tick() { m_stallDetector.beat(); }
    void noteInput() { m_inputAt = m_inputAt.value_or(Clock::now()); }

    /// The earliest input that no frame has taken up yet. Call it as a frame is prepared.
    std::optional<Clock::time_point> takeInput() { return std::exchange(m_inputAt, std::nullopt); }
    /// Call just after handing a frame to the renderer.
    void endDraw(bool renderedOnThisThread);

    /// Call after a rest. The rest counts towards no frame, and the next frame is flagged as idle.
    void wake();

    /// Flags as idle every frame that has begun by now.
    void excuse() { m_excusedUntil = Clock::now(); }

    FrameRecord finish(const RenderReport& report, std::optional<Clock::time_point> inputAt = {});

private:
    using Milliseconds = std::chrono::duration<double, std::milli>;

    void restartCpuClocks();
    float takeAwayMs(const RenderReport& report, float frameMs);

    Clock::time_point m_start;
    bool m_software;
    StallDetector m_stallDetector;
    GpuTimer m_gpuTimer;
    float m_awayLaterMs = 0; ///< Lost after the last frame was shown.

    Clock::time_point m_frameBegan = m_start;
    Clock::time_point m_excusedUntil = m_start;
    Milliseconds m_threadCpu{};
    Milliseconds m_processCpu{};
    float m_threadMs = 0; ///< Spent on the frame in flight.
    int m_pipelines = 0;
    std::optional<Clock::time_point> m_inputAt;

    Clock::time_point m_memoryReadAt;
    float m_memoryMib = 0;
};

} // namespace sf
