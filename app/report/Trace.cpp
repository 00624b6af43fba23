#include "report/Trace.h"

#include "perf/Hitch.h"
#include "perf/ZoneSpans.h"

#include <QJsonValue>

namespace sf {
namespace {

enum Track : int { Frames = 1, GuiThread, RenderThread, Events, Worker, Room, Gpu };
constexpr std::array kTracksOfThreads{GuiThread, RenderThread, Worker, Room, Gpu};
constexpr std::array kTrackNames{"Frames", "GUI thread", "Render thread", "Events", "Worker",
                                 "Room",   "GPU"};

constexpr std::array<std::string_view, 10> kCounters{
    "frame_ms", "gpu_ms",         "draw_calls", "triangles", "players",
    "rung",     "things_in_view", "memory_mib", "awake",     "animated"};

std::string jsonText(std::string_view text)
{
    return QJsonValue(QString::fromUtf8(text)).toJson().trimmed().toStdString();
}

class TraceWriter {
public:
    TraceWriter(const Timeline& timeline, const Sink& sink) : m_timeline(timeline), m_sink(sink)
    {
        if (!timeline.frames.empty())
            m_start = timeline.frames[0].time - Seconds(timeline.frames[0].frameMs / 1000.0);
        for (const FrameZones& zones :
             zonesOf(timeline, 0, std::min(timeline.frames.size(), 1UZ))) {
            for (const ZoneSpan& span : zones)
                m_start = std::min(m_start, span.begin);
        }
        for (const std::string_view key : kCounters) {
            if (timeline.header->has(key))
                m_counters.emplace_back(&columnNamed(key), std::nullopt);
        }
    }

    void write()
    {
        m_sink(R"({"displayTimeUnit":"ms","traceEvents":[)"
               "\n"
               R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"Steadyframe"}})");
        for (const auto& [index, name] : std::views::enumerate(kTrackNames))
            event(R"("ph":"M","tid":{},"name":"thread_name","args":{{"name":"{}"}})", index + 1,
                  name);
        forEachFramesZones(m_timeline, [this](const FrameRecord& frame, const FrameZones& zones) {
            writeFrame(frame, zones);
        });
        for (const FrameEvent& event : m_timeline.events) {
            instant(event.time, FrameEvent::kSourceNames[std::to_underlying(event.source)],
                    event.text.view());
        }
        for (const Hitch& hitch : findHitchesAndStalls(m_timeline))
            instant(hitch.frame.time, "hitch", hitch.title + ": " + hitch.evidence);
        for (const Marker& marker : m_timeline.markers)
            instant(marker.time, "marker", "Marker: " + marker.note);
        m_sink("\n]}\n");
    }

private:
    qint64 microseconds(Seconds time) const
    {
        return std::max(std::llround((time - m_start).count() * 1e6), 0LL);
    }

    template <typename... Arguments>
    void event(std::format_string<Arguments...> format, Arguments&&... arguments)
    {
        m_sink(",\n{\"pid\":1," + formatted(format, std::forward<Arguments>(arguments)...) + '}');
    }

    void instant(Seconds time, std::string_view category, std::string_view text)
    {
        event(R"("ph":"i","s":"t","tid":{},"ts":{},"cat":"{}","name":{})", int{Events},
              microseconds(time), category, jsonText(text));
    }

    /// Returns where it ends, which is no later than `limit`: a track's slices must not overlap.
    qint64 slice(Track track, std::string_view name, qint64 from, double ms, qint64 limit)
    {
        const qint64 length = std::min(std::llround(ms * 1000), limit - from);
        if (length <= 0)
            return from;
        event(R"("ph":"X","tid":{},"ts":{},"dur":{},"name":"{}")", int{track}, from, length, name);
        return from + length;
    }

    void writeZones(const FrameZones& zones)
    {
        // Both ends are rounded alike, so that a zone stays inside its parent.
        const auto tenths = [&](Seconds time) {
            return std::max(std::round((time - m_start).count() * 1e7), 0.0);
        };
        for (const ZoneSpan& span : zones) {
            event(
                R"("ph":"X","tid":{},"ts":{:.1f},"dur":{:.1f},"name":{},"cat":"zone","args":{{"zone":"{}","subject":{}}})",
                int{kTracksOfThreads[std::to_underlying(span.thread)]}, tenths(span.begin) / 10,
                (tenths(span.end()) - tenths(span.begin)) / 10,
                jsonText(span.subject.empty() ? std::string(span.label())
                                              : formatted("{}: {}", span.label(), span.subject)),
                kZoneKeys[std::to_underlying(span.zone)], jsonText(span.subject));
        }
    }

    /// Without zones it is known how long each phase took and not when, so they are laid end to
    /// end.
    void writePhases(const FrameRecord& frame, qint64 start, qint64 end)
    {
        qint64 at = start;
        for (const Phase phase : kPhases) {
            if (phase != Phase::Render)
                at = slice(GuiThread, columnOf(phase).label, at, frame.ms(phase), end);
        }
        const double renderMs = frame.ms(Phase::Render);
        at = std::max(end - std::llround((renderMs + frame.swapMs) * 1000), start);
        slice(RenderThread, "Swap", slice(RenderThread, "Render", at, renderMs, end), frame.swapMs,
              end);
    }

    void writeFrame(const FrameRecord& frame, const FrameZones& zones)
    {
        const qint64 end = microseconds(frame.time);
        const qint64 start = std::max(end - std::llround(frame.frameMs * 1000.0), m_lastEnd);
        m_lastEnd = end;
        constexpr std::array kKindNames{"Frame", "Warm-up frame", "Idle frame"};
        slice(Frames, kKindNames[std::to_underlying(frame.kind)], start, frame.frameMs, end);
        zones.empty() ? writePhases(frame, start, end) : writeZones(zones);
        for (auto& [column, last] : m_counters) {
            const Column::Value value = column->read(frame);
            if (value && std::exchange(last, value) != value) {
                event(R"("ph":"C","ts":{},"name":"{}","args":{{"value":{:.{}f}}})", start,
                      column->key, *value, column->decimals);
            }
        }
    }

    const Timeline& m_timeline;
    const Sink& m_sink;
    Seconds m_start{};
    qint64 m_lastEnd = 0;
    std::vector<std::pair<const Column*, Column::Value>> m_counters; ///< With the last written.
};

} // namespace

void exportTrace(const Timeline& timeline, const Sink& sink)
{
    TraceWriter(timeline, sink).write();
}

} // namespace sf
