#include "qa/panels/FrameFigures.h"

#include "perf/FrameParts.h"
#include "text/Format.h"
#include "widgets/Theme.h"

namespace sf {
namespace {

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
    if (count == 0 || !stretch.header->has(column.key))
        return std::nullopt;
    return sum / count;
}

} // namespace

QString verdictOn(const Timeline& stretch, const Governor& governor)
{
    FrameMeans means;
    for (const FrameRecord& frame : stretch.frames) {
        if (frame.judged())
            means.add(frame);
    }
    if (means.frames() == 0)
        return tr("loading or paused");
    const bool cpu = means.limit() == Half::Cpu;
    const bool halves = stretch.header->has("main_ms");
    if (means.frameMs() <= governor.targetMs() * governor.rules().slowAbove) {
        if (means.frameMs() > governor.targetMs() * governor.rules().healthyBelow)
            return tr("a little over budget");
        if (!means.gpuMs() || !halves)
            return means.frameMs() > governor.targetMs() ? tr("about on budget")
                                                         : tr("within budget");
        return cpu ? tr("within budget, and the CPU is the busier half")
                   : tr("within budget, and the GPU is the busier half");
    }
    if (!halves)
        return tr("over budget");
    if (means.cpuMs() < means.frameMs() / 2 && means.awayMs() > means.frameMs() / 2)
        return tr("the system is not letting the program run");
    if (means.heldBack(governor.targetMs()))
        return tr("neither half limits the frame, since both are waiting");
    if (cpu)
        return tr("the CPU limits the frame");
    return means.gpuMs() ? tr("the GPU limits the frame")
                         : tr("drawing limits the frame, since the CPU is waiting");
}

TableRows totalsOf(const Timeline& stretch, float budgetMs)
{
    FrameMeans means;
    for (const FrameRecord& frame : stretch.frames)
        means.add(frame);
    const auto count = [&](std::string_view key) {
        const std::optional<float> mean = meanOf(stretch, columnNamed(key));
        return mean ? formatCount(qRound64(*mean)) : formatMs({});
    };
    const bool halves = stretch.header->has("main_ms");
    const Theme& colours = theme();
    const auto row = TableModel::figure;
    return {row({tr("Frame"), colours.frame}, {formatMs(means.frameMs())},
                tr("The time from one frame reaching the screen to the next")),
            row({tr("CPU"), colours.cpu}, {halves ? formatMs(means.cpuMs()) : formatMs({})},
                tr("The sum of the phases, plus the CPU time of a graphics card's driver")),
            row({tr("GPU"), colours.gpu}, {formatMs(means.gpuMs())},
                tr("The driver's timer. Unknown when it is missing, and on a software renderer")),
            row({tr("Budget"), colours.budget}, {formatMs(budgetMs)},
                tr("One frame at the governor's target rate: the dashed line")),
            row({tr("Worst")}, {formatMs(means.worstMs())}, tr("The longest of these frames")),
            row({tr("Input delay")}, {formatMs(meanOf(stretch, columnNamed("input_ms")))},
                tr("From a key or a drag to the frame that shows it. Unknown without input")),
            row({tr("Draw calls")}, {count("draw_calls")}, tr("Over all passes, without the HUD")),
            row({tr("Triangles")}, {count("triangles")},
                tr("Over all passes, with instances multiplied")),
            row({tr("Things")}, {count("things_in_view")},
                tr("Pieces and scattered items in view, without grass and flowers")),
            row({tr("Awake")}, {count("awake")}, tr("Entities whose cells are in range")),
            row({tr("Animated")}, {count("animated")},
                tr("Entities in view whose pose changes with time")),
            row({tr("Rung")}, {count("rung")}, tr("The step of the quality ladder; 0 is High"))};
}

Graph::Contents stackOfParts()
{
    const auto read = [](const FrameRecord& frame) {
        const FrameParts parts = FrameParts::of(frame);
        Graph::Values values;
        std::ranges::copy(parts.phaseMs, values.begin());
        values[kPhaseCount] = parts.swapMs;
        values[kPhaseCount + 1] = parts.waitingMs;
        return values;
    };
    const auto colourOf = [](std::size_t part) {
        return part < kPhaseCount    ? theme().phases[part]
               : part == kPhaseCount ? theme().swap
                                     : theme().road;
    };
    return {tr("Frame, ms, by its parts"), Graph::Style::Areas, read, colourOf};
}

