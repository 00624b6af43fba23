#include "qa/panels/GovernorPanel.h"

#include "text/Format.h"

namespace sf {
namespace {

using Emphasis = TableModel::Emphasis;

constexpr int kCountRows = 4;
constexpr int kLogLines = 200;

QString noteOn(const Governor& governor, int rung)
{
    if (governor.unavailable()[rung])
        return tr("for GPUs");
    if (governor.skipped()[rung])
        return tr("skipped");
    for (const Preset preset : {Preset::High, Preset::Medium, Preset::Low}) {
        if (rungOf(preset) == rung)
            return nameOf(preset);
    }
    return {};
}

QString stateOf(const Governor& governor)
{
    switch (governor.state()) {
    case Governor::State::Held:
        return governor.pinned() ? tr("pinned") : tr("held by the preset");
    case Governor::State::Waiting:
        return tr("waiting to judge");
    case Governor::State::Trying:
        return tr("trying a step");
    case Governor::State::Judging:
        break;
    }
    return governor.stepsUp() ? tr("judging") : tr("judging, down only");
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
        if (!m_governor.unavailable()[index.row()])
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
    m_log->setMaximumBlockCount(kLogLines);
    m_log->setMinimumHeight(4 * fontMetrics().height());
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
    m_cap->setCurrentIndex(m_cap->findData(m_loop.frameCap()));
    m_preset->setCurrentIndex(std::to_underlying(m_governor.preset()));
    m_pin->setChecked(m_governor.pinned());
    showLadder();
    showCounts();
    showLog();
}

void GovernorPanel::showLadder()
{
    const RungSet passedOver = m_governor.skipped() | m_governor.unavailable();
    std::vector<TableModel::Row> rows;
    for (int rung = 0; rung < kRungCount; ++rung) {
        const Emphasis other = passedOver[rung] ? Emphasis::Faint : Emphasis::Plain;
        rows.push_back({{{QString::number(rung)},
                         {QString::fromUtf8(kLadder[rung].name)},
                         {noteOn(m_governor, rung)}},
                        rung == m_governor.rung() ? Emphasis::Current : other});
    }
    m_ladder->setRows(std::move(rows));
    if (!m_ladder->underMouse() && !m_ladder->hasFocus())
        m_ladder->scrollTo(m_ladder->model()->index(m_governor.rung(), 0));
}

void GovernorPanel::showCounts()
{
    const GovernorRules& rules = m_governor.rules();
    const float targetMs = m_governor.targetMs();
    m_counts->setRows(
        {TableModel::figure({tr("State")}, {stateOf(m_governor)},
                            tr("It changes the rung only on Auto, and while none is pinned")),
         TableModel::figure({tr("Target")},
                            {tr("%1 fps, %2").arg(qRound(1000 / targetMs)).arg(formatMs(targetMs))},
                            tr("The least of the display's rate, the frame cap and 60 fps")),
         runRow(tr("Slow windows"), m_governor.slowRun(), rules.slowWindows, theme().gpu,
                tr("Seconds in a row that were 10% over the target. A full bar steps down")),
         runRow(tr("Healthy windows"), m_governor.healthyRun(), rules.healthyWindows,
                theme().of(UnitState::Built),
                tr("Seconds in a row that were within 5% of the target. A full bar steps up"))});
}

void GovernorPanel::showLog()
{
    const RingBuffer<Decision>& log = m_governor.log();
    const std::size_t first = log.indexAfter(std::exchange(m_logged, log.pushed()));
    for (std::size_t index = first; index < log.size(); ++index) {
        const auto seconds = static_cast<int>(log[index].time.count());
        m_log->appendPlainText(stringOf(formatted("{}:{:02}  {}", seconds / 60, seconds % 60,
                                                  m_governor.describe(log[index]))));
    }
}

} // namespace sf
