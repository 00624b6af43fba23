#include "analysis/Comparison.h"

#include <numeric>
#include <ranges>

namespace sf {
namespace {

using Side = std::span<const Recording>;
using Change = Comparison::Change;

/// Changes that cost less than this share of a frame are not listed.
constexpr double kLeastListed = 0.002;

/// Between two runs along one route, what is in view differs by this share from timing alone.
constexpr double kViewNoise = 0.1;

/// Facts in which two recordings should agree for their times to be compared.
constexpr std::array<std::pair<const char*, const char*>, 12> kConditions{{
    {"tool", "logging tools"},
    {"cpu", "processors"},
    {"threads", "numbers of threads"},
    {"renderer", "renderers"},
    {"driver", "drivers"},
    {"size", "sizes"},
    {"render_mode", "render modes"},
    {"quality", "quality settings"},
    {"frame_cap", "frame caps"},
    {"vsync", "vsync settings"},
    {"world", "worlds"},
    {"route", "routes"},
}};

std::optional<Difference> differenceOf(Side before, Side after, std::string_view key,
                                       Statistic statistic = {})
{
    const Column& column = columnNamed(key);
    std::array<std::vector<double>, 2> values;
    std::array<Run, 2> runs;
    for (const auto& [index, side] : std::views::enumerate(std::array{before, after})) {
        for (const Recording& run : side) {
            std::vector<double> read = valuesOf(run.timeline(), column);
            if (read.empty())
                return std::nullopt;
            if (side.size() == 1)
                values[index] = std::move(read);
            else
                values[index].push_back(statisticOf(read, statistic));
        }
        const std::vector<FrameRecord>& frames = side.front().frames;
        const double seconds = std::max((frames.back().time - frames.front().time).count(), 1.0);
        runs[index] = {values[index], static_cast<std::size_t>(frames.size() / seconds)};
    }
    return before.size() == 1 ? differenceByBlocks(runs[0], runs[1], statistic)
                              : differenceByPairs(values[0], values[1]);
}

std::vector<Comparison::Figure> figuresOf(Side before, Side after)
{
    std::vector<Comparison::Figure> figures;
    const auto add = [&](std::string key, std::string label, std::string_view column,
                         Statistic statistic = {}) {
        if (const auto difference = differenceOf(before, after, column, statistic)) {
            figures.push_back({std::move(key), std::move(label),
                               std::min(columnNamed(column).decimals, 2), *difference});
        }
    };
    add("frame_ms", "Frame, mean ms", "frame_ms");
    add("frame_ms_p50", "Frame, median ms", "frame_ms", 50);
    add("frame_ms_p99", "Frame, p99 ms", "frame_ms", 99);
    for (const char* key : {"main_ms", "render_ms", "swap_ms", "gpu_ms"})
        add(key, std::format("{}, mean ms", columnNamed(key).label), key);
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
        for (const Sight& sight : run.sights) {
            looks += std::exchange(last, sight.time) != sight.time ? 1 : 0;
            triangles[run.preface.subjects[sight.subject]] += sight.triangles;
        }
    }
    for (double& sum : triangles | std::views::values)
        sum /= looks;
    return triangles;
}

/// Shares the change in drawing time out by triangles. Returns the part that they account for.
double rankContents(Side before, Side after, const Difference& drawing,
                    std::vector<Change>& changes)
{
    const std::optional<Difference> triangles = differenceOf(before, after, "triangles");
    std::map<Subject, double> was = viewOf(before);
    std::map<Subject, double> is = viewOf(after);
    if (!triangles || triangles->before <= 0 || (before[0].sights.empty() && is.empty()))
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
                            std::format("{:.0f} to {:.0f} triangles in view", count, is[subject])};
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

void rankDrawing(Side before, Side after, std::vector<Change>& changes)
{
    const std::optional<Difference> drawing = differenceOf(before, after, "gpu_ms").or_else([&] {
        return differenceOf(before, after, "swap_ms");
    });
    if (!drawing)
        return;
    const std::string times = std::format("{:.2f} to {:.2f} ms", drawing->before, drawing->after);
    const std::optional<Difference> rung = differenceOf(before, after, "rung");
    if (rung && std::abs(rung->change()) >= 0.5) {
        // Another rung draws other triangles at another price, so they cannot be told from it.
        changes.push_back({"rung", std::format("{:.0f} to {:.0f}", rung->before, rung->after),
                           drawing->change(), std::abs(drawing->change()), "drawing: " + times});
        return;
    }
    const double explained = rankContents(before, after, *drawing, changes);
    const Difference rest{drawing->before, drawing->after - explained, drawing->low - explained,
                          drawing->high - explained};
    changes.push_back({"gpu", "Drawing", rest.change(), std::abs(rest.certain()),
                       times + (explained != 0 ? ", less what the triangles explain" : "")});
}

std::vector<Change> rankChanges(Side before, Side after, double frameMs)
{
    std::vector<Change> changes;
    for (const Phase phase : kPhases) {
        const Column& column = columnOf(phase);
        if (const std::optional<Difference> time = differenceOf(before, after, column.key)) {
            changes.push_back({"phase", std::string(column.label), time->change(),
                               std::abs(time->certain()),
                               std::format("{:.2f} to {:.2f} ms", time->before, time->after)});
        }
    }
    rankDrawing(before, after, changes);
    std::erase_if(changes,
                  [&](const Change& change) { return change.weight <= kLeastListed * frameMs; });
    std::ranges::stable_sort(changes, std::greater(), &Change::weight);
    return changes;
}

std::vector<std::string> warningsOn(const Preface& before, const Preface& after)
{
    std::vector<std::string> warnings;
    for (const auto& [key, what] : kConditions) {
        const std::string first = before.fact(key);
        const std::string second = after.fact(key);
        if (first != second && !first.empty() && !second.empty())
            warnings.push_back(std::format("The {} differ: {}, then {}.", what, first, second));
    }
    return warnings;
}

std::array<Histogram, 2> histogramsOf(Side before, Side after)
{
    std::array<std::vector<double>, 2> times;
    for (const auto& [index, side] : std::views::enumerate(std::array{before, after})) {
        for (const Recording& run : side) {
            std::ranges::copy(valuesOf(run.timeline(), columnNamed("frame_ms")),
                              std::back_inserter(times[index]));
        }
    }
    const auto first = bulkOf(times[0]);
    const auto second = bulkOf(times[1]);
    const double from = std::min(first.first, second.first);
    const double to = std::max(first.second, second.second);
    return {histogramOf(times[0], from, to), histogramOf(times[1], from, to)};
}

} // namespace

Comparison::Verdict Comparison::verdict() const
{
    const Difference& frame = figures.front().difference;
    if (frame.certain() == 0 || std::abs(frame.change()) <= threshold * frame.before)
        return Verdict::Same;
    return frame.change() > 0 ? Verdict::Slower : Verdict::Faster;
}

bool Comparison::settled() const
{
    const Difference& frame = figures.front().difference;
    // Twice the threshold is ruled out, and the estimate is under it.
    const bool harmless =
        frame.high < 2 * threshold * frame.before && frame.change() < threshold * frame.before;
    return harmless || verdict() == Verdict::Slower;
}

Comparison compare(Side before, Side after, double threshold)
{
    Comparison comparison{threshold, before.size(), figuresOf(before, after)};
    comparison.changes = rankChanges(before, after, comparison.figures.front().difference.before);
    comparison.warnings = warningsOn(before.front().preface, after.front().preface);
    comparison.frameTimes = histogramsOf(before, after);
    return comparison;
}

} // namespace sf
