#pragma once

#include "base/Math.h"

#include <QObject>
#include <QTimer>

struct SDL_Gamepad;

namespace sf {

/// The gamepad that was plugged in last, read through SDL.
class Gamepad : public QObject {
    Q_OBJECT

public:
    /// The face buttons are named by where they lie. A trigger counts as pressed halfway down.
    enum class Button : std::uint8_t {
        South,
        East,
        West,
        North,
        Select,
        Start,
        LeftShoulder,
        RightShoulder,
        Up,
        Down,
        Left,
        Right,
        RightStick,
        LeftStick,
        LeftTrigger,
        RightTrigger,
    };

    /// Sticks run from -1 to 1 with y downwards, and are 0 within their dead zone.
    struct State {
        Vec2 leftStick{};
        Vec2 rightStick{};
        float triggers = 0; ///< The right one less the left.
        bool south = false;
        bool east = false;

        bool operator==(const State&) const = default;
    };

    Gamepad();
    ~Gamepad() override;

    const State& state() const { return m_state; }

    /// What is printed on one of its buttons.
    QString nameOf(Button button) const;

signals:
    void plugged(const QString& name);
    void unplugged();
    void pressed(sf::Gamepad::Button button);

    /// The left stick has been pushed far in a direction.
    void nudged(sf::Gamepad::Button direction);

    /// While there is a gamepad, and once more when it has gone.
    void polled(float seconds);

private:
    void poll();
    void choose();
    State read() const;
    void pressByStick();
    void pressByTriggers(float before);

    SDL_Gamepad* m_pad = nullptr;
    State m_state;
    std::optional<Button> m_stickDirection;
    QTimer m_poll;
    std::chrono::steady_clock::time_point m_polledAt = std::chrono::steady_clock::now();
};

} // namespace sf
