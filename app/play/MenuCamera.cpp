#include "play/MenuCamera.h"

namespace sf {

MenuCamera::MenuCamera(FrameLoop& game, const Preferences& preferences)
    : m_commands(game.commands()), m_menu(game.viewport().menu()), m_preferences(preferences)
{
    connect(&m_menu, &Menu::changed, this, &MenuCamera::followMenu);
    connect(&game, &FrameLoop::preparing, this, &MenuCamera::overlook);
}

void MenuCamera::followMenu()
{
    using enum Menu::Page;
    const bool welcome = m_menu.isOpen() && m_menu.page() == Welcome;
    if (std::exchange(m_overlooking, welcome) && !welcome)
        m_commands.inspect([](Inspection& inspection) { inspection.freeCamera.reset(); });

    const bool portrait =
        m_menu.isOpen() && std::ranges::contains(std::array{Avatar, Newcomer, Shop}, m_menu.page());
    if (portrait && !m_orbitBeforePortrait) {
        m_orbitBeforePortrait = m_runtime.orbit();
        m_commands.setOrbit({m_runtime.player().pose().avatar.heading + 0.9F * kPi, 0.14F, 4.4F});
    } else if (!portrait && m_orbitBeforePortrait) {
        m_commands.setOrbit(*std::exchange(m_orbitBeforePortrait, {}));
    }
}

void MenuCamera::overlook()
{
    constexpr float kBehind = 26;
    constexpr float kAbove = 17;
    constexpr float kSway = 0.22F;
    constexpr double kSwayRate = 0.12;
    if (!m_overlooking)
        return;
    const AvatarPose& pose = m_runtime.player().pose().avatar;
    const double phase = m_preferences.lessMotion ? 0 : m_runtime.realTime().count() * kSwayRate;
    Camera camera{.heading = pose.heading + kSway * static_cast<float>(std::sin(phase)),
                  .pitch = 0.17F};
    const Vec2 at = flat(pose.feet) - directionOf(camera.heading) * kBehind;
    camera.position = lifted(at, std::max(pose.feet.y, m_runtime.world().onSurface(at).y) + kAbove);
    m_commands.inspect([&](Inspection& inspection) { inspection.freeCamera = camera; });
}

} // namespace sf
