#pragma once

#include "runtime/Runtime.h"

#include <QPointF>
#include <QTimer>

class QMouseEvent;
class QWindow;

namespace sf {

/// The mouse over the world: it tells a drag from a click, and knows what it points at.
class Pointer : public QObject {
    Q_OBJECT

public:
    Pointer(QWindow& window, Runtime& runtime);

    /// `free` is false while the menu has the pointer.
    void take(const QMouseEvent& event, bool free);
    void leave();

signals:
    void dragged(QPointF points);
    void acted();

private:
    void click();
    void showCursor();
    Vec3 ray() const;
    std::optional<MonsterId> foe() const;

    QWindow& m_window;
    Runtime& m_runtime;
    std::optional<QPointF> m_at; ///< Empty while it is not over the world.
    std::optional<QPointF> m_pressedAt;
    bool m_dragging = false;
    QTimer m_look; ///< Monsters also move under a still pointer.
};

} // namespace sf
