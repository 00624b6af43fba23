#include "author/panels/BudgetPanel.h"

namespace sf {

BudgetPanel::BudgetPanel(AuthorWorkspace& author)
    : Panel(330ms),
      m_author(author),

      m_contributors(new Table("Responsible",
                               {Table::text(), Table::figures({}, "00,000,000,000",
                                                              tr("Its part of the figure above"))}))
{
    m_caption->setToolTip(tr("The cost of the worst view from that spot, and the world's budget"));
    setNames(m_metric, "Metric", tr("What the map shows"));
    m_metric->addItems({tr("Draw calls"), tr("Triangles"), tr("Memory"), tr("Competing lamps"),
                        tr("Moving things")});
    m_metric->setCurrentIndex(std::to_underlying(m_map->shownMetric()));
    connect(m_metric, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_map->setMetric(kMetrics[index]);
        refresh();
    });
    QToolButton* worst = makeButton(tr("Worst"), tr("Go to the hottest spot"));
    connect(worst, &QToolButton::clicked, this, [this] { visit(m_map->hottest()); });
    connect(m_map, &Map::clicked, this, [this](Vec2 point) { visit(m_map->surveyAt(point)); });
    connect(m_contributors, &Table::clicked, this,
            [this](const QModelIndex& index) { emit m_contributors->rowEntered(index.row()); });
    connect(m_contributors, &Table::rowEntered, this, [this](int row) {
        m_author.select((*m_chosen)[m_map->shownMetric()].contributors[row].piece);
    });
    connect(&author.game(), &FrameLoop::worldReplaced, this, [this] {
        m_chosen.reset();
        m_contributors->hide();
    });
    connect(&author.files(), &WorldReloader::opened, m_map, &Map::showAll);
    m_contributors->hide();
    m_contributors->setMaximumHeight(m_contributors->heightFor(6));

    QLayout* heading = makeRow({m_metric, worst, kSpacer, m_bar});
    setColumn({heading, {m_map, 1}, m_caption, m_contributors}, 4);
}

void BudgetPanel::visit(const ViewSample* survey)
{
    if (!survey)
        return;
    m_chosen = *survey;
    m_author.showView((*survey)[m_map->shownMetric()].view);
    refresh();
}

void BudgetPanel::refresh()
{
    m_bar->follow();
    m_map->update();
    m_contributors->setVisible(m_chosen.has_value());
    const Metric metric = m_map->shownMetric();
    const ViewSample* shown = m_chosen ? &*m_chosen : m_map->hottest();
    if (!shown) {
        m_caption->setText(m_author.checker().state() == WorldChecker::State::Running
                               ? tr("Sweeping…")
                               : tr("Nothing is swept until the files can be played"));
        return;
    }
    const WorstCase& worst = (*shown)[metric];
    const std::optional<std::int64_t> limit = limitOf(m_author.world(), metric);
    const QString figure =
        BudgetMap::format(metric, worst.amount) +
        (limit ? tr(" of %1").arg(BudgetMap::format(metric, *limit)) : QString());
    m_caption->setText((m_chosen ? tr("%1 at %2, %3, on High") : tr("At worst %1, at %2, %3"))
                           .arg(figure)
                           .arg(qRound(worst.view.at.x))
                           .arg(qRound(worst.view.at.y)));
    m_map->mark(worst.view);
    std::vector<TableModel::Row> rows;
    rows.reserve(worst.contributors.size());
    for (const Contributor& contributor : worst.contributors)
        rows.push_back({{{stringOf(contributor.name)},
                         {BudgetMap::format(metric, contributor.amount), theme().cpu,
                          1.0F * contributor.amount / worst.amount}}});
    m_contributors->setRows(std::move(rows));
}

} // namespace sf
