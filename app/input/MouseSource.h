#pragma once

#include "input/GameTools.h"
#include "input/InputSource.h"
#include "menu/Menu.h"
#include "storage/Preferences.h"

#include <QMouseEvent>
#include <QTimer>
#include <QWindow>

namespace sf {

/// Tells a drag from a click, and gives each to one tool. It is the last tool itself, and turns the
/// camera with any drag that no other wants.
class MouseSource : public InputSource, private PointerTool {
public:
    MouseSource(QWindow& window, Commands commands, Menu& menu, const Preferences& preferences);

    bool take(QEvent& event) override;
    /// After the game's own. It must stay while the window gets events.
    void addTool(PointerTool& tool) { m_tools.insert(m_tools.end() - 1, &tool); }

private:
    bool beginDrag() override { return true; }
    void drag(Vec2 points) override;
    Qt::CursorShape cursorAt(Vec2, bool dragging) const override
    {
        return dragging ? Qt::ClosedHandCursor : Qt::ArrowCursor;
    }

    void onMouse(const QMouseEvent& event);
    void onWheel(float notches);
    void release(Qt::MouseButton button);
    void leave();
    void showCursor();
    Vec2 spot() const { return {m_at->x() / m_window.width(), m_at->y() / m_window.height()}; }

    QWindow& m_window;
    Commands m_commands;
    Menu& m_menu;
    const Preferences& m_preferences;
    ChessTool m_chess{m_commands};
    AttackTool m_attack{m_commands};
    std::vector<PointerTool*> m_tools{&m_chess, &m_attack, this};
    PointerTool* m_dragOwner = nullptr; ///< From a press until all buttons are up.
    PointerTool* m_clicked = nullptr;
    std::optional<QPointF> m_at; ///< Empty while it is not over the world.
    QPointF m_pressedAt;
    bool m_dragging = false;
    float m_notches = 0;
    QTimer m_cursorCheck; ///< Monsters also move under a still pointer.
};

} // namespace sf
