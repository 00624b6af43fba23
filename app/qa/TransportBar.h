#pragma once

#include "qa/Scrubber.h"
#include "widgets/Controls.h"

#include <QToolBar>

namespace sf {

/// The playhead's controls, along the foot of the window.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    /// Its buttons trigger the actions of `menu`, which is a `CaptureBar`.
    TransportBar(QaWorkspace& qa, const QObject& menu);

private:
    QToolButton* addButton(const QObject& menu, const char* action, const QString& text);
    void survey();
    void showSources();
    void showTime();

    QaWorkspace& m_qa;
    QComboBox* m_source =
        makeComboBox("Timeline", tr("Timeline"), tr("Whose frames the panels show"));
    QToolButton* m_play = nullptr;
    QToolButton* m_live = nullptr;
    Scrubber* m_scrubber = new Scrubber(m_qa);
    QLabel* m_time = new QLabel;
    QTimer m_timer;
};

} // namespace sf
