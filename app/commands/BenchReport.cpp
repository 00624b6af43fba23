#include "commands/BenchReport.h"

#include "commands/Output.h"

#include <format>
#include <iostream>

namespace sf {
namespace {

struct Column {
    const char* key;
    std::string_view label;
    int decimals;
    std::optional<double> (*read)(const FrameRecord&);
};

using Value = std::optional<double>;
using Frame = const FrameRecord&;

constexpr std::array<Column, 8> kColumns{{
    {"frame_ms", "Frame, ms", 2, [](Frame frame) -> Value { return frame.frameMs; }},
    {"main_ms", "GUI thread, ms", 2, [](Frame frame) -> Value { return frame.mainMs; }},
    {"streaming_ms", "  of it streaming", 2,
     [](Frame frame) -> Value { return frame.ms(Phase::Streaming); }},
    {"render_ms", "Render thread, ms", 2,
     [](Frame frame) -> Value { return frame.ms(Phase::Render); }},
    {"gpu_ms", "GPU, ms", 2, [](Frame frame) -> Value { return frame.gpuMs; }},
    {"draw_calls", "Draw calls", 0, [](Frame frame) -> Value { return frame.drawCalls; }},
    {"triangles", "Triangles", 0, [](Frame frame) -> Value { return frame.triangles; }},
    {"things_in_view", "Things in view", 0,
     [](Frame frame) -> Value { return frame.thingsInView; }},
}};

void printSpread(const Column& column, const QJsonValue& spread)
{
    std::cout << std::format("{:<20}", column.label);
    for (const char* key : {"p50", "p99", "max"}) {
        std::cout << (spread.isNull()
                          ? std::format("{:>10}", "unknown")
                          : std::format("{:>10.{}f}", spread[key].toDouble(), column.decimals));
    }
    std::cout << '\n';
}

} // namespace

QJsonObject summariseFrames(std::span<const FrameRecord> frames)
{
    double totalMs = 0;
    for (const FrameRecord& frame : frames)
        totalMs += frame.frameMs;
    QJsonObject summary{{"frames", static_cast<qint64>(frames.size())},
                        {"seconds", rounded(totalMs / 1000)},
                        {"avg_fps", rounded(1000.0 * frames.size() / totalMs)}};
    for (const Column& column : kColumns) {
        std::vector<double> values;
        for (const FrameRecord& frame : frames) {
            if (const Value value = column.read(frame))
                values.push_back(*value);
        }
        // A few readings among many missing ones would describe only the odd frames.
        if (values.size() * 2 <= frames.size())
            values.clear();
        summary[column.key] = toJson(spreadOf(values));
    }
    return summary;
}

void printBenchReport(const QJsonObject& report)
{
    const auto text = [&](const char* key) { return report[key].toString().toStdString(); };
    const auto whole = [&](const char* key) { return report[key].toInteger(); };
    std::cout << std::format("{}, route {}, at {}\n", text("world"), text("route"), text("time"))
              << std::format("{}x{}, rung {} ({}), {} on {}\n\n", whole("width"), whole("height"),
                             whole("rung"), text("rung_name"), text("render_mode"),
                             text("renderer"))
              << std::format("{:<20}{:>10}{:>10}{:>10}\n", "", "median", "p99", "worst");
    for (const Column& column : kColumns)
        printSpread(column, report[column.key]);

    const double emptyMs = report["empty_frame_ms"].toDouble();
    std::cout << std::format("\n{} frames at {:.1f} fps. The median is {:.1f} times an empty "
                             "viewport's {:.2f} ms.\n",
                             whole("frames"), report["avg_fps"].toDouble(),
                             report["frame_ms"]["p50"].toDouble() / emptyMs, emptyMs)
              << std::format("New pipelines {}, new render targets {}, pop-ins {}.\n",
                             whole("new_pipelines"), whole("new_render_targets"), whole("pop_ins"))
              << std::format("First view after {} ms. Peak memory {:.0f} MiB.\n",
                             report["startup_ms"]["first_view"].toInteger(),
                             report["peak_rss_mb"].toDouble());
    if (whole("bots") > 0)
        std::cout << std::format("With {} bots, the median frame drew {} players.\n", whole("bots"),
                                 whole("players_drawn"));
}

} // namespace sf
