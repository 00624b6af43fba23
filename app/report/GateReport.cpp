#include "report/GateReport.h"

#include "report/ComparisonPage.h"
#include "report/Report.h"
#include "report/TrendPage.h"

namespace sf {
namespace {

using GateCheck = GateReport::Check;

GateCheck checkOf(const gate::LimitResult& result)
{
    using enum GateCheck::Status;
    const gate::Limit& limit = result.limit;
    const std::string name = nameOfFigure(limit.metric.key(), limit.place);
    if (!result.reading)
        return {name, Error, formatted("{} was not measured: {}", name, result.reading.error()),
                &limit};
    const double value = result.reading->median();
    const char* beyond = limit.metric.higherIsBetter() ? "under" : "over";
    // Rounding must not make a failure read like the limit itself.
    const bool close = formatFigure(value) == formatFigure(limit.bound);
    return {name, result.passed() ? Passed : Failed,
            formatted("{} is {}, {} its limit of {:.10g}", name,
                      close ? formatted("{:.10g}", value) : formatFigure(value),
                      result.passed() ? "within" : beyond, limit.bound),
            &limit, &*result.reading};
}

GateCheck checkOf(const Comparison& comparison)
{
    using enum GateCheck::Status;
    const Comparison::Verdict verdict = comparison.verdict();
    return {"baseline",
            verdict == Comparison::Verdict::Slower         ? Failed
            : verdict == Comparison::Verdict::Inconclusive ? Skipped
                                                           : Passed,
            verdictOn(comparison)};
}

std::string wordFor(const GateCheck& check)
{
    constexpr std::array kWords{"passed", "FAILED", "NOT MEASURED", "not judged"};
    return kWords[std::to_underlying(check.status)];
}

Page::Table limitsOf(const GateReport::Run& run)
{
    const bool repeated = run.planned.repeats > 1;
    Page::Table table{"llrrl", {"Figure", "Near", "Limit", repeated ? "Median" : "Value", ""}};
    if (repeated) {
        table.alignment += 'l';
        table.titles.emplace_back("Repeats");
    }
    for (const GateCheck& check : run.checks()) {
        if (!check.limit)
            continue;
        const gate::Limit& limit = *check.limit;
        table.rows.push_back(
            {limit.metric.key(), limit.place,
             formatted("{} {:.10g}", limit.metric.higherIsBetter() ? "≥" : "≤", limit.bound),
             check.reading ? formatFigure(check.reading->median()) : "", wordFor(check),
             check.reading ? listed(check.reading->values, formatFigure) : ""});
    }
    return table;
}

/// The comparison's own page, with its headings put under the run's name.
void addBaseline(Page& page, const std::string& run, const Comparison& comparison)
{
    page.head(run + ": against the baseline");
    bool verdictSaid = false;
    Page compared = pageOf(comparison, {}, {});
    for (Page::Block& block : compared.blocks) {
        const auto* heading = std::get_if<Page::Heading>(&block);
        if (!heading)
            page.add(std::move(block));
        else if (std::exchange(verdictSaid, true))
            page.head(run + ": " + heading->text);
        else
            page.say(heading->text + '.');
    }
}

void addRun(Page& page, const GateReport::Run& run, bool dryRun)
{
    const gate::PlannedRun& planned = run.planned;
    page.head(dryRun ? planned.name
                     : formatted("{}: {}", planned.name, run.passed() ? "passed" : "failed"));
    page.say(formatted("With {}, {}.", planned.setup(),
                       planned.repeats > 1 ? formatted("{} times", planned.repeats) : "once"));
    if (run.judgement) {
        page.say(listed(run.judgement->readings | std::views::take(gate::kAlwaysFollowed.size()),
                        [](const gate::Reading& reading) {
                            return nameOfFigure(reading.metric, reading.place) + ' ' +
                                   formatFigure(reading.median());
                        }) +
                 '.');
    }
    if (!planned.limits.empty())
        page.add(limitsOf(run));
    if (run.lacksBaseline)
        page.warn(run.checks().back().message + '.');
    else if (run.judgement && run.judgement->comparison)
        addBaseline(page, planned.name, *run.judgement->comparison);
    else if (planned.limits.empty() && run.judgement)
        page.warn("It has no limits and no baseline, so it passes if it can be played.");
    addTrends(page, planned, run.trends);
}

QJsonObject jsonOf(const GateCheck& check)
{
    const auto number = [](double value) { return tidy(value); };
    QJsonObject json{{"name", stringOf(check.name)},
                     {"status", nameIn(GateCheck::kStatusNames, check.status)},
                     {"message", stringOf(check.message)}};
    if (const gate::Limit* limit = check.limit) {
        json["metric"] = stringOf(limit->metric.key());
        json["place"] = limit->place.empty() ? QJsonValue() : stringOf(limit->place);
        json["limit"] = limit->bound;
        json["value"] = check.reading ? tidy(check.reading->median()) : QJsonValue();
        json["values"] = check.reading ? jsonArrayOf(check.reading->values, number) : QJsonArray();
    }
    return json;
}

QJsonObject jsonOf(const GateReport::Run& run)
{
    QJsonObject facts;
    for (const auto& [key, value] : run.facts)
        facts[stringOf(key)] = stringOf(value);
    const bool compared = run.judgement && run.judgement->comparison;
    return {{"name", stringOf(run.planned.name)},
            {"passed", run.passed()},
            {"setup", stringOf(run.planned.setup())},
            {"repeats", run.planned.repeats},
            {"checks", jsonArrayOf(run.checks(), [](const auto& one) { return jsonOf(one); })},
            {"baseline", compared ? sf::jsonOf(*run.judgement->comparison) : QJsonValue()},
            {"trends", jsonArrayOf(run.trends, [](const auto& one) { return sf::jsonOf(one); })},
            {"facts", facts}};
}

} // namespace

std::vector<GateReport::Check> GateReport::Run::checks() const
{
    using enum Check::Status;
    std::vector<Check> all;
    if (!judgement) {
        all.push_back(failure.empty() ? Check{"plays", Skipped, "It was not played"}
                                      : Check{"plays", Error, failure});
        for (const gate::Limit& limit : planned.limits) {
            all.push_back({nameOfFigure(limit.metric.key(), limit.place), Skipped,
                           "The run was not played", &limit});
        }
        return all;
    }
    all.push_back({"plays", Passed, "It was played with " + planned.setup()});
    for (const gate::LimitResult& result : judgement->limits)
        all.push_back(checkOf(result));
    if (judgement->comparison)
        all.push_back(checkOf(*judgement->comparison));
    if (lacksBaseline) {
        all.push_back({"baseline", Skipped,
                       startedBaseline ? "There was no baseline, and this run has become it"
                                       : "There is no baseline, and this run has not become it"});
    }
    return all;
}

std::string verdictOn(const GateReport& report)
{
    static constexpr std::size_t kMostNamed = 5;
    if (report.dryRun)
        return "The plan is sound, and nothing was played";
    std::size_t checks = 0;
    std::vector<std::string> skipped;
    std::vector<std::string> bad;
    for (const GateReport::Run& run : report.runs) {
        for (const GateCheck& check : run.checks()) {
            ++checks;
            if (check.bad() || check.status == GateCheck::Status::Skipped)
                (check.bad() ? bad : skipped)
                    .push_back(formatted("{} ({})", check.name, run.planned.name));
        }
    }
    const auto named = [](const std::vector<std::string>& names) {
        return listed(names | std::views::take(kMostNamed)) +
               (names.size() > kMostNamed ? " and more" : "");
    };
    if (!bad.empty())
        return formatted("Failed {} of {} checks: {}", bad.size(), checks, named(bad));
    return formatted("Passed {} of {} checks{}", checks - skipped.size(), checks,
                     skipped.empty() ? "" : "; not judged: " + named(skipped));
}

Page pageOf(const GateReport& report)
{
    Page page{formatted("{}, build {}", report.name, report.build)};
    page.head(verdictOn(report));
    for (const GateReport::Run& run : report.runs) {
        for (const GateCheck& check : run.checks()) {
            if (check.bad())
                page.warn(formatted("{}: {}.", run.planned.name, check.message));
        }
    }
    for (const GateReport::Run& run : report.runs) {
        for (const std::string& news : newsIn(run.trends))
            page.say(run.planned.name + ": " + news);
    }
    for (const GateReport::Run& run : report.runs)
        addRun(page, run, report.dryRun);
    return page;
}

QJsonObject jsonOf(const GateReport& report)
{
    return {{"plan", stringOf(report.name)},
            {"build", stringOf(report.build)},
            {"passed", report.dryRun ? QJsonValue() : report.passed()},
            {"runs", jsonArrayOf(report.runs, [](const auto& run) { return jsonOf(run); })}};
}

std::string nameOfFigure(const std::string& metric, const std::string& place)
{
    return place.empty() ? metric : metric + " near " + place;
}

std::string formatFigure(double value)
{
    const int decimals = value == std::round(value) || value >= 1000 ? 0 : value >= 1 ? 2 : 3;
    return formatted("{:.{}f}", value, decimals);
}

} // namespace sf
