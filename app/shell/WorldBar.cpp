#include "shell/WorldBar.h"

#include "widgets/Actions.h"
#include "widgets/Boxes.h"

namespace sf {

using namespace std::chrono_literals;

WorldBar::WorldBar(Commands commands) : m_commands(commands)
{
    setNames(m_minutes, "Time", tr("Time of day"), tr("The time of day"));
    m_minutes->setRange(0, 24 * 60 - 1);
    m_minutes->setSingleStep(10);
    m_minutes->setPageStep(60);
    m_minutes->setFixedWidth(170);
    m_minutes->setFocusPolicy(Qt::TabFocus);
    connect(m_minutes, &QSlider::valueChanged, this, [this](int minutes) {
        const float hour = static_cast<float>(minutes) / 60;
        m_commands.setClock({hour, !m_hold->isChecked()});
        m_time->setText(stringOf(formatHour(hour)));
    });

    m_hold->setText(tr("Hold"));
    m_hold->setToolTip(tr("Stop the sun where it is"));
    m_hold->setCheckable(true);
    m_hold->setFocusPolicy(Qt::TabFocus);
    connect(m_hold, &QToolButton::clicked, this,
            [this](bool held) { m_commands.setClock({m_runtime.clock().hour, !held}); });

    QHBoxLayout* row = makeRow({kSpacer, makePlaces(), m_time, m_minutes, m_hold}, this);
    row->insertSpacing(row->indexOf(m_time), 8);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    connect(&m_refresh, &QTimer::timeout, this, &WorldBar::followClock);
    m_refresh.start(500ms);
}

QToolButton* WorldBar::makePlaces()
{
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const Place& place : m_runtime.world().places) {
            menu->addAction(asMenuText(stringOf(place.name)), this,
                            [this, place] { m_commands.travelTo(place); });
        }
    });
    return makeMenuButton(tr("&Go to ▾"), menu);
}

void WorldBar::addClockActions(QMenu& menu)
{
    const auto turnBy = [this](int minutes) {
        return [this, minutes] {
            const int day = m_minutes->maximum() + 1;
            if (m_minutes->isEnabled())
                m_minutes->setValue((m_minutes->value() + minutes + day) % day);
        };
    };
    menu.addAction(tr("An hour earlier"), Qt::CTRL | Qt::Key_Comma, this, turnBy(-60));
    menu.addAction(tr("An hour later"), Qt::CTRL | Qt::Key_Period, this, turnBy(60));
    QAction* hold = addSwitch(menu, tr("Hold the hour"), Qt::CTRL | Qt::Key_U,
                              [this](bool) { m_hold->click(); });
    connect(&menu, &QMenu::aboutToShow, this, [=, this] { hold->setChecked(m_hold->isChecked()); });
}

void WorldBar::followClock()
{
    if (m_minutes->isSliderDown())
        return;
    const bool mayChange = m_runtime.client().maySetClock();
    m_minutes->setEnabled(mayChange);
    m_hold->setEnabled(mayChange);
    message::Clock clock = m_runtime.clock();
    if (const PastFrame* past = m_runtime.past())
        clock.hour = past->record.standpoint.hourOfDay();
    const QSignalBlocker blocker(m_minutes);
    m_minutes->setValue(static_cast<int>(clock.hour * 60));
    m_time->setText(stringOf(formatHour(clock.hour)));
    m_hold->setChecked(!clock.running);
}

} // namespace sf
