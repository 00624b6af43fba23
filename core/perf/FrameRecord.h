#pragma once

#include "base/Math.h"
#include "base/Zone.h"

#include <optional>
#include <string_view>

namespace sf {

/// The parts of a frame's CPU time, in the order they run.
enum class Phase {
    Network,
    Physics,
    Bodies,
    Camera,
    Streaming,
    Lights,
    NameTags,
    Animation,
    DrawLists,
    Scene,     ///< Applying the draw lists to the renderer's scene.
    Interface, ///< The rest of the GUI thread: panels, HUD and input.
    Render,    ///< The renderer's sync, preparation and command recording.
};
constexpr std::size_t kPhaseCount = 12;

constexpr std::array<std::string_view, kPhaseCount> kPhaseNames{
    "Network",   "Physics",   "Bodies",     "Camera", "Streaming", "Lights",
    "Name tags", "Animation", "Draw lists", "Scene",  "Interface", "Render"};

constexpr auto kPhases = [] {
    std::array<Phase, kPhaseCount> all{};
    for (std::size_t index = 0; index < kPhaseCount; ++index)
        all[index] = static_cast<Phase>(index);
    return all;
}();

/// Of Interface, only the HUD's part is one zone.
constexpr Zone zoneOf(Phase phase)
{
    return static_cast<Zone>(std::to_underlying(phase) + 1);
}
static_assert(zoneOf(Phase::Network) == Zone::Network && zoneOf(Phase::Render) == Zone::Render);

enum class Half { Cpu, Gpu };

enum class FrameKind : std::uint8_t {
    Play,
    WarmUp, ///< Behind the loading screen.
    Idle,   ///< Drawn while the world was frozen, or the first after a rest.
};

/// Qt reads a frame's GPU timer when it begins the frame that comes this many later.
constexpr std::size_t kGpuTimerDelay = 2;

/// Work that takes less than this share of a frame's time does not miss refreshes.
constexpr float kEasyShare = 0.75F;

/// What is needed to see a frame's view again.
struct Standpoint {
    float x = 0; ///< Of the player's feet.
    float y = 0;
    float z = 0;
    int vehicle = 0; ///< 0 on foot, 1 in the car, 2 in the plane.
    float turn = 0;  ///< Of the camera, in degrees as --look takes them.
    float pitch = 0;
    float distance = 0;
    float hour = 0;

    Vec3 feet() const { return {x, y, z}; }

    /// Clamped, since a file may hold any number.
    float hourOfDay() const { return std::clamp(hour, 0.0F, 24.0F); }
};

/// What one drawn frame cost. docs/captures.md says how each field is measured.
struct FrameRecord {
    Seconds time{};    ///< When it reached the screen.
    float frameMs = 0; ///< Since the previous frame did.
    float mainMs = 0;  ///< CPU time of the GUI thread.
    std::array<float, kPhaseCount> phaseMs{};
#define COUNTER(Type, field, ...) Type field{};
#define STANDPOINT(...)
#include "perf/Counters.def"
    Standpoint standpoint;
    FrameKind kind = FrameKind::Play;

    /// Adds the phases of `other`, and takes each counter that only it has set.
    void merge(const FrameRecord& other);

    Seconds began() const { return time - Seconds(frameMs / 1000); }

    /// Whether the statistics count it.
    bool judged() const { return kind == FrameKind::Play; }

    float& ms(Phase phase) { return phaseMs[static_cast<std::size_t>(phase)]; }
    float ms(Phase phase) const { return phaseMs[static_cast<std::size_t>(phase)]; }

    /// How long the CPU's half took. Unlike `mainMs`, a phase goes on while it waits for a core.
    float cpuMs() const;

    /// How long the other half took: by the GPU's timer, or else the swap, or else all the rest.
    float drawingMs() const;

    /// The half that took longer.
    Half limit() const { return cpuMs() >= drawingMs() ? Half::Cpu : Half::Gpu; }
};

/// Adds the time between its construction and destruction to one phase of a record, and times it as
/// that phase's zone.
class PhaseTimer {
public:
    PhaseTimer(FrameRecord& record, Phase phase)
        : m_totalMs(record.ms(phase)), m_zone(zoneOf(phase))
    {
    }
    PhaseTimer(PhaseTimer&&) = delete;

    ~PhaseTimer() { m_totalMs += FloatMs(Clock::now() - m_start).count(); }

private:
    using Clock = std::chrono::steady_clock;

    float& m_totalMs;
    ZoneScope<> m_zone;
    Clock::time_point m_start = Clock::now();
};

/// Checks the readings of a GPU's timer, each of which is of a frame a few back.
class GpuTimer {
public:
    /// Call for each frame. Gives the reading, or nothing if it cannot be true of a recent frame.
    std::optional<float> check(float readingMs, float frameMs);

private:
    /// Qt repeats a reading until the next one is ready.
    std::array<float, 2 * kGpuTimerDelay + 1> m_recentMs{};
};

/// Means over a run of frames.
class FrameMeans {
public:
    void add(const FrameRecord& frame);

    int frames() const { return m_frames; }
    float totalMs() const { return m_frameMs; }
    float worstMs() const { return m_worstMs; }
    float frameMs() const { return m_frameMs / std::max(m_frames, 1); }
    float cpuMs() const { return m_cpuMs / std::max(m_frames, 1); }
    float awayMs() const { return m_awayMs / std::max(m_frames, 1); }

    /// Empty unless most of the frames had a reading.
    std::optional<float> gpuMs() const;

    Half limit() const;

    /// Whether the frames are slower than `targetMs` only because they wait: for a frame limiter,
    /// say, or for a desktop that seldom shows a covered window. False if drawing was not measured.
    bool heldBack(float targetMs) const;

private:
    int m_frames = 0;
    int m_gpuFrames = 0;
    float m_frameMs = 0;
    float m_worstMs = 0;
    float m_cpuMs = 0;
    float m_gpuMs = 0;
    float m_drawingMs = 0;
    float m_awayMs = 0;
    std::optional<float> m_softwareMs; ///< The CPU time of all threads, on a software renderer.
};

} // namespace sf
