#include "quality/Governor.h"
#include "base/Format.h"

namespace sf {

using Kind = Decision::Kind;

namespace {

/// Of the window's lines. Any more, and stretching the picture costs what it saves.
constexpr double kMildestLimit = 0.7;

bool limitsLines(const Quality& quality)
{
    return quality.mostLines < Quality().mostLines;
}

} // namespace

float targetFps(float displayHz, float frameCap)
{
    const auto limit = [](float rate) { return rate > 0 ? rate : kInfinity; };
    return std::min({limit(displayHz), limit(frameCap), 60.0F});
}

Governor::Governor(Machine machine, bool scalesMildly, const GovernorRules& rules)
    : m_rules(rules), m_machine(machine), m_rung(startingRung(machine)), m_waitMs(rules.graceMs)
{
    for (int index = 0; index < kRungCount; ++index)
        m_unavailable[index] = !scalesMildly && kLadder[index].values.renderScale < 1;
    record(Kind::Started, m_rung);
}

void Governor::setPreset(Preset preset)
{
    if (preset == m_preset && !m_pinned)
        return;
    m_preset = preset;
    m_pinned = false;
    m_skipped.reset();
    const bool automatic = preset == Preset::Auto;
    restartAt(automatic ? startingRung(m_machine) : rungOf(preset));
    record(automatic ? Kind::Released : Kind::Held, m_rung);
}

void Governor::pin(int rung)
{
    m_pinned = true;
    restartAt(std::clamp(rung, 0, kRungCount - 1));
    record(Kind::Held, m_rung);
}

void Governor::unpin()
{
    if (!m_pinned)
        return;
    if (m_preset != Preset::Auto)
        return setPreset(m_preset);
    m_pinned = false;
    restartAt(m_rung);
    record(Kind::Released, m_rung);
}

Governor::State Governor::state() const
{
    if (m_pinned || m_preset != Preset::Auto)
        return State::Held;
    if (m_beforeStep)
        return State::Trying;
    return m_waitMs > 0 ? State::Waiting : State::Judging;
}

void Governor::observe(const FrameRecord& frame)
{
    m_now = frame.time;
    if (!frame.judged() || frame.warming || state() == State::Held)
        return;
    m_sinceStepUpMs += frame.frameMs;
    if (m_waitMs > 0) {
        m_waitMs -= frame.frameMs;
        return;
    }
    m_window.add(frame);
    m_run.add(frame);
    if (m_window.totalMs() >= m_rules.windowMs) {
        judgeWindow();
        m_window = {};
    }
}

void Governor::judgeWindow()
{
    m_lastWindowMs = m_window.frameMs();
    const float load = m_window.frameMs() / m_targetMs;
    const bool heldBack = load > m_rules.slowAbove && m_window.heldBack(m_targetMs);
    if (heldBack && m_log.newest().kind != Kind::HeldBack)
        record(Kind::HeldBack, m_rung, m_window.frameMs(), m_targetMs);
    m_slowRun =
        load > m_rules.slowAbove && !heldBack ? std::min(m_slowRun + 1, m_rules.slowWindows) : 0;
    m_healthyRun =
        load <= m_rules.healthyBelow ? std::min(m_healthyRun + 1, m_rules.healthyWindows) : 0;

    if (m_slowRun == 0) {
        m_run = {};
        m_beforeStep.reset();
        m_stuckAtMs.reset();
        if (m_healthyRun == m_rules.healthyWindows && m_stepsUp && m_rung > 0)
            stepUp();
    } else if (m_slowRun == m_rules.slowWindows) {
        const FrameMeans slow = m_run;
        if (m_beforeStep)
            endTrial();
        else if (!m_stuckAtMs || slow.frameMs() > *m_stuckAtMs * m_rules.retryAbove)
            stepDown(slow);
        m_run = {};
    }
}

void Governor::endTrial()
{
    const FrameMeans before = *m_beforeStep;
    const FrameMeans after = m_run;
    const bool blurs = limitsLines(kLadder[m_rung].values);
    const float leastGain = blurs ? m_rules.leastGainOfLines : m_rules.leastGain;
    const auto fell = [&](float from, float to) { return to < from * (1 - leastGain); };
    // Vsync can hold the frame time on a multiple of the refresh while the work behind it shrinks.
    const bool workFell = before.limit() == Half::Cpu ? fell(before.cpuMs(), after.cpuMs())
                                                      : before.gpuMs() && after.gpuMs() &&
                                                            fell(*before.gpuMs(), *after.gpuMs());
    if (fell(before.frameMs(), after.frameMs()) || workFell)
        return stepDown(after);
    record(Kind::TookBack, m_rung, after.frameMs(), before.frameMs());
    m_skipped[m_rung] = true;
    stepDown(before);
}

void Governor::stepDown(const FrameMeans& slow)
{
    if (m_sinceStepUpMs <= m_rules.regretMs && m_stepsUp) {
        m_stepsUp = false;
        record(Kind::StoppedSteppingUp, m_rung, slow.frameMs(), m_targetMs);
    }
    m_beforeStep.reset();
    m_stuckAtMs.reset();
    for (int next = m_rung + 1; next < kRungCount; ++next) {
        if (m_unavailable[next])
            continue;
        const Quality& saving = kLadder[next].values;
        m_skipped[next] = limitsLines(saving) && saving.scaleFor(m_windowLines) > kMildestLimit;
        if (m_skipped[next])
            continue;
        m_skipped[next] = kLadder[next].lever == Lever::Resolution && slow.limit() == Half::Cpu;
        if (m_skipped[next]) {
            record(Kind::SkippedResolution, next, slow.cpuMs(), slow.frameMs());
            continue;
        }
        moveTo(next);
        m_beforeStep = slow;
        record(Kind::SteppedDown, next, slow.frameMs(), m_targetMs);
        return;
    }
    if (m_skipped[m_rung])
        moveTo(rungAbove());
    m_stuckAtMs = slow.frameMs();
    // A slow machine would otherwise fill the log with this.
    if (m_log.newest().kind != Kind::NothingLeft)
        record(Kind::NothingLeft, m_rung, slow.frameMs(), m_targetMs);
}

void Governor::stepUp()
{
    const float frameMs = m_window.frameMs();
    moveTo(rungAbove());
    m_sinceStepUpMs = 0;
    record(Kind::SteppedUp, m_rung, frameMs, m_targetMs);
}

int Governor::rungAbove() const
{
    int above = m_rung - 1;
    while (above > 0 && (m_skipped[above] || m_unavailable[above]))
        --above;
    return above;
}

void Governor::restartAt(int rung)
{
    // Staying on a rung must not change the picture.
    if (rung != m_rung)
        m_skipped.reset();
    m_beforeStep.reset();
    m_stuckAtMs.reset();
    m_sinceStepUpMs = kInfinity;
    m_stepsUp = true;
    m_lastWindowMs.reset();
    moveTo(rung);
}

void Governor::moveTo(int rung)
{
    m_rung = rung;
    m_waitMs = std::max(m_waitMs, m_rules.settleMs);
    m_window = {};
    m_run = {};
    m_slowRun = 0;
    m_healthyRun = 0;
}

void Governor::record(Kind kind, int rung, float frameMs, float againstMs)
{
    m_log.push({kind, m_now, rung, frameMs, againstMs});
}

void Governor::fill(Status& status, std::size_t mostDecisions) const
{
    status = {m_machine,
              m_preset,
              m_pinned,
              m_rung,
              m_skipped,
              m_unavailable,
              state(),
              m_stepsUp,
              m_targetMs,
              m_lastWindowMs,
              m_slowRun,
              m_healthyRun,
              std::move(status.decisions)};
    status.decisions.clear();
    for (std::size_t index = m_log.size() - std::min(m_log.size(), mostDecisions);
         index < m_log.size(); ++index)
        status.decisions.push_back(m_log[index]);
}

std::string Governor::describe(const Decision& decision, Machine machine,
                               const GovernorRules& rules)
{
    constexpr std::array kMachines{"a desktop GPU", "a small machine", "a software renderer",
                                   "a small machine with a touch screen"};
    const std::string_view name = kLadder[decision.rung].name;
    const float ms = decision.frameMs;
    const float against = decision.againstMs;
    switch (decision.kind) {
    case Kind::Started:
        return formatted("Started at “{}”: this is {}", name,
                         kMachines[static_cast<std::size_t>(machine)]);
    case Kind::Held:
        return formatted("Holding “{}”, as you chose", name);
    case Kind::Released:
        return formatted("Deciding again, from “{}”", name);
    case Kind::SteppedDown:
        return formatted("Down to “{}”: {} slow windows at {:.1f} ms, target {:.1f}", name,
                         rules.slowWindows, ms, against);
    case Kind::SkippedResolution:
        return formatted("Skipped “{}”: the CPU is the limit, {:.1f} of {:.1f} ms", name, ms,
                         against);
    case Kind::TookBack:
        return formatted("Took back “{}”: {:.1f} ms with it, {:.1f} without", name, ms, against);
    case Kind::NothingLeft:
        return formatted("Staying at “{}”: {:.1f} ms, target {:.1f}, and no step is left", name, ms,
                         against);
    case Kind::SteppedUp:
        return formatted("Up to “{}”: {} healthy windows at {:.1f} ms", name, rules.healthyWindows,
                         ms);
    case Kind::StoppedSteppingUp:
        return formatted("No more steps up: “{}” fell to {:.1f} ms within a minute", name, ms);
    case Kind::HeldBack:
        return formatted("Staying at “{}”: {:.1f} ms, target {:.1f}, but the CPU and GPU are "
                         "waiting for something else",
                         name, ms, against);
    }
    return {};
}

} // namespace sf
