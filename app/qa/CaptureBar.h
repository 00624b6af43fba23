#pragma once

#include "qa/QaWorkspace.h"

#include <QToolButton>

namespace sf {

/// The toolbar's Capture menu, with its keys and dialogs. It shows when a recording is running.
class CaptureBar : public QToolButton {
    Q_OBJECT

public:
    CaptureBar(QaWorkspace& qa, QWidget& window);

private:
    QAction* add(const QString& name, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& act);
    void addRecordingActions();
    void addFileActions();
    void addPlayheadActions();
    void dropMarker();
    void follow();

    QaWorkspace& m_qa;
    QWidget& m_window;
    QAction* m_record = nullptr;
    QAction* m_spikes = nullptr;
    QAction* m_replay = nullptr;
    QAction* m_live = nullptr;
    QTimer m_clock;
};

} // namespace sf
