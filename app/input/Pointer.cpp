#include "input/Pointer.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QStyleHints>
#include <QWindow>

namespace sf {

Pointer::Pointer(QWindow& window, Runtime& runtime) : m_window(window), m_runtime(runtime)
{
    m_look.setInterval(std::chrono::milliseconds(100));
    connect(&m_look, &QTimer::timeout, this, &Pointer::showCursor);
}

void Pointer::take(const QMouseEvent& event, bool free)
{
    // A button of the HUD has taken the press.
    if (!free || (m_runtime.chair().side() && event.exclusiveGrabber(event.points().first())))
        return leave();
    const QPointF at = event.position();
    const QPointF moved = at - std::exchange(m_at, at).value_or(at);
    if (!m_look.isActive())
        m_look.start();
    if (m_runtime.chair().side() && !m_runtime.inspection().freeCamera) {
        m_runtime.chair().point(m_runtime.frame().eye().position, ray());
    } else if (m_pressedAt && event.buttons() != Qt::NoButton) {
        m_dragging = m_dragging || (at - *m_pressedAt).manhattanLength() >
                                       QGuiApplication::styleHints()->startDragDistance();
        emit dragged(moved);
    }
    if (event.type() == QEvent::MouseButtonRelease && event.button() == Qt::LeftButton &&
        m_pressedAt && !m_dragging)
        click();
    if (event.buttons() == Qt::NoButton)
        m_pressedAt.reset();
    else if (!m_pressedAt)
        m_pressedAt = at;
    m_dragging = m_dragging && m_pressedAt;
    showCursor();
}

void Pointer::leave()
{
    m_at = m_pressedAt = std::nullopt;
    m_dragging = false;
    m_look.stop();
    showCursor();
}

void Pointer::click()
{
    if (m_runtime.frozen() || m_runtime.inspection().freeCamera)
        return;
    // The choice of a promotion is made on the panel's buttons.
    if (m_runtime.chair().side() && !m_runtime.chair().promotionChoice())
        m_runtime.chair().choose();
    else if (const std::optional<MonsterId> target = foe())
        m_runtime.fight().attack(Attack::Thrust, target);
    emit acted();
}

void Pointer::showCursor()
{
    Qt::CursorShape shape = Qt::ArrowCursor;
    if (m_dragging)
        shape = Qt::ClosedHandCursor;
    else if (foe())
        shape = Qt::CrossCursor;
    if (m_window.cursor().shape() != shape)
        m_window.setCursor(shape);
}

Vec3 Pointer::ray() const
{
    return m_runtime.frame().eye().rayThrough(
        {m_at->x() / m_window.width(), m_at->y() / m_window.height()});
}

std::optional<MonsterId> Pointer::foe() const
{
    if (!m_at || m_runtime.player().pose().aboard)
        return std::nullopt;
    return m_runtime.fight().foeMetBy(m_runtime.frame().eye().position, ray());
}

} // namespace sf
