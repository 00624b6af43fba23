// The parts of the runtime that fighting and chess need: their time, their camera and their lights.

#include "runtime/Runtime.h"
#include "view/Fireworks.h"

namespace sf {

void Runtime::advancePastimes()
{
    m_fight.advance(m_now);
    m_chair.advance(m_now);
    const Hero& hero = m_fight.hero();
    for (const auto& [feat, done] : {std::pair(Feat::FindWeapon, hero.weapons != 0),
                                     {Feat::BeatBoss, hero.bosses != 0},
                                     {Feat::PlayChess, m_chair.hasMoved()}}) {
        if (done)
            m_journal.achieve(feat, m_player.events());
    }
    if (!m_chair.side() || !m_company.inSight().empty() || m_inspection.freeCamera)
        m_restingHour.reset();
    else if (!m_restingHour)
        m_restingHour = clock().hour;
}

void Runtime::directCamera(Seconds elapsed)
{
    constexpr Seconds kToTheBoard{0.7};
    constexpr double kJoltsPerSecond = 50;
    Camera& camera = m_frame.camera;
    camera.position.y +=
        m_fight.jolt() * static_cast<float>(std::sin(m_now.count() * kJoltsPerSecond));
    if (m_chair.side())
        m_boardSide = *m_chair.side();
    m_boardShare =
        approached(m_boardShare, m_chair.side() ? 1 : 0, static_cast<float>(elapsed / kToTheBoard));
    if (m_boardShare == 0 || !m_world->chess)
        return;
    const Camera close = cameraAt({*m_world->chess}, m_boardSide, camera.aspect);
    const float share = ramp(0, 1, m_boardShare);
    camera.position = glm::mix(camera.position, close.position, share);
    camera.heading = turnedTowards(close.heading, camera.heading, 1 - share);
    camera.pitch = glm::mix(camera.pitch, close.pitch, share);
    camera.verticalFov = glm::mix(camera.verticalFov, close.verticalFov, share);
}

void Runtime::lendLights()
{
    auto wanted = lightsOf(m_fight.fray(), m_vantage.centre);
    // After dark a fighter carries a light, or would not see what comes.
    if (!wanted[1] && m_fight.engaged() && m_frame.arms.weapon && m_frame.daylight.lamps > 0)
        wanted[1] = Light{.position = m_frame.player.avatar.feet + kUp * 3.5F,
                          .colour = rgb(0xC8B898) * m_frame.daylight.lamps,
                          .range = 18};
    if (m_boardShare > 0 && m_world->chess) {
        const float strength = m_boardShare * 0.45F;
        wanted.back() = Light{.position = m_world->chess->position + kUp * 1.5F,
                              .colour = rgb(0xFFF0DC) * strength,
                              .range = 6};
    }
    for (const auto& [slot, light] : std::views::zip(m_loans, wanted)) {
        if (slot && light)
            m_lights.moveBorrowed(*slot, *light);
        else if (light)
            slot = m_lights.borrow(*light);
        else if (slot)
            m_lights.giveBack(*std::exchange(slot, {}));
    }
}

} // namespace sf
