#pragma once

#include "platform/Process.h"
#include "protocol/Messages.h"

namespace sf {

/// Measures, a second at a time, how late a periodic timer fires and what its thread costs.
class HealthMeter {
public:
    explicit HealthMeter(Seconds period) : m_period(period) {}

    /// Call each time the timer fires. It gives the figures when a second is complete.
    std::optional<message::Health> fired(Seconds now, std::size_t movesSoFar)
    {
        m_worstLag = std::max(m_worstLag, now - std::exchange(m_firedAt, now) - m_period);
        if (now - m_began < Seconds(1))
            return std::nullopt;
        const Seconds cpuSoFar = threadCpuTime();
        const Seconds cpu = cpuSoFar - std::exchange(m_cpu, cpuSoFar);
        const auto moves = static_cast<double>(movesSoFar - std::exchange(m_moves, movesSoFar));
        return message::Health{static_cast<float>(std::exchange(m_worstLag, {}).count() * 1e3),
                               static_cast<float>(cpu / (now - std::exchange(m_began, now))),
                               static_cast<float>(moves > 0 ? cpu.count() * 1e6 / moves : 0)};
    }

private:
    Seconds m_period;
    Seconds m_firedAt{};
    Seconds m_worstLag{};
    Seconds m_began{};
    Seconds m_cpu = threadCpuTime();
    std::size_t m_moves = 0;
};

} // namespace sf
