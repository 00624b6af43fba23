#include "input/PlayerInput.h"

#include "runtime/PlayActions.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QWindow>

#include <ranges>

namespace sf {
namespace {

using namespace std::chrono_literals;
using Button = Gamepad::Button;

constexpr float kRadiansPerPoint = 0.005F;
constexpr Vec2 kStickRadiansPerSecond{2.8F, 1.6F};
constexpr float kZoomPerNotch = 0.88F;
constexpr float kFlightPerNotch = 4;

/// A first click takes the focus away and gives it straight back, which must not stop a walk.
constexpr auto kShortestFocusLoss = 40ms;

const std::map<Button, Action> kButtonActions{{Button::South, Action::Jump},
                                              {Button::East, Action::Run},
                                              {Button::West, Action::Use},
                                              {Button::North, Action::Summon},
                                              {Button::RightShoulder, Action::Strike},
                                              {Button::LeftShoulder, Action::Heavy},
                                              {Button::LeftTrigger, Action::Whirl},
                                              {Button::RightTrigger, Action::Ultimate},
                                              {Button::Up, Action::Potion},
                                              {Button::Down, Action::Wave},
                                              {Button::Left, Action::PreviousWeapon},
                                              {Button::Right, Action::NextWeapon},
                                              {Button::RightStick, Action::Journal},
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

const std::map<int, Menu::Command> kKeyCommands{{Qt::Key_Return, Menu::Command::Choose},
                                                {Qt::Key_Enter, Menu::Command::Choose},
                                                {Qt::Key_Space, Menu::Command::Choose},
                                                {Qt::Key_Escape, Menu::Command::Close},
                                                {Qt::Key_Up, Menu::Command::Up},
                                                {Qt::Key_Down, Menu::Command::Down},
                                                {Qt::Key_Left, Menu::Command::Left},
                                                {Qt::Key_Right, Menu::Command::Right},
                                                {Qt::Key_PageUp, Menu::Command::PreviousPage},
                                                {Qt::Key_PageDown, Menu::Command::NextPage},
                                                {Qt::Key_Backtab, Menu::Command::PreviousPage},
                                                {Qt::Key_Tab, Menu::Command::NextPage}};

const std::map<Action, Menu::Command> kActionCommands{{Action::Forward, Menu::Command::Up},
                                                      {Action::Back, Menu::Command::Down},
                                                      {Action::Left, Menu::Command::Left},
                                                      {Action::Right, Menu::Command::Right}};

template <typename From, typename To>
std::optional<To> lookUp(const std::map<From, To>& table, const From& key)
{
    const auto found = table.find(key);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

const std::map<Action, Menu::Page> kActionPages{{Action::Map, Menu::Page::Map},
                                                {Action::Journal, Menu::Page::Journal},
                                                {Action::Players, Menu::Page::Players},
                                                {Action::Pause, Menu::Page::Game}};

bool opensMenu(std::optional<Action> action)
{
    return action && kActionPages.contains(*action);
}

QString keyName(const QKeyEvent& event)
{
    const QString name = QKeySequence(event.key()).toString(QKeySequence::NativeText);
    return name.isEmpty() || !name.isValidUtf16()
               ? PlayerInput::tr("Key %1").arg(event.nativeScanCode())
               : name;
}

bool inFront()
{
    return QGuiApplication::applicationState() == Qt::ApplicationActive;
}

} // namespace

PlayerInput::PlayerInput(QWindow& window, Runtime& runtime, Menu& menu,
                         const Preferences& preferences)
    : m_runtime(runtime), m_menu(menu), m_preferences(preferences), m_pointer(window, runtime)
{
    window.installEventFilter(this);
    m_focusLoss.setSingleShot(true);
    m_focusLoss.setInterval(kShortestFocusLoss);
    connect(&m_focusLoss, &QTimer::timeout, this, [this] {
        m_held.clear();
        publish();
    });
    connect(&menu, &Menu::changed, this, &PlayerInput::publish);
    connect(&m_gamepad, &Gamepad::pressed, this, &PlayerInput::onButton);
    connect(&m_gamepad, &Gamepad::nudged, this, [this](Button direction) {
        if (m_menu.isOpen() || m_runtime.chair().side())
            onButton(direction);
    });
    connect(&m_pointer, &Pointer::acted, this, &PlayerInput::acted);
    connect(&m_pointer, &Pointer::dragged, this, [this](QPointF moved) {
        turnCamera(Vec2(moved.x(), moved.y()) * kRadiansPerPoint *
                   (m_preferences.mouseSpeed / 100.0F));
    });
    connect(&m_gamepad, &Gamepad::polled, this, &PlayerInput::onPoll);
    connect(&m_gamepad, &Gamepad::unplugged, this, [this] { m_usingGamepad = false; });
}

void PlayerInput::setTyping(bool typing)
{
    m_typing = typing;
    m_held.clear();
    publish();
}

QString PlayerInput::nameOf(Action action) const
{
    for (const auto& [button, performed] : kButtonActions) {
        if (m_usingGamepad && performed == action)
            return m_gamepad.nameOf(button);
    }
    return action == Action::Pause ? tr("Esc") : m_preferences.bindings.keyFor(action).name;
}

bool PlayerInput::eventFilter(QObject*, QEvent* event)
{
    switch (event->type()) {
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return onKey(*static_cast<QKeyEvent*>(event));
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        m_pointer.take(*static_cast<QMouseEvent*>(event), !m_menu.isOpen());
        break;
    case QEvent::Leave:
        m_pointer.leave();
        break;
    case QEvent::Wheel:
        onWheel(static_cast<QWheelEvent*>(event)->angleDelta().y() /
                float{QWheelEvent::DefaultDeltasPerStep});
        break;
    case QEvent::FocusOut:
        m_focusLoss.start();
        break;
    case QEvent::FocusIn:
        m_focusLoss.stop();
        break;
    default:
        break;
    }
    return false;
}

bool PlayerInput::onKey(const QKeyEvent& event)
{
    if (event.type() == QEvent::KeyRelease) {
        if (event.isAutoRepeat() || m_held.erase(event.nativeScanCode()) == 0)
            return false;
        publish();
        return true;
    }
    m_usingGamepad = false;
    if (m_typing)
        return false;
    const std::optional<Action> action =
        event.key() == Qt::Key_Escape ? Action::Pause
                                      : m_preferences.bindings.actionOf(event.nativeScanCode());
    if (m_menu.isOpen())
        return onMenuKey(event, action);
    if (!action)
        return false;
    m_held.emplace(event.nativeScanCode(), *action);
    if (!event.isAutoRepeat() || *action <= Action::Right)
        perform(*action);
    publish();
    return true;
}

bool PlayerInput::onMenuKey(const QKeyEvent& event, std::optional<Action> action)
{
    if (m_menu.asking() == Menu::Asking::Text && event.key() != Qt::Key_Escape)
        return false;
    std::optional<Menu::Command> command = lookUp(kKeyCommands, event.key());
    if (!command && action)
        command = lookUp(kActionCommands, *action);
    if (event.isAutoRepeat() && (!command || !Menu::repeats(*command)))
        return true;
    if (m_menu.asking() == Menu::Asking::Key && event.key() != Qt::Key_Escape)
        m_menu.answerKey({event.nativeScanCode(), keyName(event)});
    else if (command)
        m_menu.obey(*command);
    else if (action && opensMenu(action))
        perform(*action);
    return true;
}

void PlayerInput::onButton(Button button)
{
    if (!inFront())
        return;
    m_usingGamepad = true;
    const std::optional<Action> action = lookUp(kButtonActions, button);
    const std::optional<Menu::Command> command = lookUp(kButtonCommands, button);
    if (m_menu.isOpen() && command)
        m_menu.obey(*command);
    else if (m_runtime.chair().side() && kBoardDirections.contains(button))
        perform(kBoardDirections.at(button));
    else if (action && (!m_menu.isOpen() || opensMenu(action)))
        perform(*action);
}

void PlayerInput::onPoll(float seconds)
{
    Gamepad::State pad = inFront() ? m_gamepad.state() : Gamepad::State();
    // The press that closes the menu must not go on to burn a bottle of nitro.
    m_padLocked = (m_padLocked && (pad.south || pad.east)) || m_menu.isOpen();
    if (m_padLocked)
        pad.south = pad.east = false;
    if (pad.rightStick != Vec2())
        turnCamera(pad.rightStick * kStickRadiansPerSecond * seconds);
    if (std::exchange(m_pad, pad) != pad)
        publish();
}

void PlayerInput::onWheel(float notches)
{
    if (m_menu.isOpen()) {
        for (m_notches += notches; std::abs(m_notches) >= 1; m_notches -= glm::sign(m_notches))
            m_menu.select(m_menu.current() + (m_notches > 0 ? -1 : 1));
        return;
    }
    if (std::optional<Camera>& free = m_runtime.inspection().freeCamera) {
        free->position += free->forward() * notches * kFlightPerNotch;
    } else {
        Orbit orbit = m_runtime.camera().orbit();
        orbit.distance *= std::pow(kZoomPerNotch, notches);
        m_runtime.camera().setOrbit(orbit);
    }
    emit acted();
}

void PlayerInput::perform(Action action)
{
    if (action == Action::Pause)
        m_menu.isOpen() ? m_menu.close() : m_menu.open(Menu::Page::Game);
    else if (opensMenu(action))
        m_menu.toggle(kActionPages.at(action));
    else if (action == Action::Chat && !m_runtime.loading())
        emit chatWanted();
    else if (action == Action::Use && canAct(m_runtime) && !m_runtime.chair().side() &&
             m_runtime.player().offer() == Use::Nothing)
        emit nothingToUse();
    else
        sf::perform(action, m_runtime);
}

void PlayerInput::turnCamera(Vec2 radians)
{
    m_runtime.turnCamera(-radians.x, m_preferences.invertLook ? -radians.y : radians.y);
    emit acted();
}

void PlayerInput::publish()
{
    // In a shared room the world goes on behind the menu.
    if (m_menu.isOpen()) {
        m_runtime.setControls({});
        return;
    }
    const auto held = [this](Action action) {
        return std::ranges::contains(m_held | std::views::values, action);
    };
    const auto axis = [&](Action positive, Action negative, float stick) {
        return std::clamp(stick + (int{held(positive)} - int{held(negative)}), -1.0F, 1.0F);
    };
    m_runtime.setControls({.forward = axis(Action::Forward, Action::Back, -m_pad.leftStick.y),
                           .right = axis(Action::Right, Action::Left, m_pad.leftStick.x),
                           .run = held(Action::Run) || m_pad.east,
                           .jump = held(Action::Jump) || m_pad.south,
                           .throttle = m_pad.triggers});
    emit acted();
}

} // namespace sf
