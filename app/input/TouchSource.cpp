#include "input/TouchSource.h"

#include <QGuiApplication>
#include <QQuickItem>

namespace sf {
namespace {

constexpr qreal kTapSlack = 12;
constexpr float kStickDeadZone = 0.12F;
constexpr float kSprintBeyond = 1.15F; ///< In radii of the stick.

bool takesClicksAt(const QQuickItem& item, QPointF point)
{
    if (!item.isVisible() || !item.isEnabled())
        return false;
    if (item.inherits("QQuickMouseArea") && item.contains(item.mapFromScene(point)))
        return true;
    return std::ranges::any_of(
        item.childItems(), [&](const QQuickItem* child) { return takesClicksAt(*child, point); });
}

} // namespace

TouchSource::TouchSource(QQuickWindow& window, Commands commands, const Menu& menu)
    : m_window(window), m_commands(commands), m_menu(menu)
{
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
            [this](Qt::ApplicationState state) {
                if (state != Qt::ApplicationActive)
                    cancelAll();
            });
    connect(&menu, &Menu::changed, this, [this] {
        if (m_menu.isOpen())
            cancel([](int, const Finger& finger) { return finger.role != Role::Pointer; });
    });
}

void TouchSource::setEnabled(bool enabled)
{
    m_enabled = enabled;
    cancelAll();
}

bool TouchSource::take(QEvent& event)
{
    switch (event.type()) {
    case QEvent::TouchBegin:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd:
        if (!m_enabled ||
            static_cast<QTouchEvent&>(event).deviceType() != QInputDevice::DeviceType::TouchScreen)
            return false;
        onTouch(static_cast<QTouchEvent&>(event));
        event.accept();
        return true;
    case QEvent::TouchCancel:
    case QEvent::Hide:
    case QEvent::Resize:
        cancelAll();
        return false;
    default:
        return false;
    }
}

void TouchSource::onTouch(const QTouchEvent& event)
{
    // Each event lists every finger that is down, so one that is missing or lands again was lost.
    cancel([&](int id, const Finger&) {
        const auto point = std::ranges::find(event.points(), id, &QEventPoint::id);
        return point == event.points().end() || point->state() == QEventPoint::Pressed;
    });
    for (const QEventPoint& point : event.points()) {
        if (point.state() == QEventPoint::Pressed)
            press(point.id(), point.position());
        else if (const auto found = m_fingers.find(point.id()); found != m_fingers.end())
            move(found->second, point.position());
        if (point.state() == QEventPoint::Released)
            lift(point.id());
    }
    if (event.type() == QEvent::TouchEnd)
        cancelAll();
    emit heldChanged();
}

void TouchSource::press(int id, QPointF at)
{
    emit used();
    const TouchLayout controls = layout();
    const TouchLayout::Button* button = controls.buttonAt(at);
    Finger finger{.role = Role::Look, .from = at, .at = at, .doing = controls.doing};
    if (m_menu.isOpen() || (!button && takesClicksAt(*m_window.contentItem(), at)))
        finger.role = Role::Pointer;
    else if (button)
        finger.role = Role::Button;
    else if (controls.stickZone.contains(at))
        finger.role = Role::Stick;
    else if (m_runtime.chess().side())
        finger.role = Role::Board;
    finger.action = button ? button->action : Action();

    // The newer finger takes over, so a second touch frees a control even from one that never
    // lifts.
    cancel([&](int, const Finger& other) {
        return other.role == finger.role && other.role != Role::Look &&
               (other.role != Role::Button || other.action == finger.action);
    });
    m_fingers[id] = finger;
    if (finger.role == Role::Pointer) {
        forward(QEvent::MouseButtonPress, at);
    } else if (finger.role == Role::Button) {
        emit performed(finger.action);
    } else if (finger.role == Role::Board) {
        m_chess.hover(spotAt(at));
        m_chess.beginDrag();
    }
}

void TouchSource::move(Finger& finger, QPointF to)
{
    if (to == finger.at)
        return;
    finger.strayed |= QLineF(finger.from, to).length() > kTapSlack;
    if (finger.role == Role::Look)
        look(finger, to);
    finger.at = to;
    if (finger.role == Role::Board && finger.strayed)
        m_chess.hover(spotAt(to));
    else if (finger.role == Role::Pointer && finger.strayed)
        forward(QEvent::MouseMove, to);
}

