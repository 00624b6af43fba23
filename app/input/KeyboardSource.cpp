#include "input/KeyboardSource.h"

#include "platform/Keyboard.h"
#include "text/Strings.h"

namespace sf {
namespace {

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

QString keyName(const QKeyEvent& event)
{
    const QString name = QKeySequence(event.key()).toString(QKeySequence::NativeText);
    return name.isEmpty() || !name.isValidUtf16() ? tr("Key %1").arg(event.nativeScanCode()) : name;
}

} // namespace

KeyboardSource::KeyboardSource(Menu& menu, const Bindings& bindings)
    : m_menu(menu), m_bindings(bindings)
{
    // A first click takes the focus away and gives it straight back, which must not stop a walk.
    m_focusLoss.setInterval(std::chrono::milliseconds(40));
    m_focusLoss.setSingleShot(true);
    connect(&m_focusLoss, &QTimer::timeout, this, &KeyboardSource::releaseAll);
}

bool KeyboardSource::take(QEvent& event)
{
    if (event.type() == QEvent::FocusOut)
        m_focusLoss.start();
    else if (event.type() == QEvent::FocusIn)
        m_focusLoss.stop();
    const bool key = event.type() == QEvent::KeyPress || event.type() == QEvent::KeyRelease;
    return key && onKey(static_cast<QKeyEvent&>(event));
}

Controls KeyboardSource::held() const
{
    const auto down = [this](Action action) {
        return std::ranges::contains(m_held | std::views::values, action);
    };
    const auto axis = [&](Action positive, Action negative) {
        return static_cast<float>(int{down(positive)} - int{down(negative)});
    };
    return {axis(Action::Forward, Action::Back), axis(Action::Right, Action::Left),
            down(Action::Run), down(Action::Jump)};
}

QString KeyboardSource::nameOf(Action action) const
{
    return action == Action::Pause ? tr("Esc") : m_bindings.keyFor(action).name;
}

void KeyboardSource::setTyping(bool typing)
{
    m_typing = typing;
    releaseAll();
}

void KeyboardSource::releaseAll()
{
    m_held.clear();
    emit heldChanged();
}

bool KeyboardSource::onKey(const QKeyEvent& event)
{
    if (event.type() == QEvent::KeyRelease) {
        if (event.isAutoRepeat() || m_held.erase(event.nativeScanCode()) == 0)
            return false;
        emit heldChanged();
        return true;
    }
    emit used();
    if (m_typing)
        return false;
    const std::optional<Action> action =
        event.key() == Qt::Key_Escape ? Action::Pause
                                      : m_bindings.actionOf(keyPositionOf(event.nativeScanCode()));
    if (m_menu.isOpen())
        return onMenuKey(event, action);
    // A shortcut that is switched off must not reach the game as its letter.
    const bool shortcut = event.modifiers().testFlag(Qt::ControlModifier) &&
                          !m_bindings.actionOf("ControlLeft") &&
                          !m_bindings.actionOf("ControlRight");
    if (!action || (shortcut && *action > Action::Jump))
        return false;
    m_held.emplace(event.nativeScanCode(), *action);
    if (!event.isAutoRepeat() || *action <= Action::Right)
        emit performed(*action);
    emit heldChanged();
    return true;
}

bool KeyboardSource::onMenuKey(const QKeyEvent& event, std::optional<Action> action)
{
    if (m_menu.asking() == Menu::Asking::Text && event.key() != Qt::Key_Escape)
        return false;
    std::optional<Menu::Command> command = lookUp(kKeyCommands, event.key());
    if (!command && action)
        command = lookUp(kActionCommands, *action);
    if (event.isAutoRepeat() && (!command || !Menu::repeats(*command)))
        return true;
    if (m_menu.asking() == Menu::Asking::Key && event.key() != Qt::Key_Escape)
        m_menu.answerKey({keyPositionOf(event.nativeScanCode()), keyName(event)});
    else if (command)
        m_menu.handle(*command);
    else if (action)
        emit performed(*action);
    return true;
}

} // namespace sf
