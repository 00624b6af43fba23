#include "report/ComparisonPage.h"

#include "base/Text.h"
#include "report/Report.h"

namespace sf {
namespace {

using Measure = Comparison::Measure;
using Verdict = Comparison::Verdict;

constexpr std::size_t kMostChanges = 12;
constexpr std::size_t kMostPlaces = 20;
constexpr std::size_t kMostStretches = 5;

int confidenceOf(const Comparison& comparison)
{
    return comparison.noise == NoiseSource::BetweenPairs ? 99 : 95;
}

/// `titles` are of the columns before those of the difference.
Page::Table differenceTable(const Comparison& comparison, std::vector<std::string> titles)
{
    Page::Table table{std::string(titles.size(), 'l') + "rrrr", std::move(titles)};
    table.titles.insert(table.titles.end(), {"Before", "After", "Change", ""});
    if (comparison.noiseKnown()) {
        table.alignment += "rl";
        table.titles.insert(table.titles.end(),
                            {formatted("{}% interval", confidenceOf(comparison)), ""});
    }
    return table;
}

void addDifference(Page::Table& table, std::vector<std::string> row, const Difference& difference,
                   int decimals = 2)
{
    const auto plain = [&](double value) { return formatted("{:.{}f}", value, decimals); };
    const auto withSign = [&](double value) { return formatted("{:+.{}f}", value, decimals); };
    const double change = difference.change();
    row.insert(
        row.end(),
        {plain(difference.before), plain(difference.after), withSign(change),
         difference.before > 0 ? formatted("{:+.1f}%", 100 * change / difference.before) : "",
         withSign(difference.low) + " to " + withSign(difference.high),
         difference.certain() == 0 ? "within noise" : ""});
    row.resize(table.alignment.size());
    table.rows.push_back(std::move(row));
}

Page::Table figuresOf(const Comparison& comparison)
{
    Page::Table table = differenceTable(comparison, {""});
    if (!comparison.noiseKnown()) {
        table.alignment += 'r';
        table.titles.emplace_back("95% within the runs");
    }
    for (const auto& [key, label, decimals, difference] : comparison.figures)
        addDifference(table, {label}, difference, decimals);
    return table;
}

std::string noiseOf(const Comparison& comparison)
{
    const auto [before, after] = comparison.runs;
    if (!comparison.noiseKnown())
        return "With one run a side, the noise between runs is unknown. The intervals show only "
               "how frames vary within each run. Give several runs a side to measure it.";
    if (comparison.noise == NoiseSource::BetweenPairs)
        return formatted("Noise is taken from between {} pairs of runs.", before);
    if (before > 1 && after > 1)
        return formatted("Noise is taken from between the runs: {} before and {} after.", before,
                         after);
    return formatted("Noise is taken from between the {} runs {}. The one run {} is taken to be as "
                     "noisy.",
                     std::max(before, after), before > 1 ? "before" : "after",
                     before > 1 ? "after" : "before");
}

void addPlaces(Page& page, const Comparison& comparison)
{
    if (comparison.places.empty())
        return;
    page.head("Mean frame by place, ms");
    Page::Table table = differenceTable(comparison, {"Near"});
    for (const auto& [place, frameMs] : comparison.places | std::views::take(kMostPlaces))
        addDifference(table, {place}, frameMs);
    page.add(table);
}

Plot routePlotOf(std::span<const StretchDifference> route)
{
    Plot::Series before{Plot::Mark::Line, &Theme::cpu, "before"};
    Plot::Series after{Plot::Mark::Line, &Theme::gpu, "after"};
    for (const StretchDifference& stretch : route) {
        for (const double metres : {stretch.fromMetres, stretch.toMetres}) {
            before.points.push_back({metres, stretch.frameMs.before});
            after.points.push_back({metres, stretch.frameMs.after});
        }
    }
    return {.title = "Mean frame, ms",
            .across = "Metres travelled",
            .series = {before, after},
            .wide = true};
}

void addRoute(Page& page, const Comparison& comparison)
{
    if (comparison.route.empty())
        return;
    page.head("Mean frame along the route, ms");
    page.add(routePlotOf(comparison.route));
    std::vector<StretchDifference> worst = comparison.route;
    std::erase_if(worst, [&](const StretchDifference& stretch) {
        return stretch.frameMs.change() <= comparison.threshold * stretch.frameMs.before;
    });
    std::ranges::stable_sort(worst, std::greater(),
                             [](const StretchDifference& one) { return one.frameMs.change(); });
    page.say(
        formatted("The runs share {:.0f} m. Of its {} stretches, {} grew by more than {:g}%.{}",
                  comparison.route.back().toMetres, comparison.route.size(),
                  worst.empty() ? "none" : std::to_string(worst.size()), 100 * comparison.threshold,
                  worst.size() > kMostStretches ? " These grew most." : ""));
    Page::Table table = differenceTable(comparison, {"Metres", "Near", "At"});
    for (const StretchDifference& stretch : worst | std::views::take(kMostStretches)) {
        addDifference(table,
                      {formatted("{:.0f} to {:.0f}", stretch.fromMetres, stretch.toMetres),
                       stretch.place,
                       formatted("{},{}", qRound(stretch.feet.x), qRound(stretch.feet.z))},
                      stretch.frameMs);
    }
    if (!worst.empty())
        page.add(table);
}

QJsonObject jsonOf(const Difference& difference, bool withInterval = true)
{
    return {{"before", tidy(difference.before)},
            {"after", tidy(difference.after)},
            {"change", tidy(difference.change())},
            {"low", withInterval ? tidy(difference.low) : QJsonValue()},
            {"high", withInterval ? tidy(difference.high) : QJsonValue()}};
}

Plot overlayOf(const Comparison& comparison)
{
    Plot plot{.title = "Share of frames, %",
              .across = "Frame, ms",
              .wide = true,
              .logarithmic = comparison.frameTimes[0].logarithmic};
    for (const auto& [histogram, name, colour] :
         std::views::zip(comparison.frameTimes, std::array{"before", "after"},
                         std::array{&Theme::cpu, &Theme::gpu})) {
        Plot::Series& bars = plot.series.emplace_back(barsOf(histogram, colour));
        bars.name = name;
        bars.opacity = 0.6F;
    }
    return plot;
}

std::string changeIn(const Comparison& comparison, Measure measure)
{
    const Difference& difference = comparison.differenceIn(measure);
    if (measure == Measure::Tail) {
        return formatted("the 1% low went from {:.1f} to {:.1f} fps", 1000 / difference.before,
                         1000 / difference.after);
    }
    if (measure == Measure::Hitches) {
        return formatted("hitches went from {:.1f} to {:.1f} ms a second", difference.before,
                         difference.after);
    }
    return formatted("the mean frame is {:.1f}% {}",
                     100 * std::abs(difference.change()) / difference.before,
                     difference.change() < 0 ? "shorter" : "longer");
}

std::vector<Measure> measuresWith(const Comparison& comparison, Verdict verdict)
{
    return Comparison::kMeasures |
           std::views::filter([&](Measure one) { return comparison.verdictOn(one) == verdict; }) |
           std::ranges::to<std::vector>();
}

} // namespace

std::string verdictOn(const Comparison& comparison)
{
    const Verdict verdict = comparison.verdict();
    const std::string mean = changeIn(comparison, Measure::Mean);
    const double threshold = 100 * comparison.threshold;
    if (!comparison.enoughFrames)
        return formatted("Inconclusive: {}, but each side needs {} frames", mean,
                         Comparison::kFewestFrames);
    const auto changesWith = [&](Verdict kind) {
        return listed(measuresWith(comparison, kind),
                      [&](Measure one) { return changeIn(comparison, one); });
    };
    // The intervals of single runs are not those of the noise between runs.
    const bool known = comparison.noiseKnown();
    const std::string caveat = known ? "" : "; the noise between runs is unknown";
    if (verdict == Verdict::Same && !measuresWith(comparison, Verdict::Faster).empty())
        return formatted("No regression: {}, and {}{}", mean, changesWith(Verdict::Faster), caveat);
    const Difference& difference = comparison.differenceIn(Measure::Mean);
    if (verdict == Verdict::Same && known && difference.certain() == 0)
        return formatted("No regression: {}, which is within noise", mean);
    if (verdict == Verdict::Same) {
        return std::abs(difference.change()) > comparison.toleranceOf(Measure::Mean)
                   ? formatted("No regression: {}{}", mean, caveat)
                   : formatted("No regression: {}, which is within the {:g}% threshold{}", mean,
                               threshold, caveat);
    }
    const std::string changes = changesWith(verdict);
    if (verdict == Verdict::Inconclusive)
        return formatted("Inconclusive: {}, but {}{}", changes,
                         known ? "noise is as large" : "each run varies as much", caveat);
    return formatted("{}: {}, beyond {}the threshold{}",
                     verdict == Verdict::Slower ? "Slower" : "Faster", changes,
                     known ? "both noise and " : "", caveat);
}

Page pageOf(const Comparison& comparison, const std::string& before, const std::string& after)
{
    Page page{formatted("{} against {}", before, after)};
    for (const std::string& warning : comparison.warnings)
        page.warn(warning);
    page.head(verdictOn(comparison));
    page.add(overlayOf(comparison));
    page.add(figuresOf(comparison));
    page.say(noiseOf(comparison));
    page.head("What changed");
    Page::Table changes{"llrl", {"Kind", "Name", "ms a frame", "From"}};
    for (const Comparison::Change& change : comparison.changes | std::views::take(kMostChanges)) {
        changes.rows.push_back({std::string(change.kind), change.name,
                                formatted("{:+.2f}", change.ms), change.detail});
    }
    if (changes.rows.empty())
        page.say("No phase, prefab, region or drawing time that was recorded stands out.");
    else
        page.add(changes);
    addPlaces(page, comparison);
    addRoute(page, comparison);
    return page;
}

QJsonObject jsonOf(const Comparison& comparison)
{
    QJsonObject differences;
    for (const auto& [key, label, decimals, difference] : comparison.figures)
        differences[stringOf(key)] = jsonOf(difference);
    const auto place = [&](const PlaceDifference& one) {
        return QJsonObject{{"place", stringOf(one.place)},
                           {"frame_ms", jsonOf(one.frameMs, comparison.noiseKnown())}};
    };
    const auto stretch = [&](const StretchDifference& one) {
        return QJsonObject{{"from_m", tidy(one.fromMetres)},
                           {"to_m", tidy(one.toMetres)},
                           {"place", stringOf(one.place)},
                           {"at", QJsonArray{tidy(one.feet.x), tidy(one.feet.y), tidy(one.feet.z)}},
                           {"frame_ms", jsonOf(one.frameMs, comparison.noiseKnown())}};
    };
    const auto before = static_cast<qint64>(comparison.runs[0]);
    const auto after = static_cast<qint64>(comparison.runs[1]);
    QJsonArray changes;
    for (const Comparison::Change& change : comparison.changes) {
        QJsonObject json{{"kind", QString::fromUtf8(change.kind)},
                         {"name", stringOf(change.name)},
                         {"ms", tidy(change.ms)},
                         {"detail", stringOf(change.detail)}};
        addZoneTo(json, change.zone);
        changes.append(json);
    }
    QJsonArray failed;
    for (const Measure measure : measuresWith(comparison, Verdict::Slower))
        failed.append(nameIn(Comparison::kMeasureNames, measure));
    const Verdict verdict = comparison.verdict();
    return {{"verdict", nameIn(Comparison::kVerdictNames, verdict)},
            {"regression", verdict == Verdict::Slower},
            {"failed", failed},
            {"threshold_percent", tidy(100 * comparison.threshold)},
            {"confidence_percent", confidenceOf(comparison)},
            {"pairs", comparison.noise == NoiseSource::BetweenRuns ? 0 : before},
            {"runs", QJsonObject{{"before", before}, {"after", after}}},
            {"noise_known", comparison.noiseKnown()},
            {"places", jsonArrayOf(comparison.places, place)},
            {"route", jsonArrayOf(comparison.route, stretch)},
            {"differences", differences},
            {"changes", changes},
            {"warnings", jsonArrayOf(comparison.warnings, stringOf)}};
}

} // namespace sf