/// Two fingers turn the camera by their mean, and zoom it by their distance.
void TouchSource::look(const Finger& finger, QPointF to)
{
    constexpr float kRadiansPerPoint = 0.006F;
    constexpr qreal kNotchesPerDoubling = 5.5;
    const Finger* other = fingerAs(Role::Look, &finger);
    const QPointF moved = (to - finger.at) / (other ? 2 : 1);
    emit turned(Vec2(moved.x(), moved.y()) * kRadiansPerPoint);
    if (!other)
        return;
    const auto spanFrom = [&](QPointF at) {
        return std::max(QLineF(other->at, at).length(), kTapSlack);
    };
    m_commands.zoom(
        static_cast<float>(kNotchesPerDoubling * std::log2(spanFrom(to) / spanFrom(finger.at))));
}

void TouchSource::lift(int id)
{
    const auto node = m_fingers.extract(id);
    if (!node)
        return;
    const Finger& finger = node.mapped();
    if (finger.role == Role::Pointer)
        forward(QEvent::MouseButtonRelease, finger.strayed ? finger.at : finger.from);
    else if (finger.role == Role::Board)
        m_chess.endDrag(spotAt(finger.at));
    else if (finger.role == Role::Look && !finger.strayed && !fingerAs(Role::Look))
        m_attack.click(spotAt(finger.at));
}

void TouchSource::cancel(const std::function<bool(int, const Finger&)>& which)
{
    std::vector<Role> ended;
    std::erase_if(m_fingers, [&](const auto& entry) {
        const bool ends = which(entry.first, entry.second);
        if (ends)
            ended.push_back(entry.second.role);
        return ends;
    });
    if (std::ranges::contains(ended, Role::Board))
        m_chess.cancelDrag();
    if (QQuickItem* pressed = m_window.mouseGrabberItem();
        pressed && std::ranges::contains(ended, Role::Pointer)) {
        // Disabling an item is what ends its press without a click.
        pressed->setEnabled(false);
        pressed->setEnabled(true);
    }
    if (!ended.empty())
        emit heldChanged();
}

void TouchSource::cancelAll()
{
    cancel([](int, const Finger&) { return true; });
}

void TouchSource::forward(QEvent::Type type, QPointF at)
{
    const QScopedValueRollback forwarding(m_forwarding, true);
    const bool released = type == QEvent::MouseButtonRelease;
    QMouseEvent mouse(type, at, m_window.mapToGlobal(at),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      released ? Qt::NoButton : Qt::LeftButton, Qt::NoModifier);
    QCoreApplication::sendEvent(&m_window, &mouse);
    if (QEvent leave(QEvent::Leave); released)
        QCoreApplication::sendEvent(&m_window, &leave);
}

const TouchSource::Finger* TouchSource::fingerAs(Role role, const Finger* besides) const
{
    for (const Finger& finger : m_fingers | std::views::values) {
        if (finger.role == role && &finger != besides)
            return &finger;
    }
    return nullptr;
}

std::optional<TouchSource::Stick> TouchSource::stick() const
{
    const Finger* finger = fingerAs(Role::Stick);
    if (!finger)
        return std::nullopt;
    const TouchLayout controls = layout();
    if (controls.stickZone.isEmpty())
        return std::nullopt;
    const QPointF offset = (finger->at - finger->from) / controls.stickRadius;
    const Vec2 push(offset.x(), offset.y());
    const float reach = glm::length(push);
    return Stick{finger->from, reach < kStickDeadZone ? Vec2() : push / std::max(reach, 1.0F),
                 reach > kSprintBeyond && controls.doing == Doing::Walking};
}

bool TouchSource::holds(Action action) const
{
    return std::ranges::any_of(m_fingers | std::views::values, [&](const Finger& finger) {
        return finger.role == Role::Button && finger.action == action &&
               finger.doing == doingIn(m_runtime);
    });
}

Controls TouchSource::held() const
{
    const Vec2 push = stick().value_or(Stick()).push;
    // In a vehicle the stick only steers, or a thumb that sags would brake.
    return {doingIn(m_runtime) == Doing::Walking ? -push.y : 0, push.x, holds(Action::Run),
            holds(Action::Jump),
            static_cast<float>(int{holds(Action::Forward)} - int{holds(Action::Back)})};
}

} // namespace sf
