#include "input/MouseSource.h"

#include <QGuiApplication>
#include <QStyleHints>

namespace sf {

MouseSource::MouseSource(QWindow& window, Commands commands, Menu& menu,
                         const Preferences& preferences)
    : m_window(window), m_commands(commands), m_menu(menu), m_preferences(preferences)
{
    m_cursorCheck.setInterval(std::chrono::milliseconds(100));
    connect(&m_cursorCheck, &QTimer::timeout, this, &MouseSource::showCursor);
}

bool MouseSource::take(QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        onMouse(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonDblClick:
        if (m_dragOwner && m_clicked &&
            static_cast<QMouseEvent&>(event).button() == Qt::LeftButton && m_clicked->doubleClick())
            m_dragOwner = nullptr;
        break;
    case QEvent::Leave:
        leave();
        break;
    case QEvent::Wheel:
        onWheel(static_cast<QWheelEvent&>(event).angleDelta().y() /
                float{QWheelEvent::DefaultDeltasPerStep});
        break;
    default:
        break;
    }
    return false;
}

void MouseSource::onMouse(const QMouseEvent& event)
{
    if (event.type() == QEvent::MouseButtonPress)
        emit used();
    const bool onHudButton = event.exclusiveGrabber(event.points().first()) != nullptr;
    if (m_menu.isOpen() || onHudButton)
        return leave();
    const QPointF at = event.position();
    const QPointF moved = at - std::exchange(m_at, at).value_or(at);
    if (!m_cursorCheck.isActive())
        m_cursorCheck.start();
    for (PointerTool* tool : m_tools)
        tool->hover(spot());

    if (!m_dragOwner && event.type() == QEvent::MouseButtonPress) {
        m_dragOwner = *std::ranges::find_if(m_tools, &PointerTool::beginDrag);
        m_pressedAt = at;
    } else if (m_dragOwner && event.buttons() != Qt::NoButton) {
        m_dragging |= (at - m_pressedAt).manhattanLength() >
                      QGuiApplication::styleHints()->startDragDistance();
        m_dragOwner->drag({moved.x(), moved.y()});
    } else if (m_dragOwner) {
        release(event.button());
    }
    showCursor();
}

void MouseSource::release(Qt::MouseButton button)
{
    PointerTool* owner = std::exchange(m_dragOwner, nullptr);
    const bool dragged = std::exchange(m_dragging, false);
    if (button != Qt::LeftButton)
        return owner->cancelDrag();
    if (dragged) {
        owner->endDrag(spot());
    } else {
        const auto taker =
            std::ranges::find_if(m_tools, [&](PointerTool* tool) { return tool->click(spot()); });
        m_clicked = taker == m_tools.end() ? nullptr : *taker;
    }
    emit acted();
}

void MouseSource::drag(Vec2 points)
{
    constexpr float kRadiansPerPoint = 0.005F;
    emit turned(points * kRadiansPerPoint * (m_preferences.mouseSpeed / 100.0F));
}

void MouseSource::onWheel(float notches)
{
    if (m_menu.isOpen()) {
        for (m_notches += notches; std::abs(m_notches) >= 1; m_notches -= glm::sign(m_notches))
            m_menu.select(m_menu.current() + (m_notches > 0 ? -1 : 1));
        return;
    }
    m_commands.zoom(notches);
    emit acted();
}

void MouseSource::leave()
{
    m_at.reset();
    if (PointerTool* owner = std::exchange(m_dragOwner, nullptr))
        owner->cancelDrag();
    m_dragging = false;
    m_cursorCheck.stop();
    showCursor();
}

void MouseSource::showCursor()
{
    Qt::CursorShape shape = Qt::ArrowCursor;
    for (const PointerTool* tool : m_tools) {
        if (m_at && shape == Qt::ArrowCursor && (!m_dragging || tool == m_dragOwner))
            shape = tool->cursorAt(spot(), m_dragging);
    }
    if (m_window.cursor().shape() != shape)
        m_window.setCursor(shape);
}

} // namespace sf
