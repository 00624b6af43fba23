#include "input/GamepadSource.h"

#include <QGuiApplication>

namespace sf {
namespace {

using Button = Gamepad::Button;

constexpr Vec2 kStickRadiansPerSecond{2.8F, 1.6F};

const std::map<Button, Action> kButtonActions{{Button::South, Action::Jump},
                                              {Button::East, Action::Run},
                                              {Button::West, Action::Use},
                                              {Button::North, Action::Summon},
                                              {Button::RightShoulder, Action::Strike},
                                              {Button::LeftShoulder, Action::Heavy},
                                              {Button::LeftTrigger, Action::Whirl},
                                              {Button::RightTrigger, Action::Ultimate},
                                              {Button::Up, Action::Potion},
                                              {Button::Down, Action::Gestures},
                                              {Button::Left, Action::PreviousWeapon},
                                              {Button::Right, Action::NextWeapon},
                                              {Button::RightStick, Action::Journal},
                                              {Button::LeftStick, Action::LockOn},
                                              {Button::Select, Action::Map},
                                              {Button::Start, Action::Pause}};

const std::map<Button, Action> kBoardDirections{{Button::Up, Action::Forward},
                                                {Button::Down, Action::Back},
                                                {Button::Left, Action::Left},
                                                {Button::Right, Action::Right}};

const std::map<Button, Menu::Command> kButtonCommands{
    {Button::South, Menu::Command::Choose},
    {Button::East, Menu::Command::Close},
    {Button::Up, Menu::Command::Up},
    {Button::Down, Menu::Command::Down},
    {Button::Left, Menu::Command::Left},
    {Button::Right, Menu::Command::Right},
    {Button::LeftShoulder, Menu::Command::PreviousPage},
    {Button::RightShoulder, Menu::Command::NextPage}};

bool inFront()
{
    return QGuiApplication::applicationState() == Qt::ApplicationActive;
}

} // namespace

GamepadSource::GamepadSource(Menu& menu, const Runtime& runtime) : m_menu(menu), m_runtime(runtime)
{
    connect(&m_gamepad, &Gamepad::pressed, this, &GamepadSource::onButton);
    connect(&m_gamepad, &Gamepad::polled, this, &GamepadSource::onPoll);
    connect(&m_gamepad, &Gamepad::nudged, this, [this](Button direction) {
        if (m_menu.isOpen() ? !onWheel() : steersCursor())
            onButton(direction);
    });
}

QString GamepadSource::nameOf(Action action) const
{
    if (action == Action::Dodge)
        return m_gamepad.nameOf(Button::East);
    for (const auto& [button, bound] : kButtonActions) {
        if (bound == action)
            return m_gamepad.nameOf(button);
    }
    return {};
}

void GamepadSource::onButton(Button button)
{
    if (!inFront())
        return;
    emit used();
    const std::optional<Action> action = lookUp(kButtonActions, button);
    const std::optional<Menu::Command> command = lookUp(kButtonCommands, button);
    if (m_menu.isOpen() && command)
        m_menu.handle(*command);
    else if (steersCursor() && kBoardDirections.contains(button))
        emit performed(kBoardDirections.at(button));
    else if (button == Button::East && m_runtime.story().conversation())
        emit performed(Action::Pause);
    else if (button == Button::East && m_runtime.combat().opponent())
        emit performed(Action::Dodge);
    else if (action)
        emit performed(*action);
}

void GamepadSource::onPoll(float seconds)
{
    Gamepad::State pad = inFront() ? m_gamepad.state() : Gamepad::State();
    // The press that closes the menu must not go on to burn a bottle of nitro.
    m_padLocked = (m_padLocked && (pad.south || pad.east)) || m_menu.isOpen();
    if (m_padLocked)
        pad.south = pad.east = false;
    if (pad != m_pad && std::max(glm::length(pad.leftStick), glm::length(pad.rightStick)) > 0.5F)
        emit used();
    if (onWheel() && glm::length(pad.leftStick) > 0.5F) {
        const auto count = static_cast<int>(m_menu.rows().size());
        const float turns = std::atan2(pad.leftStick.x, -pad.leftStick.y) / (2 * kPi);
        m_menu.select((qRound(turns * count) + count) % count);
    }
    // Nor may the stick that chose a gesture end it by walking off.
    m_stickLocked = onWheel() || (m_stickLocked && pad.leftStick != Vec2());
    if (m_stickLocked)
        pad.leftStick = {};
    if (pad.rightStick != Vec2())
        emit turned(pad.rightStick * kStickRadiansPerSecond * seconds);
    if (std::exchange(m_pad, pad) != pad)
        emit heldChanged();
}

} // namespace sf
