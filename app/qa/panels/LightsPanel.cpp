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

    m_slots->setMaximumHeight(m_slots->heightFor(LightPool::kSlots));
    setColumn({{m_map, 1}, {m_slots, 100}, m_missed}, 4);
}

void LightsPanel::refresh()
{
    const PastFrame* past = m_runtime.past();
    LightPool::Status status;
    if (!past)
        m_runtime.lights().fill(status);
    else if (past->state)
        status = past->state->lights;
    m_map->setVisible(!past || past->located());
    m_map->setStatus(lampsKnown() ? status : LightPool::Status());
    if (past && !past->state) {
        m_slots->setPlaceholder(stringOf(past->lack));
        m_slots->setRows({});
        return m_missed->clear();
    }

    std::vector<TableModel::Row> rows;
    for (const LightPool::Slot& slot : status.held) {
        const TableModel::Cell number{QString::number(rows.size() + 1)};
        const TableModel::Cell fade{QString("%1%").arg(qRound(slot.fade * 100)), theme().lamp,
                                    slot.fade};
        if (slot.borrowed)
            rows.push_back({{number, {tr("lent to an effect")}, {}, fade}});
        else if (slot.lamp)
            rows.push_back({{number, {nameOf(*slot.lamp)}, {formatScore(slot.score)}, fade},
                            TableModel::Emphasis::Plain,
                            whyOf(slot, status.eye)});
        else
            rows.push_back({{number, {tr("free")}}, TableModel::Emphasis::Faint});
    }
    m_slots->setRows(std::move(rows));
    m_missed->setText(describeMisses(status));
}

QString LightsPanel::whyOf(const LightPool::Slot& slot, Vec3 eye) const
{
    const LightPoolRules rules;
    QString why = slot.next == slot.lamp ? tr("Its score is among the eight lowest")
                                         : tr("It has lost its slot, and is fading out");
    if (!lampsKnown())
        return why;
    const Vec3 offset = slot.light.position - eye;
    const bool walled =
        slot.score > glm::length(offset * Vec3(1, rules.heightWeight, 1)) + rules.wallPenalty / 2;
    return tr("%1: %2 away and %3 %4, which counts triple%5")
        .arg(why, formatScore(glm::length(flat(offset))), formatScore(std::abs(offset.y)),
             offset.y < 0 ? tr("down") : tr("up"),
             walled ? tr(", and %1 for the wall between").arg(formatScore(rules.wallPenalty))
                    : QString());
}

QString LightsPanel::describeMisses(const LightPool::Status& status) const
{
    QString text = tr("No lamp nearby goes without a slot");
    QStringList missed;
    for (const LightPool::Candidate& lamp : status.nearMisses) {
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
    if (!lampsKnown())
        return tr("#%1 of another world").arg(lamp + 1);
    return QString("#%1 %2").arg(lamp + 1).arg(world.pieces[world.lamps[lamp].piece].name);
}

} // namespace sf
