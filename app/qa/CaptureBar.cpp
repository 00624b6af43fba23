#include "qa/CaptureBar.h"

#include "report/Report.h"
#include "widgets/Actions.h"
#include "widgets/Dialogs.h"

#include <QDesktopServices>
#include <QInputDialog>

namespace sf {

using namespace std::chrono_literals;

CaptureBar::CaptureBar(QaWorkspace& qa, QWidget& window) : m_qa(qa), m_window(window)
{
    setMenu(new QMenu(this));
    setPopupMode(InstantPopup);
    addRecordingActions();
    menu()->addSeparator();
    addFileActions();
    menu()->addSeparator();
    addPlayheadActions();

    connect(&qa.playhead(), &Playhead::changed, this,
            [this] { m_live->setEnabled(m_qa.playhead().time().has_value()); });
    connect(&qa.captures(), &CaptureStore::changed, this, &CaptureBar::follow);
    connect(&qa, &QaWorkspace::opened, this, &CaptureBar::follow);
    connect(&qa, &QaWorkspace::replayChanged, this, &CaptureBar::follow);
    connect(&m_clock, &QTimer::timeout, this, &CaptureBar::follow);
    m_clock.setInterval(1s);
    follow();
}

QAction* CaptureBar::add(const QString& name, const QString& text, const QKeySequence& keys,
                         const std::function<void()>& act)
{
    QAction* action = menu()->addAction(text, keys, this, act);
    action->setObjectName(name);
    // A tester may be running, with Shift held down.
    if (keys[0].keyboardModifiers() == Qt::NoModifier)
        action->setShortcuts({keys, Qt::SHIFT | keys[0].key()});
    return action;
}

void CaptureBar::addRecordingActions()
{
    CaptureStore& captures = m_qa.captures();
    add("marker", tr("Drop a marker…"), Qt::Key_F6, [this] { dropMarker(); });
    add("last minute", tr("Save the last minute"), Qt::Key_F7, [&] { captures.saveLastMinute(); });
    m_record = add("record", {}, Qt::Key_F8, [&] { captures.setRecording(!captures.writer()); });
    m_spikes = add("spikes", tr("Save on a spike"), Qt::CTRL | Qt::Key_K,
                   [&] { captures.setSavingSpikes(!captures.savingSpikes()); });
    m_spikes->setCheckable(true);
    add("folder", tr("Show the folder of captures"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, [&] {
        QDir().mkpath(captures.capturesFolder());
        QDesktopServices::openUrl(QUrl::fromLocalFile(captures.capturesFolder()));
    });
}

void CaptureBar::addFileActions()
{
    const auto ask = [this](const QString& title, const QStringList& filters, bool saving,
                            void (QaWorkspace::*act)(const QString&)) {
        return [=, this] {
            askForFile(m_window, title, m_qa.captures().capturesFolder(), filters, saving,
                       std::bind_front(act, &m_qa));
        };
    };
    const QStringList readable{tr("Captures and frame-time logs (*.sqlite *.csv *.json)"),
                               tr("All (*)")};
    add("open", tr("Open a capture…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
        ask(tr("Open a capture"), readable, false, &QaWorkspace::open));

    menu()->addSeparator();
    add("analyse", tr("Analyse"), Qt::Key_F9, [this] { m_qa.analyse(); });
    add("compare", tr("Compare with an earlier capture…"), Qt::CTRL | Qt::SHIFT | Qt::Key_D,
        ask(tr("The capture from before"), readable, false, &QaWorkspace::compareWith));
    add("export", tr("Export…"), Qt::CTRL | Qt::Key_E,
        ask(tr("Export"),
            {tr("Capture (*.sqlite)"), tr("A row for each frame (*.csv)"),
             tr("Trace for Perfetto (*.json)")},
            true, &QaWorkspace::exportTo));
    m_replay = add("replay", {}, Qt::Key_F10,
                   [this] { m_qa.replaying() ? m_qa.stopReplay() : m_qa.replay(); });
}

void CaptureBar::addPlayheadActions()
{
    Playhead& playhead = m_qa.playhead();
    const auto toHitch = [this](int direction) {
        return [=, this] {
            if (!m_qa.playhead().toHitch(direction))
                emit m_qa.announced(direction > 0 ? tr("There is no later hitch.")
                                                  : tr("There is no earlier hitch."));
        };
    };
    add("earlier hitch", tr("The hitch before"), Qt::CTRL | Qt::SHIFT | Qt::Key_Left, toHitch(-1));
    add("earlier frame", tr("The frame before"), Qt::CTRL | Qt::Key_Left,
        [&] { playhead.step(-1); });
    add("play", tr("Play or pause"), Qt::CTRL | Qt::Key_Space, [&] {
        playhead.setPlaying(playhead.time() && !playhead.playing() && !playhead.following());
    });
    add("later frame", tr("The next frame"), Qt::CTRL | Qt::Key_Right, [&] { playhead.step(1); });
    add("later hitch", tr("The next hitch"), Qt::CTRL | Qt::SHIFT | Qt::Key_Right, toHitch(1));
    m_live =
        add("live", tr("Back to live play"), Qt::CTRL | Qt::Key_L, [this] { m_qa.backToLive(); });
    add("bug report", tr("Write a bug report of this hitch"), Qt::CTRL | Qt::Key_B,
        [this] { m_qa.reportHitch(); });
}

void CaptureBar::dropMarker()
{
    if (m_qa.playhead().time())
        return emit m_qa.announced(tr("Markers are dropped in the present."));
    const std::optional<Seconds> time = m_qa.captures().dropMarker();
    if (!time)
        return;
    auto* dialog =
        makeInputDialog(m_window, tr("Marker at %1").arg(formatMoment(*time)),
                        tr("The moment and its picture are marked. What did you notice?"));
    dialog->setCancelButtonText(tr("No note"));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, time](const QString& note) { m_qa.captures().annotate(*time, note); });
    dialog->open();
}

void CaptureBar::follow()
{
    const CaptureWriter* writer = m_qa.captures().writer();
    m_record->setText(writer ? tr("Stop recording") : tr("Record"));
    m_spikes->setChecked(m_qa.captures().savingSpikes());
    m_replay->setText(m_qa.replaying() ? tr("Stop the replay") : tr("Replay the path"));
    m_live->setEnabled(m_qa.playhead().time().has_value());
    if (writer) {
        const QString length = stringOf(formatMoment(writer->length()));
        setText(tr("● Re&cording %1 ▾").arg(length.section('.', 0, 0)));
    } else {
        setText(m_qa.replaying() ? tr("▶ Replaying a &capture ▾") : tr("&Capture ▾"));
    }
    if (m_clock.isActive() != (writer != nullptr)) {
        writer ? m_clock.start() : m_clock.stop();
        setStyleSheet(writer ? QString("QToolButton { color: %1; }").arg(theme().budget.name())
                             : "");
    }
}

} // namespace sf
