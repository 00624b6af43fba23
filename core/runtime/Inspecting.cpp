// The parts of the runtime that serve authors and testers: a world that is replaced, the free
// camera, and trials.

#include "runtime/Runtime.h"
#include "view/Staging.h"

namespace sf {

int Runtime::replaceWorld(WorldPtr world, const WorldChange& change, Link& link)
{
    const WorldPtr before = std::exchange(m_world, std::move(world));
    const Hero hero = m_client.hero();
    m_client.moveTo(link, m_world);
    m_fight.restore(hero);
    m_player.replaceWorld(m_world);
    m_journal.replaceWorld(m_world);
    m_nameTags = NameTags(m_world);
    m_lights = LightPool(m_world);
    m_loans = {};
    m_culler.replaceWorld(m_world);
    m_shadow.invalidate();
    m_frame.lampsInSlots = {};
    m_frame.inspection.selected = m_inspection.selected = m_inspection.selected.and_then(
        [&](std::size_t piece) { return successorOf(*before, piece, *m_world); });
    ++m_placements;
    return m_streamer.replaceWorld(m_world, change);
}

void Runtime::setTrial(const std::optional<Quality>& quality)
{
    if (!quality)
        m_trial.reset();
    else if (m_trial)
        m_trial->quality = *quality;
    else
        m_trial = {*quality, {m_vantage.camera, m_vantage.centre}, m_frame.hour};
}

void Runtime::flyCamera(Seconds elapsed)
{
    constexpr float kSlowestSpeed = 9;
    constexpr float kSpeedPerMetreUp = 0.5F;
    constexpr float kRunFactor = 4;
    constexpr float kHighest = 3000;
    Camera& camera = *m_inspection.freeCamera;
    const float height =
        std::max(camera.position.y - m_world->onSurface(flat(camera.position)).y, 0.0F);
    const Vec3 way =
        camera.forward() * m_controls.forward +
        lifted(rightOf(directionOf(camera.heading)) * m_controls.right, m_controls.jump);
    const float speed =
        (kSlowestSpeed + kSpeedPerMetreUp * height) * (m_controls.run ? kRunFactor : 1);
    const Vec3 reach = lifted(Vec2(m_world->size), kHighest);
    camera.position = glm::clamp(
        camera.position + way * speed * static_cast<float>(elapsed.count()), -reach, reach);
    // From high up, a nearer plane would leave too little depth to tell a beach from the sea.
    camera.nearPlane = Camera().nearPlane + 2 * ramp(10, 120, height);
}

void Runtime::chooseVantage(Seconds elapsed)
{
    constexpr float kEyeHeight = 1.6F;
    const AvatarPose& avatar = m_frame.player.avatar;
    Vantage now{m_frame.camera, avatar.feet + kUp * kEyeHeight, flat(avatar.velocity)};
    if (m_inspection.freeCamera) {
        flyCamera(elapsed);
        now = {*m_inspection.freeCamera, m_inspection.freeCamera->position};
        now.camera.aspect = m_frame.camera.aspect;
    }
    if (m_trial)
        now = m_trial->vantage;
    if (!m_inspection.held)
        m_vantage = now;
    m_frame.inspection = m_inspection;
    m_frame.focus = flat(m_vantage.centre);
    m_frame.camera = m_vantage.camera;
    m_frame.ranges = rangesFrom(m_frame.camera, m_frame.quality, *m_world);
    m_inspection.overrides.applyTo(m_frame.ranges);
    m_frame.camera.farPlane = now.camera.farPlane = m_frame.ranges.horizon;
    m_frame.onlooker = m_inspection.held ? std::optional(now.camera) : std::nullopt;
}

} // namespace sf
