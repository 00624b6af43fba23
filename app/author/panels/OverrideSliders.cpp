#include "author/panels/OverrideSliders.h"
#include "editing/Edits.h"

#include <QGridLayout>
#include <QSlider>

namespace sf {

OverrideSliders::OverrideSliders(EditSession& session)
    : m_session(session),
      m_commands(session.game().commands()),
      m_dials{{tr("Build"), "m", 10, 40, 600, &StreamingOverrides::buildDistance,
               [](const Runtime& now) { return now.frame().ranges.build; }},
              {tr("Keep"), "m", 4, 0, 240, &StreamingOverrides::dropMargin,
               [](const Runtime& now) { return now.frame().ranges.margin(); }},
              {tr("Detail"), "m", 1, 10, 200, &StreamingOverrides::detailDistance,
               [](const Runtime& now) { return now.frame().quality.detailDistance; }},
              {tr("Ahead"), "s", 0.1F, 0, 6, &StreamingOverrides::lookAheadSeconds,
               [](const Runtime& now) {
                   return static_cast<float>(now.frame().ranges.lookAhead.count());
               }},
              {tr("Upload"), "kB", 10, 10, 2000, &StreamingOverrides::kilobytesAFrame,
               [](const Runtime& now) {
                   return now.world().streaming.kilobytesAFrame.value_or(StreamingBudget().bytes /
                                                                         1000.0F);
               }},
              {tr("Hour"), "", 0.25F, 0, 23.75F, nullptr,
               [](const Runtime& now) { return now.clock().hour; }}},
      m_rung(makeComboBox("Preview", tr("Rung"),
                          tr("Pin a rung, to see the world as a slower machine would"))),
      m_reset(makeButton(tr("Reset"), tr("Go back to the governor's rung and its own values")))
{
    const std::array tips{tr("Pieces are built within this distance"),
                          tr("They are dropped this much farther away"),
                          tr("They are drawn in full within this distance"),
                          tr("How far along the player's way streaming looks"),
                          tr("What may be handed to the renderer in a frame"),
                          tr("The time of day, which then stands still")};
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    int row = 0;
    for (Dial& dial : m_dials) {
        dial.slider = new QSlider(Qt::Horizontal);
        setNames(dial.slider, dial.name, dial.name, tips[row]);
        dial.slider->setFocusPolicy(Qt::TabFocus);
        dial.slider->setRange(qRound(dial.least / dial.step), qRound(dial.most / dial.step));
        connect(dial.slider, &QSlider::valueChanged, this,
                [this, &dial](int steps) { set(dial, steps * dial.step); });
        dial.figure = new QLabel;
        dial.figure->setToolTip(tips[row]);
        dial.figure->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        dial.figure->setMinimumWidth(fontMetrics().horizontalAdvance("0000 kB"));
        grid->addWidget(new QLabel(dial.name), row, 0);
        grid->addWidget(dial.slider, row, 1);
        grid->addWidget(dial.figure, row++, 2);
    }

    m_rung->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_rung->setPlaceholderText(tr("Preview a rung"));
    for (const auto& [index, rung] : std::views::enumerate(kLadder))
        m_rung->addItem(QString("%1  %2").arg(index).arg(QString::fromUtf8(rung.name)));
    connect(m_rung, &QComboBox::activated, this, [this](int rung) { m_commands.pinRung(rung); });
    connect(m_reset, &QToolButton::clicked, this, [this] {
        m_commands.inspect([](Inspection& inspection) { inspection.overrides = {}; });
        if (m_runtime.governor().pinned())
            m_commands.unpinRung();
    });
    grid->addWidget(m_rung, row, 0, 1, 2);
    grid->addWidget(m_reset, row, 2);
    grid->addWidget(m_save, row + 1, 0, 1, 3, Qt::AlignRight);
    connect(m_save, &QToolButton::clicked, this, &OverrideSliders::save);
}

/// A world's distances are those of the top rung, so these are scaled to look the same on this one.
void OverrideSliders::save()
{
    StreamingOverrides own = m_runtime.inspection().overrides;
    const Quality rung = m_runtime.usualQuality();
    own.buildDistance = own.buildDistance.transform(
        [&](float metres) { return std::min(std::round(metres / rung.reach), 600.0F); });
    own.detailDistance = own.detailDistance.transform([&](float metres) {
        return std::min(std::round(metres * Quality().detailDistance / rung.detailDistance),
                        200.0F);
    });
    if (m_session.perform(savingStreaming(own)))
        m_commands.inspect([](Inspection& inspection) { inspection.overrides = {}; });
}

void OverrideSliders::set(const Dial& dial, float value)
{
    if (dial.overrides)
        m_commands.inspect(
            [&](Inspection& inspection) { inspection.overrides.*dial.overrides = value; });
    else
        m_commands.setClock({value, false});
    follow();
}

void OverrideSliders::follow()
{
    const StreamingOverrides& overrides = m_runtime.inspection().overrides;
    for (const Dial& dial : m_dials) {
        const std::optional<float> own = dial.overrides ? overrides.*dial.overrides : std::nullopt;
        const float value = own.value_or(dial.usual(m_runtime));
        const QSignalBlocker blocker(dial.slider);
        if (!dial.slider->isSliderDown())
            dial.slider->setValue(qRound(value / dial.step));
        dial.slider->setEnabled(dial.overrides || m_runtime.client().maySetClock());
        dial.figure->setText(
            dial.overrides
                ? QString("%1 %2").arg(value, 0, 'f', dial.step < 1 ? 1 : 0).arg(dial.unit)
                : stringOf(formatHour(value)));
        dial.figure->setForegroundRole(own ? QPalette::WindowText : QPalette::PlaceholderText);
    }
    const Governor& governor = m_runtime.governor();
    m_rung->setCurrentIndex(governor.pinned() ? governor.rung() : -1);
    m_save->setEnabled(m_session.editor().ready() && overrides != StreamingOverrides());
    m_reset->setEnabled(governor.pinned() || overrides != StreamingOverrides());
}

} // namespace sf
