#include "qa/panels/GovernorPanel.h"

#include "text/Format.h"

namespace sf {
namespace {

using Emphasis = TableModel::Emphasis;

constexpr int kCountRows = 5;

QString noteOn(const Governor::Status& governor, int rung)
{
    if (governor.unavailable[rung])
        return tr("for GPUs");
    if (governor.skipped[rung])
        return tr("skipped");
    for (const Preset preset : {Preset::High, Preset::Medium, Preset::Low}) {
        if (rungOf(preset) == rung)
            return nameOf(preset);
    }
    return {};
}

QString stateOf(const Governor::Status& governor)
{
    switch (governor.state) {
    case Governor::State::Held:
        return governor.pinned ? tr("pinned") : tr("held by the preset");
    case Governor::State::Waiting:
        return tr("waiting to judge");
    case Governor::State::Trying:
        return tr("trying a step");
    case Governor::State::Judging:
        break;
    }
    return governor.stepsUp ? tr("judging") : tr("judging, down only");
}

TableModel::Row runRow(const QString& name, int run, int needed, const QColor& colour,
                       const QString& tip)
{
    return {{{name},
             {tr("%1 of %2").arg(run).arg(needed), colour,
              std::min(static_cast<float>(run) / static_cast<float>(needed), 1.0F)}},
            Emphasis::Plain,
            tip};
}

} // namespace

GovernorPanel::GovernorPanel(FrameLoop& game)
    : Panel(290ms),
      m_loop(game),

      m_preset(makeComboBox("Preset", tr("Quality"),
                            tr("Auto lets the governor choose a rung; the others hold one"))),
      m_cap(makeComboBox("Cap", tr("Frame cap"), tr("The most frames to draw in a second"))),
      m_ladder(new Table("Ladder", {Table::figures({}, "00", tr("The rung; 0 gives up nothing")),
                                    Table::text(),
                                    {{}, tr("for GPUs")}}))
{
    m_ladder->setMaximumHeight(m_ladder->heightFor(kRungCount));
    m_ladder->setToolTip(tr("Each rung keeps the savings of those above it. Click one to pin it."));
    const auto pinRow = [this](const QModelIndex& index) {
        if (!m_loop.past() && !m_governor.unavailable()[index.row()])
            m_loop.commands().pinRung(index.row());
        refresh();
    };
    connect(m_ladder, &Table::clicked, this, pinRow);
    connect(m_ladder, &Table::rowEntered, this, [=, this] { pinRow(m_ladder->currentIndex()); });
    m_counts->setFixedHeight(m_counts->heightFor(kCountRows));

    setNames(m_log, "Log", tr("Decisions"));
    m_log->setReadOnly(true);
    m_log->setPlaceholderText(tr("On Auto, each change of rung is explained here."));
    m_log->setFrameShape(QFrame::NoFrame);

    m_log->setMinimumHeight(3 * fontMetrics().height());
    m_log->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    // The ladder takes all that it needs before the log grows.
    setColumn({makeControls(), {m_ladder, 100}, m_counts, {m_log, 1}});
}

QLayout* GovernorPanel::makeControls()
{
    for (const Preset preset : {Preset::Auto, Preset::High, Preset::Medium, Preset::Low})
        m_preset->addItem(nameOf(preset));
    connect(m_preset, &QComboBox::activated, this, [this](int index) {
        m_loop.commands().setPreset(static_cast<Preset>(index));
        refresh();
    });

    for (const int cap : FrameLoop::kUsualFrameCaps)
        offerCap(cap);
    offerCap(m_loop.frameCap());
    connect(m_cap, &QComboBox::activated, this,
            [this] { m_loop.setFrameCap(m_cap->currentData().toInt()); });

    m_pin->setCheckable(true);
    connect(m_pin, &QToolButton::clicked, this, [this](bool pinned) {
        if (pinned)
            m_loop.commands().pinRung(m_governor.rung());
        else
            m_loop.commands().unpinRung();
        refresh();
    });

    return makeRow({{m_preset, 1}, {m_cap, 1}, m_pin});
}

void GovernorPanel::offerCap(int cap)
{
    if (m_cap->findData(cap) < 0)
        m_cap->addItem(cap == 0 ? tr("No cap") : tr("%1 fps cap").arg(cap), cap);
}

void GovernorPanel::refresh()
{
    m_cap->setCurrentIndex(m_loop.past() ? -1 : m_cap->findData(m_loop.frameCap()));
    const PastFrame* past = m_loop.past();
    Governor::Status status{.rung = past && past->located() ? past->record.rung : -1};
    if (!past)
        m_governor.fill(status);
    else if (past->state)
        status = past->state->governor;
    const bool known = !past || past->state;

    for (QWidget* control : std::initializer_list<QWidget*>{m_preset, m_cap, m_pin})
        control->setEnabled(!past);
    m_preset->setCurrentIndex(known ? std::to_underlying(status.preset) : -1);
    m_pin->setChecked(status.pinned);
    showLadder(status);
    m_counts->setPlaceholder(past ? stringOf(past->lack) : QString());
    known ? showCounts(status) : m_counts->setRows({});
    showLog(status);
}

void GovernorPanel::showLadder(const Governor::Status& status)
{
    const RungSet passedOver = status.skipped | status.unavailable;
    std::vector<TableModel::Row> rows;
    for (int rung = 0; rung < kRungCount; ++rung) {
        const Emphasis other = passedOver[rung] ? Emphasis::Faint : Emphasis::Plain;
        rows.push_back({{{QString::number(rung)},
                         {QString::fromUtf8(kLadder[rung].name)},
                         {noteOn(status, rung)}},
                        rung == status.rung ? Emphasis::Current : other});
    }
    m_ladder->setRows(std::move(rows));
    if (!m_ladder->underMouse() && !m_ladder->hasFocus())
        m_ladder->scrollTo(m_ladder->model()->index(status.rung, 0));
}

void GovernorPanel::showCounts(const Governor::Status& status)
{
    const GovernorRules& rules = m_governor.rules();
    const float targetMs = status.targetMs;
    m_counts->setRows(
        {TableModel::figure({tr("State")}, {stateOf(status)},
                            tr("It changes the rung only on Auto, and while none is pinned")),
         TableModel::figure({tr("Target")},
                            {tr("%1 fps, %2").arg(qRound(1000 / targetMs)).arg(formatMs(targetMs))},
                            tr("The least of the display's rate, the frame cap and 60 fps")),
         TableModel::figure({tr("Last window")},
                            {status.windowMs ? formatMs(status.windowMs) : "–"},
                            tr("The mean frame of the last second that it judged")),
         runRow(tr("Slow windows"), status.slowRun, rules.slowWindows, theme().gpu,
                tr("Seconds in a row that were 10% over the target. A full bar steps down")),
         runRow(tr("Healthy windows"), status.healthyRun, rules.healthyWindows,
                theme().of(UnitState::Built),
                tr("Seconds in a row that were within 5% of the target. A full bar steps up"))});
}

void GovernorPanel::showLog(const Governor::Status& status)
{
    QStringList lines;
    if (std::exchange(m_logged, status.decisions) == status.decisions)
        return;
    for (const Decision& decision : status.decisions) {
        const auto seconds = static_cast<int>(decision.time.count());
        lines << stringOf(formatted("{}:{:02}  {}", seconds / 60, seconds % 60,
                                    Governor::describe(decision, status.machine)));
    }
    m_log->setPlainText(lines.join('\n'));
    m_log->moveCursor(QTextCursor::End);
}

} // namespace sf
