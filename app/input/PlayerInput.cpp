#include "input/PlayerInput.h"

namespace sf {
namespace {

const std::map<Action, Menu::Page> kActionPages{{Action::Map, Menu::Page::Map},
                                                {Action::Journal, Menu::Page::Journal},
                                                {Action::Players, Menu::Page::Players},
                                                {Action::Gestures, Menu::Page::Gestures},
                                                {Action::Pause, Menu::Page::Game}};

} // namespace

PlayerInput::PlayerInput(QQuickWindow& window, Commands commands, Menu& menu,
                         const Preferences& preferences)
    : m_commands(commands),
      m_menu(menu),
      m_preferences(preferences),
      m_mouse(window, commands, menu, preferences),
      m_touch(window, commands, menu)
{
    window.installEventFilter(this);
    for (const InputSource* source : m_sources)
        listenTo(source);
    connect(&menu, &Menu::changed, this, &PlayerInput::sendControls);
    connect(&gamepad(), &Gamepad::unplugged, this, [this] {
        if (m_device == Device::Gamepad)
            setDevice(Device::Keys);
    });
    connect(&m_watch, &QTimer::timeout, this, [this] {
        if (m_doing != doingIn(m_commands.runtime()))
            sendControls();
    });
    m_watch.start(std::chrono::milliseconds(100));
}

void PlayerInput::setDevice(Device device)
{
    if (std::exchange(m_device, device) != device)
        emit deviceChanged();
}

void PlayerInput::listenTo(const InputSource* source)
{
    connect(source, &InputSource::used, this, [this, source] {
        setDevice(source == &m_touch     ? Device::Touch
                  : source == &m_gamepad ? Device::Gamepad
                                         : Device::Keys);
    });
    connect(source, &InputSource::performed, this, &PlayerInput::perform);
    connect(source, &InputSource::heldChanged, this, &PlayerInput::sendControls);
    connect(source, &InputSource::turned, this, &PlayerInput::turnCamera);
    connect(source, &InputSource::acted, this, &PlayerInput::acted);
}

void PlayerInput::addSource(InputSource& source)
{
    m_sources.insert(m_sources.begin(), &source);
    listenTo(&source);
}

QString PlayerInput::nameOf(Action action) const
{
    if (m_device == Device::Touch)
        return {};
    const QString name = m_device == Device::Gamepad ? m_gamepad.nameOf(action) : QString();
    return name.isEmpty() ? m_keyboard.nameOf(action) : name;
}

bool PlayerInput::eventFilter(QObject*, QEvent* event)
{
    return !m_touch.forwarding() && std::ranges::any_of(m_sources, [&](InputSource* source) {
        return source->take(*event);
    });
}

void PlayerInput::perform(Action action)
{
    const Runtime& runtime = m_commands.runtime();
    if (m_menu.welcoming()) {
        if (action == Action::Pause)
            m_menu.page() == Menu::Page::Welcome ? m_menu.choose() : m_menu.close();
        return;
    }
    if (!m_menu.isOpen()) {
        if (action == Action::Gestures &&
            (doingIn(runtime) != Doing::Walking || !runtime.playerCanAct()))
            return;
        emit performed(action);
    }
    if (action == Action::Pause && !m_menu.isOpen() && runtime.story().conversation())
        m_commands.endTalk();
    else if (action == Action::Pause)
        m_menu.isOpen() ? m_menu.close() : m_menu.open(Menu::Page::Game);
    else if (action == Action::Panels)
        emit panelsWanted();
    else if (kActionPages.contains(action))
        m_menu.toggle(kActionPages.at(action));
    else if (m_menu.isOpen())
        chooseByNumber(action);
    // Enter is a key for chat, and also the first that anyone tries on a reply.
    else if (action == Action::Chat && runtime.story().conversation())
        m_commands.perform(Action::Use);
    else if (action == Action::Chat && !runtime.loading())
        emit chatWanted();
    else if (action == Action::Use && runtime.playerCanAct() && !runtime.chess().side() &&
             runtime.offer().kind == Interaction::Nothing)
        emit nothingToUse();
    else
        m_commands.perform(action);
}

void PlayerInput::chooseByNumber(Action action)
{
    if (m_menu.page() != Menu::Page::Gestures || action < Action::FirstWeapon ||
        action > Action::LastWeapon)
        return;
    m_menu.select(std::to_underlying(action) - std::to_underlying(Action::FirstWeapon));
    m_menu.choose();
}

void PlayerInput::turnCamera(Vec2 radians)
{
    m_commands.turnCamera(-radians.x, m_preferences.invertLook ? -radians.y : radians.y);
    emit turned(glm::length(radians));
    emit acted();
}

void PlayerInput::sendControls()
{
    m_doing = doingIn(m_commands.runtime());
    // In a shared room the world goes on behind the menu.
    if (m_menu.isOpen())
        return m_commands.setControls({});
    const auto add = [](float& axis, float more) { axis = std::clamp(axis + more, -1.0F, 1.0F); };
    Controls all;
    for (const InputSource* source : m_sources) {
        const auto [forward, right, run, jump, throttle] = source->held();
        add(all.forward, forward);
        add(all.right, right);
        add(all.throttle, throttle);
        all.run |= run;
        all.jump |= jump;
    }
    all = m_latches.apply(all, m_doing, m_preferences);
    all.run |= m_touch.stick().value_or(TouchSource::Stick()).sprinting;
    m_commands.setControls(all);
    emit acted();
}

} // namespace sf
