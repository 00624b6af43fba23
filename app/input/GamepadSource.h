#pragma once

#include "client/ChessClient.h"
#include "input/Gamepad.h"
#include "input/InputSource.h"
#include "menu/Menu.h"

namespace sf {

class GamepadSource : public InputSource {
public:
    GamepadSource(Menu& menu, const ChessClient& chess);

    Controls held() const override
    {
        return {-m_pad.leftStick.y, m_pad.leftStick.x, m_pad.east, m_pad.south, m_pad.triggers};
    }
    QString nameOf(Action action) const override;
    const Gamepad& device() const { return m_gamepad; }

private:
    void onButton(Gamepad::Button button);
    void onPoll(float seconds);

    Menu& m_menu;
    const ChessClient& m_chess;
    Gamepad m_gamepad;
    Gamepad::State m_pad; ///< At rest while another program has the focus.
    bool m_padLocked = false;
};

} // namespace sf
