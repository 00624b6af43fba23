#include "perf/FrameRecord.h"

#include <numeric>

namespace sf {

void FrameRecord::merge(const FrameRecord& other)
{
    for (const Phase phase : kPhases)
        ms(phase) += other.ms(phase);
#define COUNTER(Type, field, ...) field = field ? field : other.field;
#define STANDPOINT(...)
#include "perf/Counters.def"
}

float FrameRecord::cpuMs() const
{
    const float guiMs = std::reduce(phaseMs.begin(), phaseMs.end()) - ms(Phase::Render);
    return std::max(mainMs, guiMs) + ms(Phase::Render) + driverMs.value_or(0);
}

float FrameRecord::drawingMs() const
{
    return gpuMs.value_or(swapMs > 0 ? swapMs - driverMs.value_or(0) : frameMs - cpuMs());
}

std::optional<float> GpuTimer::check(float readingMs, float frameMs)
{
    // Even clearing a window takes a GPU longer than this.
    constexpr float kShortestMs = 0.02F;
    // The driver queues frames, so the GPU's work on one can outlast it, but not wildly.
    constexpr float kLongestInFrames = 4;
    std::shift_right(m_recentMs.begin(), m_recentMs.end(), 1);
    m_recentMs.front() = frameMs;
    if (readingMs >= kShortestMs && readingMs <= std::ranges::max(m_recentMs) * kLongestInFrames)
        return readingMs;
    return std::nullopt;
}

void FrameMeans::add(const FrameRecord& frame)
{
    ++m_frames;
    m_frameMs += frame.frameMs;
    m_worstMs = std::max(m_worstMs, frame.frameMs);
    m_cpuMs += frame.cpuMs();
    m_drawingMs += frame.drawingMs();
    m_awayMs += frame.awayMs;
    if (frame.rasterMs)
        m_softwareMs = m_softwareMs.value_or(0) + *frame.rasterMs + frame.mainMs;
    if (frame.gpuMs) {
        ++m_gpuFrames;
        m_gpuMs += *frame.gpuMs;
    }
}

std::optional<float> FrameMeans::gpuMs() const
{
    return m_gpuFrames * 2 > m_frames ? std::optional(m_gpuMs / m_gpuFrames) : std::nullopt;
}

Half FrameMeans::limit() const
{
    return cpuMs() >= gpuMs().value_or(m_drawingMs / std::max(m_frames, 1)) ? Half::Cpu : Half::Gpu;
}

bool FrameMeans::heldBack(float targetMs) const
{
    if (!gpuMs() && !m_softwareMs)
        return false;
    const float workMs = gpuMs() ? cpuMs() + *gpuMs() : std::max(cpuMs(), *m_softwareMs / m_frames);
    const float busyMs = workMs + awayMs();
    // Vsync adds one refresh at most, so a far longer wait is not the price of a missed one.
    return busyMs < kEasyShare * targetMs || frameMs() > 3 * busyMs + targetMs;
}

} // namespace sf
