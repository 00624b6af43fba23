#pragma once

#include "input/GameTools.h"
#include "input/InputSource.h"
#include "input/TouchLayout.h"
#include "menu/Menu.h"

#include <QQuickWindow>

namespace sf {

/// A touch screen. Where a finger lands decides what it does until it lifts, so any number work at
/// once. One that lands on the menu or on a part of the HUD is passed on as a mouse.
class TouchSource : public InputSource {
    Q_OBJECT

public:
    struct Stick {
        QPointF centre;
        Vec2 push{}; ///< At most 1 long, with y downwards.
        bool sprinting = false;
    };

    TouchSource(QQuickWindow& window, Commands commands, const Menu& menu);

    bool take(QEvent& event) override;
    Controls held() const override;

    /// While it is off, Qt makes a mouse of the first finger.
    void setEnabled(bool enabled);

    TouchLayout layout() const { return TouchLayout::of(m_runtime, m_window.size()); }
    std::optional<Stick> stick() const;
    bool holds(Action action) const;

    /// Whether the event that the window is getting is one of its own mouse events.
    bool forwarding() const { return m_forwarding; }

private:
    enum class Role : std::uint8_t { Stick, Button, Look, Board, Pointer };

    struct Finger {
        Role role{};
        QPointF from;
        QPointF at;
        Action action{};
        Doing doing{}; ///< A button lets go when this changes, since it then means something else.
        bool strayed = false;
    };

    void onTouch(const QTouchEvent& event);
    void press(int id, QPointF at);
    void move(Finger& finger, QPointF to);
    void look(const Finger& finger, QPointF to);
    void lift(int id);
    /// Ends what each such finger does, with no click, move or blow.
    void cancel(const std::function<bool(int id, const Finger&)>& which);
    void cancelAll();
    void forward(QEvent::Type type, QPointF at);
    const Finger* fingerAs(Role role, const Finger* besides = nullptr) const;
    Vec2 spotAt(QPointF at) const
    {
        return {at.x() / m_window.width(), at.y() / m_window.height()};
    }

    QQuickWindow& m_window;
    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    const Menu& m_menu;
    ChessTool m_chess{m_commands};
    AttackTool m_attack{m_commands};
    std::map<int, Finger> m_fingers; ///< By Qt's id.
    bool m_enabled = true;
    bool m_forwarding = false;
};

} // namespace sf
