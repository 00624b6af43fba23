#include "playback/PastScene.h"

namespace sf {

PastScene::PastScene(const WorldPtr& world) : m_world(world)
{
    m_sharedFlags = valuesOf(world->story.flags, true);
    m_ownFlags = valuesOf(world->story.flags, false);
}

void PastScene::show(const PastFrame& past)
{
    // Within this of the frame before, it is being played, and doors swing as they did.
    constexpr Seconds kPlayedWithin{0.5};
    const Seconds before = m_view.moment.time;
    const bool first = !std::exchange(m_past, &past);
    m_view = past.state ? past.state->view : viewFrom(past.record);
    m_solids.follow(flat(m_view.player.avatar.feet));

    const Seconds later = m_view.moment.time - before;
    setFlags(first || later < Seconds::zero() || later > kPlayedWithin);
    placeBodies();
    if (!past.whole()) {
        m_lights.cut();
        m_lights.update(m_view.player.avatar.feet + kUp * 1.6F, {});
    }
}

/// All that an older capture says is where the player stood, and how the camera was turned.
FrameState::View PastScene::viewFrom(const FrameRecord& record)
{
    const Standpoint& where = record.standpoint;
    const Vec3 reach = lifted(Vec2(m_world->size), 6000);
    const Vec3 feet = glm::clamp(where.feet(), -reach, reach);
    const float heading = glm::radians(where.turn);

    FrameState::View view{
        .focus = flat(feet), .time = record.time, .moment = {record.time, where.hourOfDay()}};
    view.player.avatar = {.feet = feet, .heading = heading};
    if (where.vehicle > 0 && where.vehicle <= std::ssize(m_world->content->vehicles)) {
        view.player.aboard = static_cast<VehicleKind>(where.vehicle - 1);
        view.player.vehicles[where.vehicle - 1] = {.position = feet, .heading = heading};
    }
    ChaseCamera chase;
    chase.setOrbit({heading, glm::radians(where.pitch), where.distance});
    m_solids.follow(flat(feet));
    view.camera = chase.follow(view.player, m_solids, 0);
    return view;
}

void PastScene::setFlags(bool atOnce)
{
    if (!m_past->whole())
        return;
    const FrameState& state = *m_past->state;
    if (!atOnce && state.sharedFlags == m_sharedFlags && state.ownFlags == m_ownFlags)
        return;
    m_sharedFlags = state.sharedFlags;
    m_ownFlags = state.ownFlags;
    m_entities.applyFlags(flags(), m_view.moment.time, atOnce);
}

void PastScene::placeBodies()
{
    Bodies& bodies = m_entities.bodies();
    for (const std::uint32_t body : std::exchange(m_strays, {}))
        bodies.reported(body, homeOfBody(*m_world, body));
    if (!m_past->whole())
        return;
    for (const auto& [body, pose] : m_past->state->bodies)
        bodies.reported(m_strays.emplace_back(body), pose);
}

void PastScene::present(Frame& frame) const
{
    frame.camera = m_view.camera;
    frame.focus = m_view.focus;
    frame.time = m_view.time;
    frame.moment = m_view.moment;
    frame.hour = m_view.moment.hour;
    frame.player = m_view.player;
    frame.look = m_view.look;
    frame.outfit = m_view.outfit;
    frame.weather = m_view.weather;
    frame.tracks = nullptr;
    frame.arms = m_view.arms;
    frame.rings = m_view.rings;
    frame.chess = {};
    frame.combatView = m_past->state ? &m_past->state->combat : &m_noCombat;
    frame.others = m_past->state ? m_past->state->others : std::span<const RemotePlayer>();
    frame.underfoot = m_solids.triangleUnder(m_view.player.avatar.feet);
}

void PastScene::presentEntities(Frame& frame)
{
    m_entities.wake(frame.player.avatar.feet, frame.focus,
                    std::max(frame.ranges.build, Waker::kUsualRange), flags());
    Street street{frame.moment, frame.time, frame.player.avatar};
    street.moment.time += kStep;
    m_entities.present(street, 1, [&](const Box& bounds) {
        return bounds.distanceTo(frame.camera.position) < frame.walkersWithin();
    });
    m_entities.present(frame.combatView->monsters, frame.moment.time);
    m_entities.present(frame.player, frame.outfit, frame.others);
    frame.entities = &m_entities.pool();
}

const std::array<LightPool::Slot, LightPool::kSlots>& PastScene::lightSlots() const
{
    return m_past->whole() ? m_past->state->lights.held : m_lights.lightSlots();
}

} // namespace sf
