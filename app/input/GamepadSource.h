#pragma once

#include "input/Gamepad.h"
#include "input/InputSource.h"
#include "menu/Menu.h"
#include "runtime/Runtime.h"

namespace sf {

class GamepadSource : public InputSource {
public:
    GamepadSource(Menu& menu, const Runtime& runtime);

    Controls held() const override
    {
        return {-m_pad.leftStick.y, m_pad.leftStick.x, m_pad.east, m_pad.south, m_pad.triggers};
    }
    QString nameOf(Action action) const override;
    const Gamepad& device() const { return m_gamepad; }

private:
    void onButton(Gamepad::Button button);
    void onPoll(float seconds);

    /// At the chessboard and in a conversation, directions move a cursor.
    bool steersCursor() const
    {
        return m_runtime.chess().side() || m_runtime.story().conversation();
    }

    bool onWheel() const { return m_menu.isOpen() && m_menu.page() == Menu::Page::Gestures; }

    Menu& m_menu;
    const Runtime& m_runtime;
    Gamepad m_gamepad;
    Gamepad::State m_pad; ///< At rest while another program has the focus.
    bool m_padLocked = false;
    bool m_stickLocked = false;
};

} // namespace sf
