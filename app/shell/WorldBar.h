#pragma once

#include "runtime/Commands.h"
#include "widgets/Controls.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QMenu;
class QSlider;
class QToolButton;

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
    QSlider* m_minutes;
    QLabel* m_time;
    QToolButton* m_hold;
    QTimer m_refresh;
};

} // namespace sf
