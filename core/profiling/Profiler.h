#pragma once

#include "analysis/Difference.h"
#include "runtime/Commands.h"

namespace sf {

struct ProfilerRules {
    int cycles = 10;        ///< Each has one stint with a feature, and one without.
    int warmUpFrames = 10;  ///< Before the first.
    int settlingFrames = 1; ///< Dropped after a switch, once all is built again.
    int fewestFrames = 3;   ///< Of a stint.
    float leastMs = 150;
    float renderScale = 0.7F; ///< What that feature is tried at, on a rung that has none.
};

/// What one feature costs. A technique that saves time has a negative cost.
struct Experiment {
    Feature feature{};
    std::string_view excuse;        ///< Why it cannot be run, or empty.
    std::optional<PairedMedian> ms; ///< From without to with. Empty until it has been run.
};

/// Switches features off and on, one at a time, with the camera and the hour held. It reads no
/// clock, and ends its trial when it is done or destroyed.
class Profiler {
public:
    /// The runtime must outlive it, and have presented a frame.
    Profiler(Commands commands, FeatureSet features, const ProfilerRules& rules = {});
    ~Profiler() { m_commands.setExperiment({}); }
    Profiler(Profiler&&) = delete;

    /// Call after each frame, with its time, and whether all that it needed was built and warm.
    void observe(float ms, bool settled);

    bool done() const { return m_current == m_experiments.size(); }
    float progress() const;
    std::span<const Experiment> experiments() const { return m_experiments; }

    /// The one being run, unless it is done.
    Feature current() const { return m_experiments[m_current].feature; }

private:
    /// Stints go on, off, off, on, so that a drift in the machine's load favours neither.
    bool featureIsOn() const { return (m_stint + 1) / 2 % 2 == 0; }
    void endStint();
    void beginNext();
    void switchFeature();

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    ProfilerRules m_rules;
    Quality m_usual = m_runtime.usualQuality();
    std::vector<Experiment> m_experiments;
    std::size_t m_current = 0;
    int m_stint = 0;
    int m_toDrop = m_rules.warmUpFrames;
    std::vector<double> m_frames;
    std::vector<double> m_with;
    std::vector<double> m_without;
};

/// "costs 4.2 ms", "saves 9.1 ms", "no measurable difference", or the excuse.
std::string verdictOn(const Experiment& experiment);

} // namespace sf
