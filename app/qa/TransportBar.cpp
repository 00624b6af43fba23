#include "qa/TransportBar.h"

#include "report/Report.h"
#include "widgets/Theme.h"

#include <QAction>

namespace sf {

TransportBar::TransportBar(QaWorkspace& qa, const QObject& menu)
    : QToolBar(tr("Playhead")), m_qa(qa)
{
    constexpr std::chrono::milliseconds kSurveyEvery{970};
    constexpr int kSourceLetters = 16;
    setObjectName("transport");
    setMovable(false);
    toggleViewAction()->setVisible(false);

    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_source->setMinimumContentsLength(kSourceLetters);
    connect(m_source, &QComboBox::activated, this,
            [this](int index) { index == 0 ? m_qa.backToLive() : m_qa.backToFile(); });
    addWidget(m_source);
    addButton(menu, "earlier hitch", tr("◀ Hitch"));
    addButton(menu, "earlier frame", "◀");
    m_play = addButton(menu, "play", tr("Pause"));
    m_play->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Pause")) + 24);
    addButton(menu, "later frame", "▶");
    addButton(menu, "later hitch", tr("Hitch ▶"));
    addWidget(m_scrubber);

    m_time->setObjectName("Playhead time");
    m_time->setAlignment(Qt::AlignCenter);
    m_time->setMinimumWidth(fontMetrics().horizontalAdvance("00:00.000 of 00:00.0") + 12);
    addWidget(m_time);
    m_live = addButton(menu, "live", tr("Back to live"));

    connect(&qa, &QaWorkspace::opened, this, &TransportBar::showSources);
    connect(&qa, &QaWorkspace::framesChanged, this, &TransportBar::survey);
    connect(&qa, &QaWorkspace::selected, m_scrubber, qOverload<>(&QWidget::update));
    connect(&qa.playhead(), &Playhead::changed, this, &TransportBar::showTime);
    connect(&m_timer, &QTimer::timeout, this,
            [this] { m_qa.live() && isVisible() ? survey() : showTime(); });
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.start(kSurveyEvery);
    showSources();
}

QToolButton* TransportBar::addButton(const QObject& menu, const char* action, const QString& text)
{
    auto* triggered = menu.findChild<QAction*>(action);
    QToolButton* button = makeButton(
        text, QString("%1 (%2)").arg(triggered->text(), triggered->shortcut().toString()));
    button->setObjectName(triggered->text());
    button->setAutoRepeat(text.size() == 1);
    connect(button, &QToolButton::clicked, triggered, &QAction::trigger);
    addWidget(button);
    return button;
}

void TransportBar::survey()
{
    m_scrubber->survey();
    showTime();
}

void TransportBar::showSources()
{
    m_source->clear();
    m_source->addItem(tr("This game"));
    if (!m_qa.fileName().isEmpty())
        m_source->addItem(fontMetrics().elidedText(m_qa.fileName(), Qt::ElideMiddle,
                                                   m_source->sizeHint().width() - 30));
    m_source->setCurrentIndex(m_qa.live() ? 0 : 1);

    survey();
}

void TransportBar::showTime()
{
    const Playhead& playhead = m_qa.playhead();
    const std::optional<Seconds> time = playhead.time();
    const QString end = stringOf(formatMoment(m_qa.extent().second));
    if (!time)
        m_time->setText(tr("● Live, %1").arg(end.section('.', 0, 0)));
    else if (playhead.following())
        m_time->setText(tr("● Following, %1").arg(end.section('.', 0, 0)));
    else
        m_time->setText(tr("%1 of %2").arg(stringOf(formatInstant(*time)), end));
    m_play->setText(time && !playhead.playing() && !playhead.following() ? tr("Play")
                                                                         : tr("Pause"));
    m_live->setEnabled(time.has_value());
    m_live->setText(m_qa.live() ? tr("Back to live") : tr("To this game"));
    m_scrubber->update();
}

} // namespace sf