TableRows partsOf(const Timeline& stretch)
{
    const std::array<QString, kPhaseCount> tips{
        tr("Reading the room's messages, and reporting to it"),
        tr("The 60 Hz steps that move the player and the vehicles"),
        tr("Simulating the rigid bodies near the player"),
        tr("Placing the camera, and keeping it out of walls"),
        tr("Choosing what to build and drop, and taking finished builds"),
        tr("Ranking the lamps for the eight slots"),
        tr("Choosing whose names to show, with a ray to each"),
        tr("Waking entities, and placing and posing those in view"),
        tr("Culling, and choosing detail levels, for each pass"),
        tr("Applying the draw lists to Qt's scene"),
        tr("The rest of the GUI thread: panels, HUD and input"),
        tr("Qt's sync, preparation and command recording, without the driver's own work")};
    float waitingMs = 0;
    float overlapMs = 0;
    for (const FrameRecord& frame : stretch.frames) {
        const FrameParts parts = FrameParts::of(frame);
        waitingMs += parts.waitingMs / stretch.frames.size();
        overlapMs += parts.overlapMs / stretch.frames.size();
    }
    const bool ours = stretch.header->has("render_ms");
    TableRows rows{TableModel::figure(
                       {ours ? tr("Waiting") : tr("Not known"), theme().road},
                       {formatMs(waitingMs)},
                       tr("The rest of the frame: waiting for a frame cap, a timer or the system")),
                   TableModel::figure({tr("Swap"), theme().swap},
                                      {formatMs(meanOf(stretch, columnNamed("swap_ms")))},
                                      tr("From the end of Render until it was shown: the driver, "
                                         "and waiting for the GPU and the display"))};
    for (const auto [phase, tip, colour] :
         std::views::zip(kPhases, tips, theme().phases) | std::views::reverse) {
        const Column& column = columnOf(phase);
        rows.push_back(TableModel::figure({QString::fromUtf8(column.label), colour},
                                          {formatMs(meanOf(stretch, column))}, tip));
    }
    rows.insert(rows.begin() + 2,
                TableModel::figure({tr("Overlap")},
                                   {(overlapMs >= 0.005F ? "−" : "") + formatMs(overlapMs)},
                                   tr("What of the phases ran while the frame before was drawn, "
                                      "and so is no part of this one's time")));
    return rows;
}

TableRows statisticsOf(const Summary& summary)
{
    const auto rate = [](double fps) { return tr("%1 fps").arg(fps, 0, 'f', 1); };
    const QString byCpu =
        summary.cpuShare ? QString("%1%").arg(qRound(*summary.cpuShare * 100)) : formatMs({});
    const auto row = TableModel::figure;
    return {row({tr("Frames")}, {formatCount(static_cast<qint64>(summary.frames))},
                tr("The frames that these figures are of")),
            row({tr("Left out")}, {formatCount(static_cast<qint64>(summary.leftOut))},
                tr("Frames behind the loading screen, or while the game was paused")),
            row({tr("Average")}, {rate(summary.averageFps)}, tr("Frames over their total time")),
            row({tr("1% low")}, {rate(summary.lowFps)}, tr("The rate of the slowest 1% of frames")),
            row({tr("Median")}, {formatMs(summary.frameMs.p50)},
                tr("Half of the frames took at most this long")),
            row({tr("p90")}, {formatMs(summary.p90Ms)},
                tr("Nine frames in ten took at most this long")),
            row({tr("p99")}, {formatMs(summary.frameMs.p99)},
                tr("99 frames in 100 took at most this long")),
            row({tr("Worst")}, {formatMs(summary.frameMs.max)}, tr("The longest frame")),
            row({tr("CPU-limited")}, {byCpu},
                tr("The share of frames in which the CPU was the busier half"))};
}

} // namespace sf
