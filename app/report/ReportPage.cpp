#include "pilots/ReplayPilot.h"
#include "report/Report.h"

namespace sf {
namespace {

using Mark = Plot::Mark;

/// Longer lists are cut to their worst rows. The JSON has them all.
constexpr std::size_t kMostRows = 20;

void addFrameRate(Page& page, const Report& report)
{
    const Summary& summary = report.summary;
    page.head("Frame rate");
    page.say(formatted(
        "{:.1f} fps on average, over {} {} in {:.1f} s.{}", summary.averageFps, summary.frames,
        report.timeline.header->sampledEvery() ? "samples" : "frames", summary.length.count(),
        summary.leftOut == 0 ? ""
                             : formatted(" Left out: {} of loading or pause.", summary.leftOut)));
    page.say(formatted("1% low: {:.1f} fps (1000 ÷ the mean time of the slowest 1% of frames).",
                       summary.lowFps));
    page.say(formatted("Percentiles: p50 {:.2f}, p90 {:.2f}, p95 {:.2f}, p99 {:.2f} ms.",
                       summary.frameMs.p50, summary.p90Ms, summary.p95Ms, summary.frameMs.p99));
    if (summary.cpuShare) {
        const bool timed = report.predictors.gpuTimed;
        const double waited = 100 * (1 - *summary.cpuShare - *summary.gpuShare);
        page.say(formatted(
            "The CPU limited {:.0f}% of the frames, and the GPU {:.0f}%.{}{}",
            100 * *summary.cpuShare, 100 * *summary.gpuShare,
            waited >= 0.5 ? formatted(" In {:.0f}% both had time to spare, and waited.", waited)
                          : "",
            timed ? "" : " With no GPU timer, the swap counts as the GPU's."));
    }
    page.add(timesOf(report.timeline, report.hitches));
    Plot distribution = distributionOf(report.timeline);
    distribution.wide = true;
    page.add(distribution);

    page.head("Figures");
    Page::Table table{"lrrr", {"", "Median", "p99", "Most"}};
    for (const auto& [column, spread] : report.spreads) {
        if (!spread)
            continue;
        const auto figure = [&](double value) {
            return formatted("{:.{}f}", value, std::min(column->decimals, 2));
        };

        table.rows.push_back(
            {titleOf(*column), figure(spread->p50), figure(spread->p99), figure(spread->max)});
    }
    page.add(table);
}

void addHitches(Page& page, const Report& report)
{
    const RecordingHeader& header = *report.timeline.header;
    page.head(formatted("Hitches: {}", report.hitches.size()));
    if (report.hitches.empty())
        return page.say("No frame stood out from its neighbours.");
    std::vector<Hitch> worst(std::min(report.hitches.size(), kMostRows));
    const auto length = [](const Hitch& hitch) { return hitch.frame.frameMs; };
    std::ranges::partial_sort_copy(report.hitches, worst, std::greater(), length, length);
    Page::Table table{
        "rrrlll",
        {"Time", "Frame, ms", "Usual", header.places.empty() ? "" : "Near", "Cause", "Evidence"}};
    for (const Hitch& hitch : worst) {
        table.rows.push_back(
            {formatMoment(hitch.frame.time), formatted("{:.1f}", hitch.frame.frameMs),
             formatted("{:.1f}", hitch.usualMs),
             header.placeNear(flat(hitch.frame.standpoint.feet())), hitch.title, hitch.evidence});
    }
    page.add(table);
    if (report.hitches.size() > worst.size())
        page.say(formatted("These are the {} longest.", worst.size()));
    if (header.located())
        page.say("To stand at the longest: steadyframe " + optionsFor(worst[0].frame.standpoint));
}

void addZones(Page& page, const Report& report)
{
    if (!report.stalls.empty()) {
        page.head(formatted("Stalls of other threads: {}", report.stalls.size()));
        Page::Table table{"rrll", {"Time", "Stall, ms", "Cause", "Evidence"}};
        for (const Hitch& stall : report.stalls | std::views::take(kMostRows))
            table.rows.push_back({formatMoment(stall.frame.time), formatted("{:.1f}", stall.ms()),
                                  stall.title, stall.evidence});
        page.add(table);
    }
    if (report.zones.frames() > 0) {
        page.head("Zones of a mean frame, by self time");
        page.add(tableOf(report.zones));
    }
}

void addMarkers(Page& page, const Timeline& timeline)
{
    if (timeline.markers.empty())
        return;
    page.head("Markers");
    for (const Marker& marker : timeline.markers) {
        const Standpoint& where = timeline.frames[timeline.frameAt(marker.time)].standpoint;
        page.say(
            formatted("{}  {}  ({})", formatMoment(marker.time), marker.note, optionsFor(where)));
        if (!marker.picture.empty())
            page.add(Page::Picture{marker.picture, marker.note});
    }
}

void addMap(Page& page, const Report& report)
{
    if (report.map.cells.empty())
        return;
    page.head("Where it was slow");
    if (const FrameTimeMap::Area& only = report.map.cells.front(); report.map.cells.size() == 1)
        return page.say(
            formatted("All of it was at {:.0f}, {:.0f}.", only.centre.x, only.centre.y));
    Plot::Series cells{Mark::Cells, &Theme::frame, "ms", {}, report.map.cellSize};
    for (const FrameTimeMap::Area& cell : report.map.cells)
        cells.points.push_back({cell.centre.x, cell.centre.y, cell.meanMs});
    Plot::Series names{Mark::Names, &Theme::text};
    for (const RecordingHeader::Spot& place : report.timeline.header->places)
        names.points.push_back({place.at.x, place.at.y, 0, place.name});
    page.add(Plot{.title = "Mean frame, by metres south",
                  .across = "Metres east",
                  .series = {cells, names},
                  .map = true,
                  .wide = true});
    Page::Table table{"lrrr", {"Near", "Frames", "Mean, ms", "Worst, ms"}};
    for (const FrameTimeMap::Area& area : report.map.places | std::views::take(kMostRows)) {
        table.rows.push_back({area.place, std::to_string(area.frames),
                              formatted("{:.2f}", area.meanMs), formatted("{:.1f}", area.worstMs)});
    }
    if (!table.rows.empty())
        page.add(table);
}

std::string findingOn(const Predictor& predictor)
{
    if (!predictor.correlation.found())
        return "no finding";
    // In units of such a size that the figure has digits to read.
    const double decade = std::floor(std::log10(std::abs(predictor.msPerUnit)));
    const double units = std::pow(10.0, std::clamp(-1 - decade, 0.0, 9.0));
    std::string finding = formatted("{:+.2f} ms per {:.0f}", predictor.msPerUnit * units, units);
    if (!predictor.inseparableFrom.empty())
        finding += "; inseparable from " + listed(predictor.inseparableFrom, &Column::label);
    return finding;
}

Plot scatterOf(const Predictor& predictor, std::string_view half)
{
    const bool cpu = predictor.half == Half::Cpu;
    const Correlation& correlation = predictor.correlation;
    Plot::Series dots{Mark::Dots, cpu ? &Theme::cpu : &Theme::gpu, {}, {}, 0, 0.45F};
    for (const Vec2 point : predictor.sample)
        dots.points.push_back({point.x, point.y});
    Plot::Series fit{Mark::Line, &Theme::text};
    const auto [least, most] = std::ranges::minmax(predictor.sample, {}, &Vec2::x);
    for (const double x : {least.x, most.x}) {
        if (correlation.found())
            fit.points.push_back(
                {x, predictor.mean.y + (x - predictor.mean.x) * predictor.msPerUnit});
    }
    return {formatted("{}, ms: {}", half,
                      correlation.found() ? formatted("r = {:.2f}", correlation.r) : "no finding"),
            std::string(predictor.counter->label),
            {dots, fit}};
}

void addPredictors(Page& page, const Predictors& predictors)
{
    if (predictors.all.empty() && !predictors.drawCallsPerThing)
        return;
    page.head("What predicts each half");
    Page::Table table{"llrrl", {"Half", "Predictor", "r", "Noise", "Finding"}};
    std::vector<Plot> plots;
    for (const Predictor& predictor : predictors.all) {
        const char* half = predictor.half == Half::Cpu ? "CPU"
                           : predictors.gpuTimed       ? "GPU"
                                                       : "Swap";
        table.rows.push_back({half, std::string(predictor.counter->label),
                              formatted("{:.2f}", predictor.correlation.r),
                              formatted("{:.2f}", predictor.correlation.noise()),
                              findingOn(predictor)});
        plots.push_back(scatterOf(predictor, half));
    }
    if (!table.rows.empty()) {
        page.add(table);
        page.say("Noise is 2/√n, where n allows for neighbouring frames being alike.");
    }
    if (!predictors.gpuTimed)
        page.say("There is no GPU timer, so the time in the swap stands for that half.");
    if (!predictors.constant.empty())
        page.say("These never changed: " + listed(predictors.constant, &Column::label) + ".");
    if (predictors.drawCallsPerThing)
        page.say(formatted("Draw calls per visible thing: {:.3f}.", *predictors.drawCallsPerThing));
    std::ranges::move(plots, std::back_inserter(page.blocks));
}

void addProcesses(Page& page, std::span<const Recording::Process> processes)
{
    if (processes.size() < 2)
        return;
    page.head("Processes in the log");
    Page::Table table{"lrll", {"Process", "Frames", "--process", ""}};
    for (const Recording::Process& process : processes) {
        table.rows.push_back({process.name, std::to_string(process.frames), process.selector,
                              process.taken ? "this report" : ""});
    }
    page.add(table);
}

} // namespace

Page pageOf(const Report& report, std::string title)
{
    Page page{std::move(title)};
    for (const std::string& remark : report.remarks)
        page.warn(remark);
    addFrameRate(page, report);
    addHitches(page, report);
    addZones(page, report);
    addMarkers(page, report.timeline);
    addMap(page, report);
    addPredictors(page, report.predictors);
    addProcesses(page, report.processes);
    page.head("Recorded with");
    Page::Table facts{"ll"};
    for (const auto& [key, value] : report.timeline.header->facts)
        facts.rows.push_back({key, value});
    page.add(facts);
    return page;
}

Plot timesOf(const Timeline& timeline, std::span<const Hitch> hitches)
{
    constexpr std::size_t kMostPoints = 900;
    const SplitSpan<FrameRecord>& frames = timeline.frames;
    Plot::Series line{Mark::Line, &Theme::cpu};
    const std::size_t stride = frames.size() / kMostPoints + 1;
    for (std::size_t first = 0; first < frames.size(); first += stride) {
        const FrameRecord* worst = nullptr;
        for (const FrameRecord& frame : frames.slice(first, first + stride)) {
            if (frame.judged() && (!worst || frame.frameMs > worst->frameMs))
                worst = &frame;
        }
        if (worst)
            line.points.push_back({worst->time.count(), worst->frameMs});
    }
    Plot::Series dots{Mark::Dots, &Theme::budget, "hitch"};
    for (const Hitch& hitch : hitches | std::views::stride(hitches.size() / kMostPoints + 1))
        dots.points.push_back({hitch.frame.time.count(), hitch.frame.frameMs});
    return {.title = "Frame, ms", .across = "Time, s", .series = {line, dots}, .wide = true};
}

std::string optionsFor(const Standpoint& where)
{
    const std::optional<VehicleKind> aboard = placeOf(where).by;
    const Content& standard = *Content::standard();
    const std::string by =
        aboard && standard.has(*aboard) ? standard[*aboard].name : std::to_string(where.vehicle);
    return formatted("--at={:.1f},{:.1f},{:.1f} --look={:.0f},{:.0f},{:.0f} --time {}{}{}", where.x,
                     where.y, where.z, where.turn, where.pitch, where.distance,
                     formatHour(where.hourOfDay()), aboard ? " --by " : "", aboard ? by : "");
}

Page::Table tableOf(const ZoneProfile& zones, const ZoneProfile& usual)
{
    const bool beside = usual.frames() > 0;
    Page::Table table{
        "rrrlll", {"Self, ms", beside ? "Usual" : "", "Total, ms", "Thread", "Zone", "Subject"}};
    for (const ZoneProfile::Key& key : zones.bySelfTime(Report::kMostZones)) {
        table.rows.push_back({formatted("{:.3f}", zones[key].selfMs),
                              beside ? formatted("{:.3f}", usual[key].selfMs) : "",
                              formatted("{:.3f}", zones[key].totalMs),
                              std::string(kZoneThreadNames[std::to_underlying(key.first.thread)]),
                              key.first.name(), key.second});
    }
    return table;
}

Plot::Series barsOf(const Histogram& histogram, QColor Theme::* colour)
{
    Plot::Series bars{Mark::Bars, colour, {}, {}, histogram.binWidth};
    for (const auto& [bin, share] : std::views::enumerate(histogram.shares))
        bars.points.push_back({histogram.startOf(bin), share});
    return bars;
}

Plot distributionOf(const Timeline& timeline)
{
    const std::vector<double> times = valuesOf(timeline, columnNamed("frame_ms"));
    const auto [from, to] = std::ranges::minmax(times);
    const Histogram histogram = histogramOf(times, from, to);
    return {.title = "Share of frames, %",
            .across = "Frame, ms",
            .series = {barsOf(histogram, &Theme::cpu)},
            .logarithmic = histogram.logarithmic};
}

std::string formatInstant(Seconds time)
{
    const auto ms = static_cast<qint64>(std::max(time.count(), 0.0) * 1000);
    return formatted("{}:{:02}.{:03}", ms / 60'000, ms / 1000 % 60, ms % 1000);
}

std::string formatMoment(Seconds time)
{
    const auto tenths = static_cast<qint64>(std::round(std::max(time.count(), 0.0) * 10));
    return formatted("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

} // namespace sf
