#pragma once

#include "qa/Workbench.h"

#include <QToolButton>

namespace sf {

/// The toolbar's Capture menu, with its keys and dialogs. It shows when a recording is running.
class CaptureBar : public QToolButton {
    Q_OBJECT

public:
    CaptureBar(Workbench& workbench, QWidget& window);

private:
    QAction* add(const QString& name, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& act);
    void addRecordingActions();
    void addFileActions();
    void dropMarker();
    void follow();

    Workbench& m_workbench;
    QWidget& m_window;
    QAction* m_record = nullptr;
    QAction* m_spikes = nullptr;
    QAction* m_replay = nullptr;
    QAction* m_live = nullptr;
    QTimer m_clock;
};

} // namespace sf
