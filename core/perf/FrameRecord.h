#pragma once

#include "base/Math.h"

#include <optional>
#include <string_view>

namespace sf {

/// The parts of a frame's CPU time, in the order they run.
enum class Phase {
    Network,
    Physics,
    Camera,
    Streaming,
    Lights,
    NameTags,
    DrawLists,
    Scene,     ///< Applying the draw lists to the renderer's scene.
    Interface, ///< The rest of the GUI thread: panels, HUD and input.
    Render,    ///< The renderer's sync, preparation and command recording.
};
constexpr std::size_t kPhaseCount = 10;

constexpr std::array<std::string_view, kPhaseCount> kPhaseNames{
    "Network",   "Physics",    "Camera", "Streaming", "Lights",
    "Name tags", "Draw lists", "Scene",  "Interface", "Render"};

/// What one drawn frame cost.
struct FrameRecord {
    Seconds time{};    ///< When it reached the screen.
    float frameMs = 0; ///< Since the previous frame did.
    float mainMs = 0;  ///< CPU time of the GUI thread.
    std::array<float, kPhaseCount> phaseMs{};
    std::optional<float> gpuMs; ///< Empty when missing or implausible.
    int drawCalls = 0;
    int triangles = 0;
    int thingsInView = 0;
    int rung = 0;

    /// False for loading and warm-up frames, and for the first after a hidden or idle spell.
    bool judged = true;

    float& ms(Phase phase) { return phaseMs[static_cast<std::size_t>(phase)]; }
    float ms(Phase phase) const { return phaseMs[static_cast<std::size_t>(phase)]; }
    float cpuMs() const { return mainMs + ms(Phase::Render); }
};

/// Adds the time between its construction and destruction to one phase of a record.
class PhaseTimer {
public:
    PhaseTimer(FrameRecord& record, Phase phase) : m_totalMs(record.ms(phase)) {}
    PhaseTimer(const PhaseTimer&) = delete;
    PhaseTimer& operator=(const PhaseTimer&) = delete;

    ~PhaseTimer()
    {
        m_totalMs += std::chrono::duration<float, std::milli>(Clock::now() - m_start).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    float& m_totalMs;
    Clock::time_point m_start = Clock::now();
};

/// A GPU timer's reading, or nothing if it cannot be true of a frame that took `frameMs`.
std::optional<float> plausibleGpuMs(float readingMs, float frameMs);

enum class Half { Cpu, Gpu };

/// Means over a run of frames.
class FrameMeans {
public:
    void add(const FrameRecord& frame);

    int frames() const { return m_frames; }
    float totalMs() const { return m_frameMs; }
    float worstMs() const { return m_worstMs; }
    float frameMs() const { return m_frameMs / std::max(m_frames, 1); }
    float cpuMs() const { return m_cpuMs / std::max(m_frames, 1); }

    /// Empty unless most of the frames had a reading.
    std::optional<float> gpuMs() const;

    /// The half that took longer. With no GPU time, what the CPU leaves over counts as the GPU's.
    Half limit() const;

private:
    int m_frames = 0;
    int m_gpuFrames = 0;
    float m_frameMs = 0;
    float m_worstMs = 0;
    float m_cpuMs = 0;
    float m_gpuMs = 0;
};

} // namespace sf
