#include "panels/FrameFigures.h"

#include "panels/Format.h"
#include "panels/Theme.h"

namespace sf {
namespace {

FrameMeans meansOf(const Timeline& stretch)
{
    FrameMeans means;
    for (const FrameRecord& frame : stretch.frames)
        means.add(frame);
    return means;
}

std::optional<float> meanOf(const Timeline& stretch, const Column& column)
{
    double sum = 0;
    int count = 0;
    for (const FrameRecord& frame : stretch.frames) {
        if (const Column::Value value = column.read(frame)) {
            sum += *value;
            ++count;
        }
    }
    if (count == 0 || !stretch.preface->has(column.key))
        return std::nullopt;
    return sum / count;
}

} // namespace

QString verdictOn(const Timeline& stretch, const Governor& governor)
{
    if (!stretch.frames.back().judged())
        return QObject::tr("loading, warming up or paused");
    const FrameMeans means = meansOf(stretch);
    const bool cpu = means.limit() == Half::Cpu;
    const bool halves = stretch.preface->has("main_ms");
    if (means.frameMs() <= governor.targetMs() * governor.rules().slowAbove) {
        if (!means.gpuMs() || !halves)
            return QObject::tr("within budget");
        return cpu ? QObject::tr("within budget, and the CPU is the busier half")
                   : QObject::tr("within budget, and the GPU is the busier half");
    }
    if (!halves)
        return QObject::tr("over budget");
    if (cpu)
        return QObject::tr("the CPU limits the frame");
    return means.gpuMs() ? QObject::tr("the GPU limits the frame")
                         : QObject::tr("drawing limits the frame, since the CPU is waiting");
}

TableRows totalsOf(const Timeline& stretch, float budgetMs)
{
    const FrameMeans means = meansOf(stretch);
    const auto count = [&](std::string_view key) {
        const std::optional<float> mean = meanOf(stretch, columnNamed(key));
        return mean ? formatCount(qRound64(*mean)) : formatMs({});
    };
    const bool halves = stretch.preface->has("main_ms");
    const Theme& colours = theme();
    return {
        {{{QObject::tr("Frame"), colours.frame}, {formatMs(means.frameMs())}}},
        {{{QObject::tr("CPU"), colours.cpu}, {halves ? formatMs(means.cpuMs()) : formatMs({})}}},
        {{{QObject::tr("GPU"), colours.gpu}, {formatMs(means.gpuMs())}}},
        {{{QObject::tr("Budget"), colours.budget}, {formatMs(budgetMs)}}},
        {{{QObject::tr("Worst")}, {formatMs(means.worstMs())}}},
        {{{QObject::tr("Input delay")}, {formatMs(meanOf(stretch, columnNamed("input_ms")))}}},
        {{{QObject::tr("Draw calls")}, {count("draw_calls")}}},
        {{{QObject::tr("Triangles")}, {count("triangles")}}},
        {{{QObject::tr("Things")}, {count("things_in_view")}}},
        {{{QObject::tr("Rung")}, {count("rung")}}}};
}

TableRows phasesOf(const Timeline& stretch)
{
    TableRows rows;
    for (const Phase phase : kPhases) {
        const Column& column = columnOf(phase);
        rows.push_back(
            {{{QString::fromUtf8(column.label), theme().phases[std::to_underlying(phase)]},
              {formatMs(meanOf(stretch, column))}}});
    }
    return rows;
}

TableRows statisticsOf(const Summary& summary)
{
    const auto rate = [](double fps) { return QObject::tr("%1 fps").arg(fps, 0, 'f', 1); };
    const QString byCpu =
        summary.cpuShare ? QString("%1%").arg(qRound(*summary.cpuShare * 100)) : formatMs({});
    return {{{{QObject::tr("Frames")}, {formatCount(static_cast<qint64>(summary.frames))}}},
            {{{QObject::tr("Left out")}, {formatCount(static_cast<qint64>(summary.leftOut))}}},
            {{{QObject::tr("Average")}, {rate(summary.averageFps)}}},
            {{{QObject::tr("1% low")}, {rate(summary.lowFps)}}},
            {{{QObject::tr("Median")}, {formatMs(summary.frameMs.p50)}}},
            {{{QObject::tr("p90")}, {formatMs(summary.p90Ms)}}},
            {{{QObject::tr("p99")}, {formatMs(summary.frameMs.p99)}}},
            {{{QObject::tr("Worst")}, {formatMs(summary.frameMs.max)}}},
            {{{QObject::tr("CPU-limited")}, {byCpu}}}};
}

} // namespace sf
