#include "report/TrendPage.h"

#include "report/GateReport.h"
#include "report/Report.h"

namespace sf {
namespace {

/// The table has these, and any older one at which a step began.
constexpr std::size_t kListedBuilds = 20;

std::string sizeOf(const ChangePoint& step)
{
    return step.before > 0 ? formatted("{:+.1f}%", 100 * (step.after / step.before - 1))
                           : '+' + formatFigure(step.after);
}

/// Without the words that all begin with, such as a version before a commit.
std::vector<std::string> shortNamesOf(const gate::Trend& trend)
{
    std::vector<std::string> names;
    names.reserve(trend.points.size());
    for (const gate::Trend::Point& point : trend.points)
        names.push_back(point.build);
    const std::string common = names[0].substr(0, names[0].rfind(' ') + 1);
    if (std::ranges::all_of(names, [&](const auto& name) { return name.starts_with(common); })) {
        for (std::string& name : names)
            name.erase(0, common.size());
    }
    return names;
}

Plot plotOf(const gate::Trend& trend, const gate::PlannedRun& run)
{
    using enum Plot::Mark;
    Plot plot{.title = nameOfFigure(trend.metric, trend.place),
              .across = "Build",
              .categories = shortNamesOf(trend),
              .wide = true,
              .trend = true};
    Plot::Series line{Line, &Theme::cpu};
    for (const auto& [index, point] : std::views::enumerate(trend.points))
        line.points.push_back({index + 0.5, point.value});
    Plot::Series rules{Rules, &Theme::budget};
    Plot::Series firsts{Dots, &Theme::budget, "a step began"};
    for (const ChangePoint& step : trend.changes.steps) {
        firsts.points.push_back(line.points[step.index]);
        // The words of many steps would run into each other.
        const bool latest = &step == &trend.changes.steps.back();
        rules.points.push_back(
            {step.index + 0.5, 0, 0,
             sizeOf(step) + (latest ? " at " + plot.categories[step.index] : "")});
    }
    Plot::Series bound{Line, &Theme::gpu, "limit"};
    const auto [least, most] = std::ranges::minmax(line.points, {}, &Plot::Point::y);
    for (const gate::Limit& limit : run.limits) {
        // One that is far off would flatten the rest.
        if (limit.metric.key() == trend.metric && limit.place == trend.place &&
            limit.bound >= least.y / 1.5 && limit.bound <= most.y * 1.5)
            bound.points = {{0, limit.bound}, {1.0 * trend.points.size(), limit.bound}};
    }
    plot.series = {bound, rules, line, {Dots, &Theme::cpu, {}, line.points}, firsts};
    return plot;
}

Page::Table buildsOf(std::span<const gate::Trend> trends)
{
    std::map<std::string, std::vector<std::string>> steps;
    for (const gate::Trend& trend : trends) {
        for (const ChangePoint& step : trend.changes.steps) {
            steps[trend.points[step.index].build].push_back(
                nameOfFigure(trend.metric, trend.place) + ' ' + sizeOf(step));
        }
    }
    const auto shown = trends | std::views::take(gate::kAlwaysFollowed.size());
    Page::Table table{'l' + std::string(shown.size(), 'r') + 'l', {"Build"}};
    for (const gate::Trend& trend : shown)
        table.titles.push_back(nameOfFigure(trend.metric, trend.place));
    table.titles.emplace_back();
    const std::vector<gate::Trend::Point>& builds = trends[0].points;
    for (std::size_t index = 0; index < builds.size(); ++index) {
        const std::string& build = builds[index].build;
        if (index + kListedBuilds < builds.size() && !steps.contains(build))
            continue;
        std::vector<std::string> row{build};
        for (const gate::Trend& trend : shown) {
            const auto point = std::ranges::find(trend.points, build, &gate::Trend::Point::build);
            row.push_back(point == trend.points.end() ? "" : formatFigure(point->value));
        }
        row.push_back(steps.contains(build) ? "A step began: " + listed(steps[build]) : "");
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace

std::vector<std::string> newsIn(std::span<const gate::Trend> trends)
{
    std::vector<std::string> news;
    for (const gate::Trend& trend : trends) {
        const std::string name = nameOfFigure(trend.metric, trend.place);
        if (!trend.changes.steps.empty()) {
            const ChangePoint& step = trend.changes.steps.back();
            const gate::Trend::Point& first = trend.points[step.index];
            news.push_back(formatted("{} stepped from {} to {} ({}) at build {}{}.", name,
                                     formatFigure(step.before), formatFigure(step.after),
                                     sizeOf(step), first.build,
                                     first.setup != trend.points[step.index - 1].setup
                                         ? ", where the run's settings changed too"
                                         : ""));
        }
        if (trend.changes.lastStandsOut) {
            news.push_back(formatted("{} stands out at build {}, with {}. The next build will show "
                                     "whether that is a step.",
                                     name, trend.points.back().build,
                                     formatFigure(trend.points.back().value)));
        }
    }
    return news;
}

void addTrends(Page& page, const gate::PlannedRun& run, std::span<const gate::Trend> trends)
{
    if (trends.empty())
        return;
    page.head(run.name + ": by build");
    for (const gate::Trend& trend : trends) {
        if (trend.points.size() > 1)
            page.add(plotOf(trend, run));
    }
    page.add(buildsOf(trends));
}

QJsonObject jsonOf(const gate::Trend& trend)
{
    const auto point = [](const gate::Trend::Point& one) {
        return QJsonObject{{"build", stringOf(one.build)}, {"value", tidy(one.value)}};
    };
    const auto step = [&](const ChangePoint& one) {
        return QJsonObject{{"build", stringOf(trend.points[one.index].build)},
                           {"before", tidy(one.before)},
                           {"after", tidy(one.after)}};
    };
    return {{"metric", stringOf(trend.metric)},
            {"place", trend.place.empty() ? QJsonValue() : stringOf(trend.place)},
            {"builds", jsonArrayOf(trend.points, point)},
            {"steps", jsonArrayOf(trend.changes.steps, step)},
            {"last_stands_out", trend.changes.lastStandsOut}};
}

} // namespace sf
