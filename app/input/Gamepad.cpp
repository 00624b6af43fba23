#include "input/Gamepad.h"

#include <SDL3/SDL.h>

namespace sf {
namespace {

using namespace std::chrono_literals;

constexpr auto kPollEvery = 8ms;
constexpr auto kLookEvery = 500ms; ///< While there is no gamepad.
constexpr float kDeadZone = 0.18F;

/// By `Gamepad::Button`.
constexpr std::array kSdlButtons{
    SDL_GAMEPAD_BUTTON_SOUTH,         SDL_GAMEPAD_BUTTON_EAST,
    SDL_GAMEPAD_BUTTON_WEST,          SDL_GAMEPAD_BUTTON_NORTH,
    SDL_GAMEPAD_BUTTON_BACK,          SDL_GAMEPAD_BUTTON_START,
    SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER,
    SDL_GAMEPAD_BUTTON_DPAD_UP,       SDL_GAMEPAD_BUTTON_DPAD_DOWN,
    SDL_GAMEPAD_BUTTON_DPAD_LEFT,     SDL_GAMEPAD_BUTTON_DPAD_RIGHT,
    SDL_GAMEPAD_BUTTON_RIGHT_STICK,   SDL_GAMEPAD_BUTTON_LEFT_STICK};

Vec2 beyondDeadZone(Vec2 stick)
{
    const float reach = glm::length(stick);
    return reach > kDeadZone ? stick / reach * std::min((reach - kDeadZone) / (1 - kDeadZone), 1.0F)
                             : Vec2();
}

} // namespace

Gamepad::Gamepad()
{
    // SDL would otherwise swallow Ctrl+C and SIGTERM.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
        qWarning("gamepads will not work: %s", SDL_GetError());
        return;
    }
    m_poll.setTimerType(Qt::PreciseTimer);
    connect(&m_poll, &QTimer::timeout, this, &Gamepad::poll);
    m_poll.start(kLookEvery);
}

Gamepad::~Gamepad()
{
    SDL_CloseGamepad(m_pad);
    SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

QString Gamepad::nameOf(Button button) const
{
    // By SDL_GamepadButtonLabel.
    static const std::array<QString, 9> faces{"", "A", "B", "X", "Y", "✕", "○", "□", "△"};
    static const std::array<QString, 16> usual{"A",  "B",  "X",  "Y", tr("Select"), tr("Start"),
                                               "LB", "RB", "↑",  "↓", "←",          "→",
                                               "R3", "L3", "LT", "RT"};
    const std::size_t index = std::to_underlying(button);
    const std::size_t label =
        index < kSdlButtons.size() ? SDL_GetGamepadButtonLabel(m_pad, kSdlButtons[index]) : 0;
    return label > 0 && label < faces.size() ? faces[label] : usual[index];
}

void Gamepad::poll()
{
    const bool had = m_pad != nullptr;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_GAMEPAD_ADDED || event.type == SDL_EVENT_GAMEPAD_REMOVED)
            choose();
        if (event.type != SDL_EVENT_GAMEPAD_BUTTON_DOWN)
            continue;
        const auto* button = std::ranges::find(kSdlButtons, event.gbutton.button);
        if (button != kSdlButtons.end())
            emit pressed(static_cast<Button>(button - kSdlButtons.begin()));
    }
    pressByTriggers(std::exchange(m_state, read()).triggers);
    pressByStick();
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<float> elapsed = now - std::exchange(m_polledAt, now);
    if (had)
        emit polled(elapsed.count());
}

void Gamepad::choose()
{
    int count = 0;
    const std::unique_ptr<SDL_JoystickID[], decltype(&SDL_free)> all(SDL_GetGamepads(&count),
                                                                     SDL_free);
    const SDL_JoystickID newest = count > 0 ? all[count - 1] : 0;
    if (newest == (m_pad ? SDL_GetGamepadID(m_pad) : 0) && (m_pad == nullptr) == (count == 0))
        return;
    SDL_CloseGamepad(std::exchange(m_pad, count > 0 ? SDL_OpenGamepad(newest) : nullptr));
    m_poll.start(m_pad ? kPollEvery : kLookEvery);
    if (m_pad)
        emit plugged(QString::fromUtf8(SDL_GetGamepadName(m_pad)));
    else
        emit unplugged();
}

Gamepad::State Gamepad::read() const
{
    if (!m_pad)
        return {};
    const auto axis = [this](SDL_GamepadAxis which) {
        return SDL_GetGamepadAxis(m_pad, which) / float{SDL_JOYSTICK_AXIS_MAX};
    };
    const float triggers =
        axis(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) - axis(SDL_GAMEPAD_AXIS_LEFT_TRIGGER);
    return {beyondDeadZone({axis(SDL_GAMEPAD_AXIS_LEFTX), axis(SDL_GAMEPAD_AXIS_LEFTY)}),
            beyondDeadZone({axis(SDL_GAMEPAD_AXIS_RIGHTX), axis(SDL_GAMEPAD_AXIS_RIGHTY)}),
            beyondDeadZone({triggers, 0}).x, SDL_GetGamepadButton(m_pad, SDL_GAMEPAD_BUTTON_SOUTH),
            SDL_GetGamepadButton(m_pad, SDL_GAMEPAD_BUTTON_EAST)};
}

void Gamepad::pressByStick()
{
    constexpr float kPressesAt = 0.7F;
    constexpr float kReleasesAt = 0.4F;
    const Vec2 stick = m_state.leftStick;
    if (glm::length(stick) < kReleasesAt)
        m_stickDirection.reset();
    if (m_stickDirection || glm::length(stick) < kPressesAt)
        return;
    if (std::abs(stick.x) > std::abs(stick.y))
        m_stickDirection = stick.x < 0 ? Button::Left : Button::Right;
    else
        m_stickDirection = stick.y < 0 ? Button::Up : Button::Down;
    emit nudged(*m_stickDirection);
}

void Gamepad::pressByTriggers(float before)
{
    for (const auto& [way, button] :
         {std::pair(-1.0F, Button::LeftTrigger), {1.0F, Button::RightTrigger}}) {
        if (way * before < 0.5F && way * m_state.triggers >= 0.5F)
            emit pressed(button);
    }
}

} // namespace sf
