#include "qa/panels/LightsPanel.h"

#include <QGridLayout>

namespace sf {
namespace {

QString formatScore(float score)
{
    return QString("%1 m").arg(score, 0, 'f', 1);
}

} // namespace

LightsPanel::LightsPanel(const Runtime& runtime)
    : Panel(230ms),
      m_runtime(runtime),
      m_slots(new Table(
          "Slots",
          {{tr("Slot"), "0", Qt::AlignLeft, tr("One of the eight lights that shine at once")},
           Table::text(tr("Lamp")),
           Table::figures(tr("Score"), "00.0 m",
                          tr("Distance from the player, with height counting triple")),
           Table::figures(tr("Fade"), "100%", tr("How far the light has faded in"))}))
{
    m_slots->setToolTip(
        tr("The lamps with the lowest scores hold the slots. The others only glow."));
    m_missed->setToolTip(tr("The lamps with the next lowest scores"));
    m_missed->setObjectName("Missed");
    m_missed->setTextFormat(Qt::PlainText);
    m_missed->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(kMargins);
    layout->addWidget(m_slots, 0, 0);
    layout->addWidget(m_map, 0, 1);
    layout->addWidget(m_missed, 1, 0, 1, 2);
    layout->setColumnStretch(0, 5);
    layout->setColumnStretch(1, 3);
}

void LightsPanel::refresh()
{
    const LightPool& pool = m_runtime.lights();
    std::vector<TableModel::Row> rows;
    for (const LightPool::Slot& slot : pool.lightSlots()) {
        const TableModel::Cell number{QString::number(rows.size() + 1)};
        const TableModel::Cell fade{QString("%1%").arg(qRound(slot.fade * 100)), theme().lamp,
                                    slot.fade};
        if (slot.borrowed)
            rows.push_back({{number, {tr("lent to an effect")}, {}, fade}});
        else if (slot.lamp)
            rows.push_back({{number, {nameOf(*slot.lamp)}, {formatScore(slot.score)}, fade}});
        else
            rows.push_back({{number, {tr("free")}}, TableModel::Emphasis::Faint});
    }
    m_slots->setRows(std::move(rows));
    m_missed->setText(describeMisses());
    m_map->update();
}

QString LightsPanel::describeMisses() const
{
    QString text = tr("No lamp nearby goes without a slot");
    QStringList missed;
    for (const LightPool::Candidate& lamp : m_runtime.lights().nearMisses()) {
        missed << tr("#%1 at %2").arg(lamp.lamp + 1).arg(formatScore(lamp.score));
        const QString longer = tr("Just missed: %1").arg(missed.join(", "));
        if (missed.size() > 1 && fontMetrics().horizontalAdvance(longer) > m_missed->width())
            break;
        text = longer;
    }
    return text;
}

QString LightsPanel::nameOf(std::size_t lamp) const
{
    const World& world = m_runtime.world();
    return QString("#%1 %2").arg(lamp + 1).arg(world.pieces[world.lamps[lamp].piece].name);
}

} // namespace sf
