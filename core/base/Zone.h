#pragma once

#include "base/Math.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sf {

/// A named stretch of a thread's work. Zones nest.
enum class Zone : std::uint8_t {
    None,
#define ZONE(id, ...) id,
#include "base/Zones.def"
};

constexpr auto kZoneKeys = std::to_array<std::string_view>({
    "",
#define ZONE(id, key, label) key,
#include "base/Zones.def"
});

constexpr auto kZoneLabels = std::to_array<std::string_view>({
    "Unknown zone",
#define ZONE(id, key, label) label,
#include "base/Zones.def"
});

/// What a zone worked on: a cell, a prefab or a pass. What does not fit is cut off between two
/// letters.
class ZoneSubject {
public:
    static constexpr std::size_t kCapacity = 45;

    ZoneSubject& operator<<(std::string_view text)
    {
        std::size_t size = std::min(text.size(), kCapacity - m_size);
        while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80)
            --size;
        m_size += text.copy(m_bytes.data() + m_size, size);
        return *this;
    }

    ZoneSubject& operator<<(int number)
    {
        std::array<char, 12> digits{};
        return *this << std::string_view(
                   digits.data(),
                   std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }

    /// In whole metres east and south.
    ZoneSubject& operator<<(Vec2 at)
    {
        return *this << static_cast<int>(at.x) << ", " << static_cast<int>(at.y);
    }

    void clear() { m_size = 0; }
    std::string_view view() const { return {m_bytes.data(), m_size}; }

private:
    std::array<char, kCapacity> m_bytes;
    std::uint8_t m_size = 0;
};

/// Useless work that is put into a zone on purpose, to prove that the instruments name it.
struct ZoneStall {
    Zone zone = Zone::None;
    std::string subject; ///< If it is not empty, only a subject that holds this is stalled.
    float ms = 0;
    Seconds every{}; ///< Zero for each time that the zone runs.
};

/// Keeps the calling thread busy.
void spinFor(float ms);

/// The zones of one thread, in a fixed ring that one other thread may drain. It takes no lock and
/// allocates only when it is made. When it is full, new zones are not kept.
class ZoneLog {
public:
    using Clock = std::chrono::steady_clock;

    static constexpr std::size_t kCapacity = 4096;
    static constexpr int kDeepest = 8;
    /// A shorter zone is not kept, and counts as its parent's own time.
    static constexpr std::chrono::microseconds kShortest{10};

    struct Entry {
        Clock::time_point begin;
        Clock::time_point end;
        Zone zone = Zone::None;
        std::uint8_t depth = 0;
        ZoneSubject subject;
    };

    ZoneLog() = default;
    ZoneLog(ZoneLog&&) = delete;
    ~ZoneLog();

    /// The log of the calling thread, if it has one. Without one, a zone costs a comparison.
    static ZoneLog* current() { return currentOfThread(); }
    /// Returns the one that the thread had.
    static ZoneLog* attach(ZoneLog* log) { return std::exchange(currentOfThread(), log); }

    /// Call before its thread uses it.
    void inject(ZoneStall stall);

    // For its own thread.
    /// Null if it cannot be kept. Either way, `close` must follow.
    Entry* open(Zone zone);
    /// Says whether the entry is long enough to be kept, and so needs its subject.
    static bool end(Entry& entry) { return (entry.end = Clock::now()) - entry.begin >= kShortest; }
    void close(const Entry* entry, bool kept);
    bool stalls(Zone zone) const { return zone == m_stall.zone; }
    void stall(std::string_view subject);

    /// Shows `visit` each entry of the outermost zones that have ended, parents first, and forgets
    /// them.
    void drain(const auto& visit)
    {
        const std::size_t end = m_published.load(std::memory_order_acquire);
        for (std::size_t index = m_drained.load(std::memory_order_relaxed); index < end; ++index)
            visit(m_entries[index % kCapacity]);
        m_drained.store(end, std::memory_order_release);
    }

private:
    static ZoneLog*& currentOfThread()
    {
        static constinit thread_local ZoneLog* log = nullptr;
        return log;
    }

    std::vector<Entry> m_entries{kCapacity};
    std::size_t m_written = 0;
    int m_depth = 0;
    int m_skipped = 0; ///< Open zones that have no entry.
    std::atomic<std::size_t> m_published = 0;
    std::atomic<std::size_t> m_drained = 0;
    ZoneStall m_stall;
    Clock::time_point m_stalledAt;
};

/// Times a zone from its construction to its destruction. `Subject` is text, which is borrowed, or
/// a function that writes to a `ZoneSubject`. It is looked at only if the zone is kept.
template <typename Subject = std::string_view>
class ZoneScope {
public:
    explicit ZoneScope(Zone zone, Subject subject = {}) : m_subject(std::move(subject))
    {
        if (!m_log)
            return;
        m_entry = m_log->open(zone);
        if (m_log->stalls(zone)) {
            ZoneSubject text;
            describe(text);
            m_log->stall(text.view());
        }
    }

    ZoneScope(ZoneScope&&) = delete;

    ~ZoneScope()
    {
        if (!m_log)
            return;
        const bool kept = m_entry && ZoneLog::end(*m_entry);
        if (kept)
            describe(m_entry->subject);
        m_log->close(m_entry, kept);
    }

private:
    void describe(ZoneSubject& text) const
    {
        if constexpr (std::invocable<const Subject&, ZoneSubject&>)
            m_subject(text);
        else
            text << m_subject;
    }

    ZoneLog* m_log = ZoneLog::current();
    ZoneLog::Entry* m_entry = nullptr;
    Subject m_subject;
};

ZoneScope(Zone, std::string) -> ZoneScope<std::string_view>;

} // namespace sf
