#include "perf/ZoneSpans.h"

namespace sf {
namespace {

using ZoneTicks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

constexpr int kThreadShift = 4;
constexpr std::int64_t kMostZoneTicks = std::int64_t{1} << 54;

} // namespace

float ZonePacker::add(ZoneThread thread, ZoneLog& log)
{
    ZoneLog::Clock::duration longest{};
    log.drain([&](const ZoneLog::Entry& entry) {
        const std::int64_t begin =
            std::chrono::duration_cast<ZoneTicks>(entry.begin - m_start).count();
        m_packed.whole(entry.zone);
        m_packed.whole(std::to_underlying(thread) << kThreadShift | entry.depth);
        m_packed.integer(begin - std::exchange(m_lastBegin, begin));
        m_packed.whole(std::chrono::duration_cast<ZoneTicks>(entry.end - m_start).count() - begin);
        m_packed.text(entry.subject.view());
        longest = std::max(longest, entry.end - entry.begin);
    });
    return FloatMs(longest).count();
}

void ZonePacker::clear()
{
    m_packed.clear();
    m_lastBegin = 0;
}

FrameZones unpackZones(std::string_view bytes)
{
    FrameZones zones;
    std::int64_t begin = 0;
    std::array<int, kZoneThreadKeys.size()> deepest{};
    for (ArchiveReader reader(bytes); !reader.atEnd();) {
        std::uint8_t zone = 0;
        std::uint8_t where = 0;
        std::int64_t later = 0;
        std::int64_t length = 0;
        std::string_view subject;
        reader.whole(zone);
        reader.whole(where);
        reader.integer(later);
        reader.whole(length, kMostZoneTicks);
        reader.text(subject);

        const std::size_t thread = where >> kThreadShift;
        const int depth = where & ((1 << kThreadShift) - 1);
        ArchiveReader::require(later > -kMostZoneTicks && later < kMostZoneTicks &&
                               std::abs(begin + later) < kMostZoneTicks &&
                               thread < deepest.size() && depth <= deepest[thread] &&
                               depth < ZoneLog::kDeepest);
        deepest[thread] = depth + 1;
        begin += later;
        // A later build may have more zones.
        zones.push_back({static_cast<ZoneThread>(thread),
                         zone < kZoneKeys.size() ? static_cast<Zone>(zone) : Zone::None, depth,
                         ZoneTicks(begin), 1000 * Seconds(ZoneTicks(length)).count(),
                         std::string(subject)});
    }
    return zones;
}

std::vector<FrameZones> zonesOf(const Timeline& timeline, std::size_t from, std::size_t to)
{
    std::vector<FrameZones> all(to - from);
    if (!timeline.details || all.empty())
        return all;

    const auto give = [&](std::size_t index, ZoneSpan&& span) {
        if (index >= from && index < to)
            all[index - from].push_back(std::move(span));
    };
    // The GPU's zones are stored with the frame in which they were read.
    const Seconds last =
        timeline.frames[std::min(to + kGpuTimerDelay, timeline.frames.size()) - 1].time;
    std::ignore =
        timeline.details->visit(timeline.frames[from].time, last, [&](const FrameDetail& detail) {
            const std::size_t index = timeline.frameAt(detail.time - Seconds(1e-6));
            for (ZoneSpan& span : unpackZones(detail.parts[FrameDetail::Zones])) {
                if (span.thread != ZoneThread::Gpu)
                    give(index, std::move(span));
                else if (index >= kGpuTimerDelay)
                    give(index - kGpuTimerDelay, std::move(span));
            }
        });
    for (FrameZones& zones : all)
        std::ranges::stable_sort(zones, {}, &ZoneSpan::thread);
    return all;
}

void forEachFramesZones(const Timeline& timeline,
                        const std::function<void(const FrameRecord&, const FrameZones&)>& visit)
{
    constexpr std::size_t kAtATime = 512;
    for (std::size_t from = 0; from < timeline.frames.size(); from += kAtATime) {
        const std::vector<FrameZones> all =
            zonesOf(timeline, from, std::min(from + kAtATime, timeline.frames.size()));
        for (std::size_t index = 0; index < all.size(); ++index)
            visit(timeline.frames[from + index], all[index]);
    }
}

} // namespace sf
