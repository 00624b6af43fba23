#pragma once

#include "input/GamepadSource.h"
#include "input/KeyboardSource.h"
#include "input/Latches.h"
#include "input/MouseSource.h"
#include "input/TouchSource.h"

namespace sf {

enum class Device : std::uint8_t { Keys, Gamepad, Touch };

/// Joins a window's input sources into commands for the game.
class PlayerInput : public QObject {
    Q_OBJECT

public:
    PlayerInput(QQuickWindow& window, Commands commands, Menu& menu,
                const Preferences& preferences);

    /// The one that was used last. The mouse counts with the keys.
    Device device() const { return m_device; }
    /// The key or button to name in a prompt, on that device. A touch screen has none.
    QString nameOf(Action action) const;
    const Gamepad& gamepad() const { return m_gamepad.device(); }
    TouchSource& touch() { return m_touch; }
    const Controls& latched() const { return m_latches.on(); }
    void perform(Action action);
    void setTyping(bool typing) { m_keyboard.setTyping(typing); }
    void addTool(PointerTool& tool) { m_mouse.addTool(tool); }

    /// It is shown events before the others. It must stay while the window gets them.
    void addSource(InputSource& source);

signals:
    void deviceChanged();
    /// Outside the menu, or to open it.
    void performed(sf::Action action);
    void turned(float radians);
    void chatWanted();
    void panelsWanted();
    /// The controls or the camera have just been changed.
    void acted();
    /// Use was pressed with no vehicle or seat in reach.
    void nothingToUse();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listenTo(const InputSource* source);
    void setDevice(Device device);
    void chooseByNumber(Action action);
    void turnCamera(Vec2 radians);
    void sendControls();

    Commands m_commands;
    Menu& m_menu;
    const Preferences& m_preferences;
    KeyboardSource m_keyboard{m_menu, m_preferences.bindings};
    MouseSource m_mouse;
    GamepadSource m_gamepad{m_menu, m_commands.runtime()};
    TouchSource m_touch;
    std::vector<InputSource*> m_sources{&m_touch, &m_keyboard, &m_mouse, &m_gamepad};
    Device m_device = Device::Keys;
    Latches m_latches;
    Doing m_doing{}; ///< When the controls were last sent.
    QTimer m_watch;
};

} // namespace sf
