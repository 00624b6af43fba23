#include "report/Trace.h"

#include "perf/Hitch.h"

#include <QJsonValue>

namespace sf {
namespace {

enum Track : int { Frames = 1, GuiThread, RenderThread, Events };
constexpr std::array kTrackNames{"Frames", "GUI thread", "Render thread", "Events"};

constexpr std::array<std::string_view, 10> kCounters{
    "frame_ms", "gpu_ms",         "draw_calls", "triangles", "players",
    "rung",     "things_in_view", "memory_mib", "awake",     "animated"};

std::string quoted(std::string_view text)
{
    return QJsonValue(QString::fromUtf8(text)).toJson().trimmed().toStdString();
}

class TraceWriter {
public:
    TraceWriter(const Timeline& timeline, const Sink& sink) : m_timeline(timeline), m_sink(sink)
    {
        if (!timeline.frames.empty())
            m_start = timeline.frames[0].time - Seconds(timeline.frames[0].frameMs / 1000.0);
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
        for (const FrameRecord& frame : m_timeline.frames)
            writeFrame(frame);
        for (const FrameEvent& event : m_timeline.events) {
            instant(event.time, FrameEvent::kSourceNames[std::to_underlying(event.source)],
                    event.text.view());
        }
        for (const Hitch& hitch : findHitches(m_timeline))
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
              microseconds(time), category, quoted(text));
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

    /// A frame records how long each phase took and not when, so they are laid end to end.
    void writeFrame(const FrameRecord& frame)
    {
        const qint64 end = microseconds(frame.time);
        const qint64 start = std::max(end - std::llround(frame.frameMs * 1000.0), m_lastEnd);
        m_lastEnd = end;
        constexpr std::array kKindNames{"Frame", "Warm-up frame", "Idle frame"};
        slice(Frames, kKindNames[std::to_underlying(frame.kind)], start, frame.frameMs, end);
        qint64 at = start;
        for (const Phase phase : kPhases) {
            if (phase != Phase::Render)
                at = slice(GuiThread, columnOf(phase).label, at, frame.ms(phase), end);
        }
        const double renderMs = frame.ms(Phase::Render);
        at = std::max(end - std::llround((renderMs + frame.swapMs) * 1000), start);
        slice(RenderThread, "Swap", slice(RenderThread, "Render", at, renderMs, end), frame.swapMs,
              end);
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
