#include "perf/FrameRecord.h"

namespace sf {

std::optional<float> plausibleGpuMs(float readingMs, float frameMs)
{
    // Even clearing a window takes a GPU longer than this.
    constexpr float kShortestMs = 0.02F;
    // A reading belongs to a frame a few back, so it may exceed this one, but not wildly.
    constexpr float kLongestInFrames = 4;
    if (readingMs >= kShortestMs && readingMs <= frameMs * kLongestInFrames)
        return readingMs;
    return std::nullopt;
}

void FrameMeans::add(const FrameRecord& frame)
{
    ++m_frames;
    m_frameMs += frame.frameMs;
    m_worstMs = std::max(m_worstMs, frame.frameMs);
    m_cpuMs += frame.cpuMs();
    if (frame.gpuMs) {
        ++m_gpuFrames;
        m_gpuMs += *frame.gpuMs;
    }
}

std::optional<float> FrameMeans::gpuMs() const
{
    if (m_gpuFrames * 2 <= m_frames)
        return std::nullopt;
    return m_gpuMs / m_gpuFrames;
}

Half FrameMeans::limit() const
{
    return FrameRecord{.frameMs = frameMs(), .mainMs = cpuMs(), .gpuMs = gpuMs()}.limit();
}

} // namespace sf
