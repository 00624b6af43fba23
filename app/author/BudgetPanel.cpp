#include "author/BudgetPanel.h"

#include "author/BudgetMap.h"
#include "author/CheckBar.h"
#include "widgets/Table.h"
#include "widgets/Theme.h"

#include <QComboBox>

namespace sf {

BudgetPanel::BudgetPanel(Studio& studio)
    : Panel(std::chrono::milliseconds(330)),
      m_studio(studio),
      m_metric(new QComboBox),
      m_bar(new CheckBar(studio.checker())),
      m_map(new BudgetMap(studio.game(), studio.checker())),
      m_caption(makeCaption("Hot spot")),
      m_culprits(new Table(
          "Responsible",
          {{{}, {}, Qt::AlignLeft},
           TableModel::figures({}, "00,000,000,000", tr("Its part of the figure above"))}))
{
    m_map->setAccessibleName(tr("Map of the costs"));
    m_caption->setToolTip(tr("The cost of the worst view from that spot, and the world's budget"));
    m_metric->setObjectName("Metric");
    m_metric->setAccessibleName(tr("What the map shows"));
    m_metric->addItems({tr("Draw calls"), tr("Triangles"), tr("Memory"), tr("Competing lamps")});
    m_metric->setCurrentIndex(std::to_underlying(m_map->shownMetric()));
    connect(m_metric, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_map->setMetric(kMetrics[index]);
        refresh();
    });
    QToolButton* worst = makeButton(tr("Worst"), tr("Go to the hottest spot"));
    connect(worst, &QToolButton::clicked, this, [this] { visit(m_map->hottest()); });
    connect(m_map, &Map::clicked, this, [this](Vec2 point) { visit(m_map->surveyAt(point)); });
    connect(m_culprits, &Table::clicked, this,
            [this](const QModelIndex& index) { emit m_culprits->rowEntered(index.row()); });
    connect(m_culprits, &Table::rowEntered, this, [this](int row) {
        m_studio.select((*m_chosen)[m_map->shownMetric()].culprits[row].piece);
    });
    connect(&studio.game(), &Game::worldReplaced, this, [this] {
        m_chosen.reset();
        m_culprits->hide();
    });
    connect(&studio.files(), &LiveWorld::opened, m_map, &Map::showAll);
    m_culprits->hide();
    m_culprits->setMaximumHeight(m_culprits->heightFor(6));

    auto* top = new QHBoxLayout;
    top->addWidget(m_metric);
    top->addWidget(worst);
    top->addStretch();
    top->addWidget(m_bar);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(kMargins);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(m_map, 1);
    layout->addWidget(m_caption);
    layout->addWidget(m_culprits);
}

void BudgetPanel::visit(const Survey* survey)
{
    if (!survey)
        return;
    m_chosen = *survey;
    m_studio.showView((*survey)[m_map->shownMetric()].view);
    refresh();
}

void BudgetPanel::refresh()
{
    m_bar->follow();
    m_map->update();
    m_culprits->setVisible(m_chosen.has_value());
    const Metric metric = m_map->shownMetric();
    const Survey* shown = m_chosen ? &*m_chosen : m_map->hottest();
    if (!shown) {
        m_caption->setText(m_studio.checker().state() == Checker::State::Running
                               ? tr("Sweeping…")
                               : tr("Nothing is swept until the files can be played"));
        return;
    }
    const Worst& worst = (*shown)[metric];
    const std::optional<std::int64_t> limit = limitOf(m_studio.world(), metric);
    const QString figure =
        BudgetMap::format(metric, worst.amount) +
        (limit ? tr(" of %1").arg(BudgetMap::format(metric, *limit)) : QString());
    m_caption->setText((m_chosen ? tr("%1 at %2, %3, on High") : tr("At worst %1, at %2, %3"))
                           .arg(figure)
                           .arg(qRound(worst.view.at.x))
                           .arg(qRound(worst.view.at.y)));
    m_map->mark(worst.view);
    std::vector<TableModel::Row> rows;
    rows.reserve(worst.culprits.size());
    for (const Culprit& culprit : worst.culprits)
        rows.push_back({{{QString::fromStdString(culprit.name)},
                         {BudgetMap::format(metric, culprit.amount), theme().cpu,
                          1.0F * culprit.amount / worst.amount}}});
    m_culprits->setRows(std::move(rows));
}

} // namespace sf
