#pragma once

#include "runtime/Runtime.h"

#include <QObject>
#include <QPointF>
#include <QTimer>

#include <map>

class QKeyEvent;
class QMouseEvent;
class QWindow;

namespace sf {

/// Turns a window's keys and pointer into a runtime's controls and camera orbit.
class PlayerInput : public QObject {
    Q_OBJECT

public:
    PlayerInput(QWindow& window, Runtime& runtime);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Action { Forward, Back, Left, Right, Run, Jump };

    static std::optional<Action> actionOf(const QKeyEvent& event);
    bool onKey(const QKeyEvent& event);
    void onPointer(const QMouseEvent& event);
    void zoom(float notches);
    void publish();

    QWindow& m_window;
    Runtime& m_runtime;
    std::map<quint32, Action> m_held; ///< By scan code, since two keys may share an action.
    std::optional<QPointF> m_draggedTo;
    QTimer m_focusLoss;
};

} // namespace sf
