#include "report/ComparisonPage.h"

#include "base/Text.h"
#include "report/Report.h"

namespace sf {
namespace {

using Measure = Comparison::Measure;
using Verdict = Comparison::Verdict;

constexpr std::size_t kMostChanges = 12;

int confidenceOf(const Comparison& comparison)
{
    return comparison.pairs > 1 ? 99 : 95;
}

Page::Table figuresOf(const Comparison& comparison)
{
    Page::Table table{"lrrrrrl",
                      {"", "Before", "After", "Change", "",
                       formatted("{}% interval", confidenceOf(comparison)), ""}};
    for (const auto& [key, label, decimals, difference] : comparison.figures) {
        const auto plain = [&](double value) { return formatted("{:.{}f}", value, decimals); };
        const auto withSign = [&](double value) { return formatted("{:+.{}f}", value, decimals); };
        const double change = difference.change();
        table.rows.push_back(
            {label, plain(difference.before), plain(difference.after), withSign(change),
             difference.before > 0 ? formatted("{:+.1f}%", 100 * change / difference.before) : "",
             withSign(difference.low) + " to " + withSign(difference.high),
             difference.certain() == 0 ? "within noise" : ""});
    }
    return table;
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
    if (verdict == Verdict::Same && !measuresWith(comparison, Verdict::Faster).empty())
        return formatted("No regression: {}, and {}", mean, changesWith(Verdict::Faster));
    if (verdict == Verdict::Same) {
        return comparison.differenceIn(Measure::Mean).certain() == 0
                   ? formatted("No regression: {}, which is within noise", mean)
                   : formatted("No regression: {}, which is within the {:g}% threshold", mean,
                               threshold);
    }
    const std::string changes = changesWith(verdict);
    if (verdict == Verdict::Inconclusive)
        return formatted("Inconclusive: {}, but noise is as large", changes);
    return formatted("{}: {}, beyond both noise and the threshold",
                     verdict == Verdict::Slower ? "Slower" : "Faster", changes);
}

Page pageOf(const Comparison& comparison, const std::string& before, const std::string& after)
{
    Page page{formatted("{} against {}", before, after)};
    for (const std::string& warning : comparison.warnings)
        page.warn(warning);
    page.head(verdictOn(comparison));
    page.add(overlayOf(comparison));
    page.add(figuresOf(comparison));
    page.say(comparison.pairs > 1
                 ? formatted("Noise is taken from between {} pairs of runs.", comparison.pairs)
                 : "Noise is taken from blocks of frames within each run. It misses whatever "
                   "differs between whole runs; compare --run measures that.");
    page.head("What changed");
    Page::Table changes{"llrl", {"Kind", "Name", "ms a frame", "From"}};
    for (const Comparison::Change& change : comparison.changes | std::views::take(kMostChanges)) {
        changes.rows.push_back({std::string(change.kind), change.name,
                                formatted("{:+.2f}", change.ms), change.detail});
    }
    if (changes.rows.empty())
        page.say(
            "No phase, prefab, region or drawing time that was recorded changed beyond noise.");
    else
        page.add(changes);
    return page;
}

QJsonObject jsonOf(const Comparison& comparison)
{
    QJsonObject differences;
    for (const auto& [key, label, decimals, difference] : comparison.figures) {
        differences[stringOf(key)] = QJsonObject{{"before", tidy(difference.before)},
                                                 {"after", tidy(difference.after)},
                                                 {"change", tidy(difference.change())},
                                                 {"low", tidy(difference.low)},
                                                 {"high", tidy(difference.high)}};
    }
    QJsonArray changes;
    for (const Comparison::Change& change : comparison.changes) {
        changes.append(QJsonObject{{"kind", QString::fromUtf8(change.kind)},
                                   {"name", stringOf(change.name)},
                                   {"ms", tidy(change.ms)},
                                   {"detail", stringOf(change.detail)}});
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
            {"pairs", static_cast<qint64>(comparison.pairs)},
            {"differences", differences},
            {"changes", changes},
            {"warnings", jsonArrayOf(comparison.warnings, stringOf)}};
}

} // namespace sf
