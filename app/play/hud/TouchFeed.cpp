#include "play/hud/TouchFeed.h"

#include "play/hud/ActionButtons.h"

namespace sf {

TouchFeed::TouchFeed(Hud& hud, const Runtime& runtime, PlayerInput& input)
    : m_hud(hud),
      m_runtime(runtime),
      m_input(input),
      m_editing(hud.editing.addNotifier([this] { m_input.touch().setEnabled(!m_hud.editing); }))
{
    connect(&input, &PlayerInput::deviceChanged, this, &TouchFeed::refresh);
    connect(&input.touch(), &InputSource::heldChanged, this, &TouchFeed::refresh);
    connect(&m_refresh, &QTimer::timeout, this, &TouchFeed::refresh);
    m_refresh.start(std::chrono::milliseconds(100));
}

void TouchFeed::refresh()
{
    if (m_input.device() != Device::Touch)
        return;
    const TouchSource& touch = m_input.touch();
    const TouchLayout layout = touch.layout();
    const Controls& on = m_input.latched();
    QList<HudButton> buttons;
    for (const auto& [action, centre, radius] : layout.buttons) {
        HudButton button = buttonFor(action, m_runtime);
        button.held = touch.holds(action) || (action == Action::Run && on.run) ||
                      (action == Action::Jump && on.jump) ||
                      (action == Action::Forward && on.throttle > 0);
        button.centre = centre;
        button.radius = radius;
        buttons << button;
    }
    const TouchSource::Stick stick = touch.stick().value_or(TouchSource::Stick{layout.stickHome});
    m_hud.touchButtons = buttons;
    m_hud.touchCluster = layout.cluster;
    m_hud.stickHome = layout.stickHome;
    m_hud.stickRadius = layout.stickRadius;
    m_hud.stickCentre = stick.centre;
    m_hud.stickPush = QPointF(stick.push.x, stick.push.y);
    m_hud.sprinting = stick.sprinting;
}

} // namespace sf
