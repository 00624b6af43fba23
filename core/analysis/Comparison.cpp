#include "analysis/Comparison.h"

#include "analysis/ComparedRuns.h"
#include "analysis/ComparedZones.h"
#include "base/Text.h"

#include <ranges>
#include <set>

namespace sf {
namespace {

using Side = ComparedRuns::Runs;
using Change = Comparison::Change;

/// Changes that cost less than this share of a frame are not listed.
constexpr double kLeastListed = 0.002;

/// Between two runs along one route, what is in view differs by this share from timing alone.
constexpr double kViewNoise = 0.1;

/// Facts in which two recordings should agree for their times to be compared.
constexpr std::array<std::pair<const char*, const char*>, 18> kConditions{{
    {"game", "games"},
    {"tool", "logging tools"},
    {"cpu", "processors"},
    {"threads", "numbers of threads"},
    {"renderer", "renderers"},
    {"driver", "drivers"},
    {"size", "sizes"},
    {"render_mode", "render modes"},
    {"graphics", "graphics APIs"},
    {"quality", "quality settings"},
    {"frame_cap", "frame caps"},
    {"vsync", "vsync settings"},
    {"world", "worlds"},
    {"seed", "seeds"},
    {"route", "routes"},
    {"bots", "numbers of bots"},
    {"display_hz", "displays' rates"},
    {"memory_mib", "amounts of memory"},
}};

/// Options that change what a run costs. Older captures do not say whether they were given.
constexpr std::array<const char*, 2> kCostlyOptions{"without", "inject"};

std::vector<Comparison::Figure> figuresOf(const ComparedRuns& sides)
{
    std::vector<Comparison::Figure> figures;
    const auto add = [&](std::string key, std::string label, std::string_view column,
                         Statistic statistic = {}) {
        if (const auto difference = sides.differenceIn(column, statistic))
            figures.push_back({std::move(key), std::move(label),
                               std::clamp(columnNamed(column).decimals, 1, 2), *difference});
    };
    add("frame_ms", "Frame, mean ms", "frame_ms");
    add("frame_ms_slowest_1_percent", "Frame, slowest 1% ms", "frame_ms", kSlowestPercent);
    figures.push_back({"hitch_ms_per_s", "Hitches, ms a second", 1, sides.differenceInHitches()});
    add("frame_ms_p50", "Frame, median ms", "frame_ms", kMedian);
    add("frame_ms_p99", "Frame, p99 ms", "frame_ms", Statistic::percentile(99));
    for (const char* key : {"main_ms", "render_ms", "swap_ms", "driver_ms", "gpu_ms"})
        add(key, formatted("{}, mean ms", columnNamed(key).label), key);
    for (const char* key : {"draw_calls", "triangles", "things_in_view"})
        add(key, std::string(columnNamed(key).label), key);
    return figures;
}

/// The mean triangles in view of each region and prefab.
std::map<Subject, double> viewOf(Side side)
{
    std::map<Subject, double> triangles;
    double looks = 0;
    for (const Recording& run : side) {
        std::optional<Seconds> last;
        for (const TriangleSample& sight : run.sights) {
            looks += std::exchange(last, sight.time) != sight.time ? 1 : 0;
            triangles[run.header.subjects[sight.subject]] += sight.triangles;
        }
    }
    for (double& sum : triangles | std::views::values)
        sum /= looks;
    return triangles;
}

/// Shares the change in drawing time out by triangles. Returns the part that they account for.
double rankContents(const ComparedRuns& sides, const Difference& drawing,
                    std::vector<Change>& changes)
{
    const std::optional<Difference> triangles = sides.differenceIn("triangles");
    std::map<Subject, double> was = viewOf(sides.before);
    std::map<Subject, double> is = viewOf(sides.after);
    if (!triangles || triangles->before <= 0 || sides.before[0].sights.empty() ||
        sides.after[0].sights.empty())
        return 0;
    // Pixels cost too, so a triangle's price is what was measured, within reach of the average.
    const double average = std::max(drawing.before, 0.0) / triangles->before;
    const double price =
        std::clamp(triangles->certain() != 0 ? drawing.change() / triangles->change() : 0,
                   average / 4, average * 4);
    for (const Subject& subject : is | std::views::keys)
        was.try_emplace(subject);
    std::vector<Change> regions;
    double heaviestPrefab = 0;
    for (const auto& [subject, count] : was) {
        const double gain = is[subject] - count;
        if (std::abs(gain) < kViewNoise * count)
            continue;
        const Change change{Subject::kKindNames[std::to_underlying(subject.kind)], subject.name,
                            gain * price, std::abs(gain) * price,
                            formatted("{:.0f} to {:.0f} triangles in view", count, is[subject])};
        const bool prefab = subject.kind == Subject::Kind::Prefab;
        heaviestPrefab = std::max(heaviestPrefab, prefab ? change.weight : 0);
        (prefab ? changes : regions).push_back(change);
    }
    // A region whose change is mostly one prefab's comes after that prefab, which says more.
    for (Change& region : regions) {
        if (region.weight * 0.75 < heaviestPrefab)
            region.weight = std::min(region.weight, heaviestPrefab);
        changes.push_back(region);
    }
    return triangles->change() * price;
}

void rankDrawing(const ComparedRuns& sides, std::vector<Change>& changes)
{
    const std::optional<Difference> drawing =
        sides.differenceIn("gpu_ms").or_else([&] { return sides.differenceIn("swap_ms"); });
    if (!drawing)
        return;
    const std::string times = formatted("{:.2f} to {:.2f} ms", drawing->before, drawing->after);
    const std::optional<Difference> rung = sides.differenceIn("rung");
    if (rung && std::abs(rung->change()) >= 0.5) {
        // Another rung draws other triangles at another price, so they cannot be told from it.
        changes.push_back({"rung", formatted("{:.0f} to {:.0f}", rung->before, rung->after),
                           drawing->change(), std::abs(drawing->change()), "drawing: " + times});
        return;
    }
    const double explained = rankContents(sides, *drawing, changes);
    const Difference rest{drawing->before, drawing->after - explained, drawing->low - explained,
                          drawing->high - explained};
    changes.push_back({"gpu", "Drawing", rest.change(), std::abs(rest.certain()),
                       times + (explained != 0 ? ", less what the triangles explain" : "")});
}

std::vector<Change> rankChanges(const ComparedRuns& sides, double frameMs)
{
    std::vector<Change> changes;
    std::vector<const Column*> parts{&columnNamed("driver_ms")};
    for (const Phase phase : kPhases)
        parts.push_back(&columnOf(phase));
    for (const Column* column : parts) {
        if (const std::optional<Difference> time = sides.differenceIn(column->key)) {
            changes.push_back({"phase", std::string(column->label), time->change(),
                               std::abs(time->certain()),
                               formatted("{:.2f} to {:.2f} ms", time->before, time->after)});
        }
    }
    rankDrawing(sides, changes);
    std::erase_if(changes,
                  [&](const Change& change) { return change.weight <= kLeastListed * frameMs; });
    std::ranges::stable_sort(changes, std::greater(), &Change::weight);

    const ComparedZones zones(sides.before, sides.after);
    for (Change& change : changes) {
        const auto phase = std::ranges::find(kPhaseNames, change.name);
        if (change.kind == "phase" && phase != kPhaseNames.end())
            change.zone = zones.within(kPhases[phase - kPhaseNames.begin()], change.ms);
        else if (change.kind == "gpu")
            change.zone = zones.onTheGpu(change.ms);
        if (change.zone && change.zone->saysMore())
            change.detail += formatted("; {} from {:.2f} to {:.2f}", change.zone->name(),
                                       change.zone->beforeMs, change.zone->afterMs);
    }
    return changes;
}

/// What differs among the runs of one side would be taken for noise.
void warnWithin(Side side, std::string_view name, std::vector<std::string>& warnings)
{
    const auto check = [&](const char* key, std::string_view what) {
        std::set<std::string> values;
        for (const Recording& run : side)
            values.insert(run.header.fact(key));
        values.erase("");
        if (values.size() > 1)
            warnings.push_back(
                formatted("{}: the runs' {} differ: {}.", name, what, listed(values)));
    };
    check("build", "builds");
    for (const auto& [key, what] : kConditions)
        check(key, what);
    for (const char* option : kCostlyOptions)
        check(option, formatted("values of --{}", option));
    for (const Recording& run : side) {
        for (const std::string& remark : run.remarks) {
            std::string warning = formatted("{}: {}", name, remark);
            if (!std::ranges::contains(warnings, warning))
                warnings.push_back(std::move(warning));
        }
    }
}

std::vector<std::string> warningsOn(const ComparedRuns& sides)
{
    const RecordingHeader& before = sides.before[0].header;
    const RecordingHeader& after = sides.after[0].header;
    std::vector<std::string> warnings;
    for (const auto& [key, what] : kConditions) {
        const std::string first = before.fact(key);
        const std::string second = after.fact(key);
        if (!sameName(first, second) && !first.empty() && !second.empty())
            warnings.push_back(formatted("The {} differ: {}, then {}.", what, first, second));
    }
    for (const char* option : kCostlyOptions) {
        const std::string first = before.fact(option);
        const std::string second = after.fact(option);
        const auto given = [](const std::string& value) {
            return !value.empty() && value != "none";
        };
        if (first != second && (given(first) || given(second))) {
            warnings.push_back(formatted("The values of --{} differ: {}, then {}.", option,
                                         first.empty() ? "not recorded" : first,
                                         second.empty() ? "not recorded" : second));
        }
    }
    if (const auto hour = sides.differenceIn("hour", kMedian);
        hour && std::abs(hour->change()) > 1) {
        warnings.push_back(formatted("The hours of the day differ: about {:.0f}, then {:.0f}.",
                                     hour->before, hour->after));
    }
    warnWithin(sides.before, "Before", warnings);
    warnWithin(sides.after, "After", warnings);
    return warnings;
}

std::array<Histogram, 2> histogramsOf(Side before, Side after)
{
    std::array<std::vector<double>, 2> times;
    for (const auto& [index, side] : std::views::enumerate(std::array{before, after})) {
        for (const Recording& run : side)
            times[index].append_range(valuesOf(run.timeline(), columnNamed("frame_ms")));
    }
    const auto [from, to] = std::ranges::minmax(times | std::views::join);
    return {histogramOf(times[0], from, to), histogramOf(times[1], from, to)};
}

Comparison comparisonOf(const ComparedRuns& sides, double threshold)
{
    const auto framesIn = [](Side runs) { return summarise(runs[0].timeline())->frames; };
    const bool enough =
        sides.noise != NoiseSource::WithinRuns ||
        std::min(framesIn(sides.before), framesIn(sides.after)) >= Comparison::kFewestFrames;
    Comparison comparison{threshold,
                          {sides.before.size(), sides.after.size()},
                          sides.noise,
                          enough,
                          figuresOf(sides)};
    comparison.changes = rankChanges(sides, comparison.figures.front().difference.before);
    comparison.warnings = warningsOn(sides);
    comparison.frameTimes = histogramsOf(sides.before, sides.after);
    comparison.places = differencesByPlace(sides);
    comparison.route = differencesAlongRoute(sides);
    return comparison;
}

} // namespace

const Difference& Comparison::differenceIn(Measure measure) const
{
    return figures[std::to_underlying(measure)].difference;
}

double Comparison::toleranceOf(Measure measure) const
{
    // A few frames make the tail and the hitches, so they swing far more than the mean does.
    constexpr double kLeeway = 4;
    constexpr double kLeastTailMs = 2;
    constexpr double kLeastHitchMs = 100; // In each second, at a threshold of 1.
    const double share = threshold * differenceIn(measure).before;
    if (measure == Measure::Mean)
        return share;
    return std::max(kLeeway * share,
                    measure == Measure::Tail ? kLeastTailMs : kLeastHitchMs * threshold);
}

Comparison::Verdict Comparison::verdictOn(Measure measure) const
{
    const Difference& difference = differenceIn(measure);
    const double tolerance = toleranceOf(measure);
    if (!enoughFrames)
        return Verdict::Inconclusive;
    if (std::abs(difference.change()) <= tolerance)
        return Verdict::Same;
    if (difference.certain() != 0)
        return difference.change() > 0 ? Verdict::Slower : Verdict::Faster;
    // One stall of the machine makes one run's tail, so only what recurs is in doubt.
    const bool recurs = measure == Measure::Mean ||
                        difference.medianChange.value_or(difference.change()) > tolerance;
    return difference.change() > 0 && recurs ? Verdict::Inconclusive : Verdict::Same;
}

Comparison::Verdict Comparison::verdict() const
{
    for (const Verdict bad : {Verdict::Slower, Verdict::Inconclusive}) {
        if (std::ranges::any_of(kMeasures, [&](Measure one) { return verdictOn(one) == bad; }))
            return bad;
    }
    return verdictOn(Measure::Mean);
}

bool Comparison::settled() const
{
    // Twice the threshold is ruled out for the mean, and no measure is in doubt.
    const bool harmless = differenceIn(Measure::Mean).high < 2 * toleranceOf(Measure::Mean) &&
                          verdict() != Verdict::Inconclusive;
    return harmless || verdict() == Verdict::Slower;
}

Comparison compare(Side before, Side after, double threshold)
{
    return comparisonOf({before, after, false}, threshold);
}

Comparison comparePaired(Side before, Side after, double threshold)
{
    return comparisonOf({before, after, true}, threshold);
}

} // namespace sf
