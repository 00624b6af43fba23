#pragma once

#include "runtime/Commands.h"
#include "widgets/Controls.h"

#include <QSlider>
#include <QTimer>
#include <QWidget>

class QMenu;

namespace sf {

/// The toolbar's controls for where and when the player is.
class WorldBar : public QWidget {
    Q_OBJECT

public:
    explicit WorldBar(Commands commands);

    void addClockActions(QMenu& menu);

private:
    QToolButton* makePlaces();
    void followClock();

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    QSlider* m_minutes = new QSlider(Qt::Horizontal);
    QLabel* m_time = new QLabel("00:00");
    QToolButton* m_hold = new QToolButton;
    QTimer m_refresh;
};

} // namespace sf
