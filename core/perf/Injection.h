#pragma once

#include "perf/FrameRecord.h"

namespace sf {

/// Useless work that is put into a phase or a zone on purpose, to prove that the instruments notice
/// it.
struct Injection {
    Phase phase = Phase::Lights; ///< One of core's.
    float ms = 0;
    Seconds every{};        ///< Zero for every frame.
    Zone zone = Zone::None; ///< If it is set, the work goes there and not into the phase.
    std::string subject;

    ZoneStall stall() const { return {zone, subject, ms, every}; }
};

class Injector {
public:
    explicit Injector(std::optional<Injection> injection) : m_injection(std::move(injection)) {}

    const std::optional<Injection>& injection() const { return m_injection; }

    /// Keeps the thread busy if that is due, and adds the time to `record`.
    void work(FrameRecord& record, Seconds now)
    {
        if (!m_injection || m_injection->zone != Zone::None || now < m_lastAt + m_injection->every)
            return;
        m_lastAt = now;
        const PhaseTimer timer(record, m_injection->phase);
        spinFor(m_injection->ms);
    }

private:
    std::optional<Injection> m_injection;
    Seconds m_lastAt{};
};

} // namespace sf
