#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace sf {

/// Finds the time in which a thread should have run and did not. The thread beats at least once in
/// each period, so a longer gap that it did not spend working was taken from it.
class StallDetector {
public:
    using Milliseconds = std::chrono::duration<double, std::milli>;

    explicit StallDetector(Milliseconds period) : m_period(period) {}

    void beat()
    {
        const Clock::time_point now = Clock::now();
        m_overdue += std::max<Milliseconds>(now - std::exchange(m_beatAt, now) - m_period,
                                            Milliseconds::zero());
    }

    /// Counts as a heartbeat, after a wait that the thread chose.
    void excuse() { m_beatAt = Clock::now(); }

    bool overdue() const { return m_overdue > Milliseconds(1); }

    /// The time lost since the last call, in which the thread has `worked` so long.
    Milliseconds take(Milliseconds worked = {})
    {
        return std::max(std::exchange(m_overdue, {}) - worked, Milliseconds::zero());
    }

private:
    using Clock = std::chrono::steady_clock;

    Milliseconds m_period;
    Clock::time_point m_beatAt = Clock::now();
    Milliseconds m_overdue{};
};

} // namespace sf
