#pragma once

#include "perf/FrameRecord.h"

namespace sf {

/// Useless work that is put into a phase on purpose, to prove that the instruments notice it.
struct Injection {
    Phase phase = Phase::Lights; ///< One of core's.
    float ms = 0;
    Seconds every{}; ///< Zero for every frame.
};

class Injector {
public:
    explicit Injector(std::optional<Injection> injection) : m_injection(injection) {}

    const std::optional<Injection>& injection() const { return m_injection; }

    /// Keeps the thread busy if that is due, and adds the time to `record`.
    void work(FrameRecord& record, Seconds now)
    {
        if (!m_injection || now < m_lastAt + m_injection->every)
            return;
        m_lastAt = now;
        const PhaseTimer timer(record, m_injection->phase);
        const auto until = std::chrono::steady_clock::now() + Seconds(m_injection->ms / 1000);
        while (std::chrono::steady_clock::now() < until) {
        }
    }

private:
    std::optional<Injection> m_injection;
    Seconds m_lastAt{};
};

} // namespace sf
