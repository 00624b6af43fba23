#pragma once

#include "base/RingBuffer.h"
#include "perf/FrameRecord.h"
#include "quality/Ladder.h"

#include <string>

namespace sf {

struct GovernorRules {
    float graceMs = 6000; ///< Nothing is judged for this long after the start.
    float settleMs = 500; ///< Nor for this long after a step, which has one-off costs.
    float windowMs = 1000;
    int slowWindows = 3;           ///< In a row, to step down. Also the length of a step's trial.
    int healthyWindows = 25;       ///< In a row, to step up.
    float slowAbove = 1.1F;        ///< A window's mean frame time over the target.
    float healthyBelow = 1.05F;    ///< Between the two, a window ends both runs.
    float regretMs = 60'000;       ///< A drop this soon after a step up ends stepping up.
    float leastGain = 0.03F;       ///< A step down must save this share to be kept.
    float leastGainOfLines = 0.1F; ///< Or this, if it limits the lines, which blurs everything.
    float retryAbove = 1.25F; ///< Steps that did not help are tried again after this much growth.
};

/// The frame rate to aim for: the least of the display's rate, the frame cap and 60.
/// Zero stands for an unknown rate, or for no cap.
float targetFps(float displayHz, float frameCap);

/// One entry of the governor's log. It holds numbers, so deciding allocates nothing.
struct Decision {
    enum class Kind {
        Started,
        Held,
        Released,
        SteppedDown,
        SkippedResolution,
        TookBack,
        NothingLeft,
        SteppedUp,
        StoppedSteppingUp,
        HeldBack,
    };

    Kind kind = Kind::Started;
    Seconds time{};
    int rung = 0;        ///< The rung that the decision is about.
    float frameMs = 0;   ///< What was measured.
    float againstMs = 0; ///< What it was compared with.

    bool operator==(const Decision&) const = default;
};

/// Chooses a rung from frame times. It reads no clock: time passes only as judged frames arrive,
/// so hidden, idle and loading time count for nothing. Nor do frames that warm a shader.
class Governor {
public:
    enum class State { Held, Waiting, Judging, Trying };

    Governor(Machine machine, bool scalesMildly, const GovernorRules& rules = {});

    void observe(const FrameRecord& frame);
    void setTargetFps(float fps) { m_targetMs = 1000 / fps; }
    /// A limit of lines that would hardly shrink a window this high is passed over.
    void setWindowLines(int lines) { m_windowLines = lines; }

    /// Auto lets the governor decide; the others hold a rung.
    void setPreset(Preset preset);

    /// Holds `rung` until `unpin` or `setPreset`.
    void pin(int rung);
    void unpin();

    Quality quality() const { return qualityAt(m_rung, m_skipped | m_unavailable); }
    int rung() const { return m_rung; }
    Preset preset() const { return m_preset; }
    bool pinned() const { return m_pinned; }
    State state() const;
    float targetMs() const { return m_targetMs; }
    int slowRun() const { return m_slowRun; }
    int healthyRun() const { return m_healthyRun; }
    bool stepsUp() const { return m_stepsUp; }
    const GovernorRules& rules() const { return m_rules; }

    /// Rungs passed over because they did not, or would not, help.
    RungSet skipped() const { return m_skipped; }

    /// Rungs that this renderer does without.
    RungSet unavailable() const { return m_unavailable; }

    /// The last 200 decisions.
    const RingBuffer<Decision>& log() const { return m_log; }

    /// A decision and its reason, as a sentence.
    std::string describe(const Decision& decision) const
    {
        return describe(decision, m_machine, m_rules);
    }
    static std::string describe(const Decision& decision, Machine machine,
                                const GovernorRules& rules = {});

    /// What a panel shows of it, and a capture keeps.
    struct Status {
        Machine machine{};
        Preset preset{};
        bool pinned = false;
        int rung = 0;
        RungSet skipped;
        RungSet unavailable;
        State state{};
        bool stepsUp = true;
        float targetMs = 1;
        std::optional<float> windowMs; ///< The mean frame of the last window that it judged.
        int slowRun = 0;
        int healthyRun = 0;
        std::vector<Decision> decisions; ///< The latest, oldest first.
    };

    /// It allocates only if `status` has no room for the decisions.
    void fill(Status& status, std::size_t mostDecisions = SIZE_MAX) const;

private:
    void judgeWindow();
    void endTrial();
    void stepDown(const FrameMeans& slow);
    void stepUp();
    int rungAbove() const;
    void restartAt(int rung);
    void moveTo(int rung);
    void record(Decision::Kind kind, int rung, float frameMs = 0, float againstMs = 0);

    GovernorRules m_rules;
    Machine m_machine;
    Preset m_preset = Preset::Auto;
    bool m_pinned = false;
    int m_rung;
    RungSet m_skipped;
    RungSet m_unavailable;

    float m_targetMs = 1000.0F / 60;

    int m_windowLines = std::numeric_limits<int>::max();
    float m_waitMs;
    FrameMeans m_window;
    std::optional<float> m_lastWindowMs;
    FrameMeans m_run; ///< The frames of the present run of slow windows.
    int m_slowRun = 0;
    int m_healthyRun = 0;
    std::optional<FrameMeans> m_beforeStep; ///< Set while a step down is on trial.
    std::optional<float> m_stuckAtMs;       ///< Set while slow with no step left to try.
    float m_sinceStepUpMs = kInfinity;
    bool m_stepsUp = true;

    Seconds m_now{};
    RingBuffer<Decision> m_log{200};
};

} // namespace sf
