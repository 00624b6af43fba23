#include "qa/panels/HistoryPanel.h"

#include <QPointer>

namespace sf {
namespace {

/// Newest build first.
constexpr std::array kBuildColours{&Theme::cpu, &Theme::gpu, &Theme::faint, &Theme::budget};

constexpr std::size_t kMostPlaces = 24;

/// Those most played in, by name.
std::vector<std::string> placesIn(const CaptureStore::Means& means)
{
    std::map<std::string, int> rows;
    for (const History::Mean& mean : means)
        rows[mean.place] += mean.rows;
    auto places = rows | std::views::keys | std::ranges::to<std::vector>();
    std::ranges::stable_sort(places, std::greater(),
                             [&](const std::string& at) { return rows[at]; });
    places.resize(std::min(places.size(), kMostPlaces));
    std::ranges::sort(places);
    return places;
}

Plot plotOf(const CaptureStore::Means& means, const QString& title)
{
    Plot plot{.title = title.toStdString(), .categories = placesIn(means)};
    for (const History::Mean& mean : means) {
        if (plot.series.empty() || plot.series.back().name != mean.build)
            plot.series.push_back({.mark = Plot::Mark::Bars, .name = mean.build});
        const auto place = std::ranges::find(plot.categories, mean.place);
        if (place != plot.categories.end())
            plot.series.back().points.push_back(
                {1.0 * (place - plot.categories.begin()), mean.value});
    }
    const double builds = static_cast<double>(plot.series.size());
    const double width = std::min(0.8 / builds, 0.06 * plot.categories.size());
    for (const auto& [index, series] : std::views::enumerate(plot.series)) {
        series.colour = kBuildColours[plot.series.size() - 1 - index];
        series.width = width;
        for (Plot::Point& point : series.points)
            point.x += 0.5 + (index - builds / 2) * width;
    }
    return plot;
}

} // namespace

HistoryPanel::HistoryPanel(CaptureStore& captures)
    : Panel(std::chrono::round<std::chrono::milliseconds>(History::kRowEvery)), m_captures(captures)
{
    m_figure->addItems({tr("Mean frame, ms"), tr("Worst frame, ms"), tr("CPU, ms"),
                        tr("Draw calls"), tr("Triangles"), tr("Things in view"), tr("Rung")});
    assert(m_figure->count() == std::ssize(History::kFigures));
    m_rung->addItem(tr("Any rung"));
    for (int rung = 0; rung < kRungCount; ++rung)
        m_rung->addItem(tr("Rung %1").arg(rung));
    for (QComboBox* box : {m_figure, m_rung})
        connect(box, &QComboBox::currentIndexChanged, this, &HistoryPanel::refresh);
    setColumn({makeRow({{m_summary, 1}, m_figure, m_rung}), {m_plot, 1}});
}

void HistoryPanel::refresh()
{
    const int rung = m_rung->currentIndex() - 1;
    m_captures.askHistory(m_figure->currentIndex(), kBuildColours.size(),
                          rung < 0 ? std::nullopt : std::optional(rung),
                          [panel = QPointer(this)](const Result<CaptureStore::Means>& means) {
                              if (panel)
                                  panel->show(means);
                          });
}

void HistoryPanel::show(const Result<CaptureStore::Means>& means)
{
    m_plot->setPlot(plotOf(means.value_or(CaptureStore::Means()), m_figure->currentText()));
    if (!means) {
        m_summary->setText(tr("The history cannot be read: %1").arg(means.error().c_str()));
        return;
    }
    Seconds played{};
    for (const History::Mean& mean : *means)
        played += mean.played;
    m_summary->setText(
        means->empty()
            ? tr("Nothing yet. Play adds a row every %1 s.").arg(History::kRowEvery.count())
            : tr("%1 min of play in this world, by nearest place and build")
                  .arg(played.count() / 60, 0, 'f', 1));
}

} // namespace sf
