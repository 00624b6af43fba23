#include "base/Zone.h"

namespace sf {

void spinFor(float ms)
{
    const auto until = ZoneLog::Clock::now() + Seconds(ms / 1000.0);
    while (ZoneLog::Clock::now() < until) {
    }
}

ZoneLog::~ZoneLog()
{
    if (current() == this)
        attach(nullptr);
}

void ZoneLog::inject(ZoneStall stall)
{
    m_stall = std::move(stall);
    m_stalledAt = Clock::now();
}

ZoneLog::Entry* ZoneLog::open(Zone zone)
{
    if (m_skipped > 0 || m_depth == kDeepest ||
        m_written - m_drained.load(std::memory_order_acquire) == kCapacity) {
        ++m_skipped;
        return nullptr;
    }
    Entry& entry = m_entries[m_written++ % kCapacity];
    entry.zone = zone;
    entry.depth = static_cast<std::uint8_t>(m_depth++);
    entry.subject.clear();
    entry.begin = Clock::now();
    return &entry;
}

void ZoneLog::close(const Entry* entry, bool kept)
{
    if (!entry) {
        --m_skipped;
        return;
    }
    // All that a short zone holds is shorter still, so it is the last entry.
    m_written -= kept ? 0 : 1;
    if (--m_depth == 0 && kept)
        m_published.store(m_written, std::memory_order_release);
}

void ZoneLog::stall(std::string_view subject)
{
    if (Clock::now() - m_stalledAt < m_stall.every || !subject.contains(m_stall.subject))
        return;
    m_stalledAt = Clock::now();
    spinFor(m_stall.ms);
}

} // namespace sf
