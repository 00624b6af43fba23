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
        m_commands.setOrbit(portraitOrbit());
    } else if (!portrait && m_orbitBeforePortrait) {
        m_commands.setOrbit(*std::exchange(m_orbitBeforePortrait, {}));
    }
}

/// From as near to the front as leaves the view clear. In a shop the counter is in front.
Orbit MenuCamera::portraitOrbit() const
{
    constexpr float kDistance = 4.4F;
    const AvatarPose& pose = m_runtime.player().pose().avatar;
    const Vec3 chest = pose.feet + kUp;
    const float most = m_menu.page() == Menu::Page::Shop ? 0.7F : 1;
    for (const float turn : {0.9F, -0.9F, 0.65F, -0.65F, 0.5F, -0.5F, 0.25F, -0.25F}) {
        const float heading = pose.heading + turn * kPi;
        const Vec3 eye = chest + lifted(-directionOf(heading) * kDistance, 1.2F);
        if (std::abs(turn) < most && m_runtime.player().collisionScene().sweepBall(
                                         glm::mix(chest, eye, 0.4F) + kUp * 0.3F, eye, 0.8F) >= 1)
            return {heading, 0.14F, kDistance};
    }
    return {pose.heading + 0.9F * kPi, 0.14F, kDistance};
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
