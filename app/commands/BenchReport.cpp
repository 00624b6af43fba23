#include "commands/BenchReport.h"

#include "analysis/Summary.h"
#include "commands/Output.h"

#include <iostream>

namespace sf {
namespace {

struct ReportLine {
    const char* key;
    std::string_view label;
};

constexpr std::array<ReportLine, 8> kLines{{
    {"frame_ms", "Frame, ms"},
    {"main_ms", "GUI thread, ms"},
    {"streaming_ms", "  of it streaming"},
    {"render_ms", "Render thread, ms"},
    {"gpu_ms", "GPU, ms"},
    {"draw_calls", "Draw calls"},
    {"triangles", "Triangles"},
    {"things_in_view", "Things in view"},
}};

void printSpread(const ReportLine& line, const QJsonValue& spread)
{
    std::cout << formatted("{:<20}", line.label);
    for (const char* key : {"p50", "p99", "max"}) {
        std::cout << (spread.isNull() ? formatted("{:>10}", "unknown")
                                      : formatted("{:>10.{}f}", spread[key].toDouble(),
                                                  std::min(columnNamed(line.key).decimals, 2)));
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
    const RecordingHeader header;
    const Timeline timeline{&header, {frames, {}}};
    for (const ReportLine& line : kLines)
        summary[line.key] = toJson(percentilesOf(valuesOf(timeline, columnNamed(line.key))));
    return summary;
}

void printBenchReport(const QJsonObject& report)
{
    const auto text = [&](const char* key) { return report[key].toString().toStdString(); };
    const auto whole = [&](const char* key) { return report[key].toInteger(); };
    std::cout << formatted("{}, route {}, at {}\n", text("world"), text("route"), text("time"))
              << formatted("{}x{}, rung {} ({}), {} on {}\n\n", whole("width"), whole("height"),
                           whole("rung"), text("rung_name"), text("render_mode"), text("renderer"))
              << formatted("{:<20}{:>10}{:>10}{:>10}\n", "", "median", "p99", "worst");
    for (const ReportLine& line : kLines)
        printSpread(line, report[line.key]);

    const double emptyMs = report["empty_frame_ms"].toDouble();
    std::cout << formatted("\n{} frames at {:.1f} fps. The median is {:.1f} times an empty "
                           "viewport's {:.2f} ms.\n",
                           whole("frames"), report["avg_fps"].toDouble(),
                           report["frame_ms"]["p50"].toDouble() / emptyMs, emptyMs)
              << formatted("New pipelines {}, new render targets {}, pop-ins {}.\n",
                           whole("new_pipelines"), whole("new_render_targets"), whole("pop_ins"))
              << formatted("First view after {} ms. Peak memory {:.0f} MiB.\n",
                           report["startup_ms"]["first_view"].toInteger(),
                           report["peak_rss_mb"].toDouble());
    if (whole("bots") > 0)
        std::cout << formatted("With {} bots, the median frame drew {} players.\n", whole("bots"),
                               whole("players_drawn"));
}

} // namespace sf
