#pragma once

#include "input/Gamepad.h"
#include "input/Pointer.h"
#include "menu/Menu.h"
#include "runtime/Runtime.h"
#include "storage/Preferences.h"

#include <map>

class QKeyEvent;
class QWindow;

namespace sf {

/// Turns a window's keys and pointer, and a gamepad, into a runtime's controls and camera orbit.
/// While the menu is open, they work that instead.
class PlayerInput : public QObject {
    Q_OBJECT

public:
    PlayerInput(QWindow& window, Runtime& runtime, Menu& menu, const Preferences& preferences);

    /// Whether the gamepad was touched more recently than the keys.
    bool usingGamepad() const { return m_usingGamepad; }

    /// The key, or the gamepad's button, to name in a prompt.
    QString nameOf(Action action) const;

    const Gamepad& gamepad() const { return m_gamepad; }

    /// While the player types a line of chat, the keys are left to the HUD.
    void setTyping(bool typing);

signals:
    void chatWanted();

    /// The controls or the camera have just been changed.
    void acted();

    /// Use was pressed with no vehicle or seat in reach.
    void nothingToUse();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool onKey(const QKeyEvent& event);
    bool onMenuKey(const QKeyEvent& event, std::optional<Action> action);
    void onButton(Gamepad::Button button);
    void onPoll(float seconds);
    void onWheel(float notches);
    void perform(Action action);
    void turnCamera(Vec2 radians);
    void publish();

    Runtime& m_runtime;
    Menu& m_menu;
    const Preferences& m_preferences;
    Pointer m_pointer;
    Gamepad m_gamepad;
    Gamepad::State m_pad; ///< At rest while another program has the focus.
    bool m_usingGamepad = false;
    bool m_typing = false;
    bool m_padLocked = false;
    std::map<quint32, Action> m_held; ///< By key code, since two keys may share an action.
    float m_notches = 0;
    QTimer m_focusLoss;
};

} // namespace sf
