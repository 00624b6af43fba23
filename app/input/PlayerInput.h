#pragma once

#include "input/GamepadSource.h"
#include "input/KeyboardSource.h"
#include "input/MouseSource.h"

namespace sf {

/// Joins a window's input sources into commands for the game.
class PlayerInput : public QObject {
    Q_OBJECT

public:
    PlayerInput(QWindow& window, Commands commands, Menu& menu, const Preferences& preferences);

    bool usingGamepad() const { return m_lastUsed == &m_gamepad; }
    /// The key or button to name in a prompt, on the device that was used last.
    QString nameOf(Action action) const;
    const Gamepad& gamepad() const { return m_gamepad.device(); }
    void setTyping(bool typing) { m_keyboard.setTyping(typing); }
    void addTool(PointerTool& tool) { m_mouse.addTool(tool); }

    /// It is shown events before the others. It must stay while the window gets them.
    void addSource(InputSource& source);

signals:
    void chatWanted();
    /// The controls or the camera have just been changed.
    void acted();
    /// Use was pressed with no vehicle or seat in reach.
    void nothingToUse();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listenTo(const InputSource* source);
    void perform(Action action);
    void turnCamera(Vec2 radians);
    void sendControls();

    Commands m_commands;
    Menu& m_menu;
    const Preferences& m_preferences;
    KeyboardSource m_keyboard{m_menu, m_preferences.bindings};
    MouseSource m_mouse;
    GamepadSource m_gamepad{m_menu, m_commands.runtime()};
    std::vector<InputSource*> m_sources{&m_keyboard, &m_mouse, &m_gamepad};
    const InputSource* m_lastUsed = &m_keyboard;
};

} // namespace sf
