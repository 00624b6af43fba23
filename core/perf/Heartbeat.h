#pragma once

#include "perf/CpuTime.h"

#include <algorithm>
#include <utility>

namespace sf {

/// Finds the time in which a thread should have run and did not. The thread beats at least once in
/// each period, so a longer gap that it did not spend working was taken from it.
class Heartbeat {
public:
    using Milliseconds = std::chrono::duration<double, std::milli>;

    explicit Heartbeat(Milliseconds period) : m_period(period) {}

    void beat() { m_away += std::max(restart() - m_period, Milliseconds::zero()); }

    /// A beat after a wait that the thread chose.
    void excuse() { restart(); }

    /// The time lost since the last call.
    Milliseconds take() { return std::exchange(m_away, {}); }

private:
    using Clock = std::chrono::steady_clock;

    /// Gives the time not spent working since the last beat.
    Milliseconds restart()
    {
        const Clock::time_point now = Clock::now();
        const Milliseconds cpu = threadCpuTime();
        return (now - std::exchange(m_beatAt, now)) - (cpu - std::exchange(m_cpuAtBeat, cpu));
    }

    Milliseconds m_period;
    Clock::time_point m_beatAt = Clock::now();
    Milliseconds m_cpuAtBeat = threadCpuTime();
    Milliseconds m_away{};
};

} // namespace sf
