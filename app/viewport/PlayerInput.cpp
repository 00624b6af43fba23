#include "viewport/PlayerInput.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QWindow>

#include <ranges>

namespace sf {
namespace {

using namespace std::chrono_literals;

constexpr float kRadiansPerPoint = 0.005F;
constexpr float kZoomPerNotch = 0.88F;

/// A first click takes the focus away and gives it straight back, which must not stop a walk.
constexpr auto kShortestFocusLoss = 40ms;

} // namespace

PlayerInput::PlayerInput(QWindow& window, Runtime& runtime) : m_window(window), m_runtime(runtime)
{
    window.installEventFilter(this);
    m_focusLoss.setSingleShot(true);
    m_focusLoss.setInterval(kShortestFocusLoss);
    connect(&m_focusLoss, &QTimer::timeout, this, [this] {
        m_held.clear();
        publish();
    });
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
        onPointer(*static_cast<QMouseEvent*>(event));
        break;
    case QEvent::Wheel:
        zoom(static_cast<QWheelEvent*>(event)->angleDelta().y() /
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

std::optional<PlayerInput::Action> PlayerInput::actionOf(const QKeyEvent& event)
{
    // XKB key codes, which X11 and Wayland share: where W, S, A and D lie on a QWERTY keyboard.
    static const std::map<quint32, Action> byPosition{
        {25, Action::Forward}, {39, Action::Back}, {38, Action::Left}, {40, Action::Right}};
    static const std::map<int, Action> byName{
        {Qt::Key_Up, Action::Forward}, {Qt::Key_Down, Action::Back},
        {Qt::Key_Left, Action::Left},  {Qt::Key_Right, Action::Right},
        {Qt::Key_Shift, Action::Run},  {Qt::Key_Space, Action::Jump}};
    if (const auto found = byPosition.find(event.nativeScanCode()); found != byPosition.end())
        return found->second;
    if (const auto found = byName.find(event.key()); found != byName.end())
        return found->second;
    return std::nullopt;
}

bool PlayerInput::onKey(const QKeyEvent& event)
{
    if (event.type() == QEvent::KeyRelease) {
        if (event.isAutoRepeat() || m_held.erase(event.nativeScanCode()) == 0)
            return false;
    } else if (const std::optional<Action> action = actionOf(event)) {
        if (m_held.emplace(event.nativeScanCode(), *action).second && action == Action::Jump)
            m_runtime.jump();
    } else {
        return false;
    }
    publish();
    return true;
}

void PlayerInput::onPointer(const QMouseEvent& event)
{
    const bool dragging = event.buttons() != Qt::NoButton;
    if (dragging && m_draggedTo) {
        const QPointF moved = (event.position() - *m_draggedTo) * kRadiansPerPoint;
        Orbit orbit = m_runtime.camera().orbit();
        orbit.heading -= static_cast<float>(moved.x());
        orbit.pitch += static_cast<float>(moved.y());
        m_runtime.camera().setOrbit(orbit);
    }
    if (dragging != m_draggedTo.has_value())
        m_window.setCursor(dragging ? Qt::ClosedHandCursor : Qt::ArrowCursor);
    m_draggedTo = dragging ? std::optional(event.position()) : std::nullopt;
}

void PlayerInput::zoom(float notches)
{
    Orbit orbit = m_runtime.camera().orbit();
    orbit.distance *= std::pow(kZoomPerNotch, notches);
    m_runtime.camera().setOrbit(orbit);
}

void PlayerInput::publish()
{
    const auto held = [this](Action action) {
        return std::ranges::contains(m_held | std::views::values, action) ? 1.0F : 0.0F;
    };
    m_runtime.setControls({held(Action::Forward) - held(Action::Back),
                           held(Action::Right) - held(Action::Left), held(Action::Run) > 0});
}

} // namespace sf
