#pragma once

#include "runtime/Runtime.h"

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
    explicit WorldBar(Runtime& runtime);

    void addClockActions(QMenu& menu);

private:
    QToolButton* makePlaces();
    void followClock();

    Runtime& m_runtime;
    QSlider* m_minutes;
    QLabel* m_time;
    QToolButton* m_hold;
    QTimer m_refresh;
};

} // namespace sf
