#include "entities/Bodies.h"
#include "base/Zone.h"

namespace sf {

// Where bodies are, and who moves them. BodyHandling.cpp has what the player does with them.

namespace {

/// So that arriving among thousands of bodies makes no frame long.
constexpr std::size_t kMostArrivingAtOnce = 256;

/// A little longer than the gap between reports, so that a remote body never stands waiting.
constexpr float kGlideSeconds = 0.15F;

constexpr float kLongestBodyGlide = 20;

} // namespace

Bodies::Bodies(WorldPtr world, EntityPool& pool)
    : m_world(std::move(world)), m_pool(pool), m_bodies(m_world->bodies.size())
{
    if (m_bodies.empty())
        return;
    const std::size_t mostNear = std::min(m_bodies.size(), kMostNear);
    m_dynamics.emplace(m_world, mostNear);
    m_moving.reserve(m_bodies.size());
    m_stirred.reserve(m_bodies.size());
    m_arriving.reserve(m_bodies.size());
    for (std::vector<std::uint32_t>* list : {&m_near, &m_close, &m_untested})
        list->reserve(mostNear);
    reset();
}

void Bodies::reset()
{
    for (const std::uint32_t index : m_near)
        m_dynamics->remove(*m_bodies[index].slot);
    for (std::vector<std::uint32_t>* list : {&m_moving, &m_stirred, &m_near, &m_close, &m_untested})
        list->clear();
    m_carried.reset();
    ++m_revision;
    for (std::size_t index = 0; index < m_bodies.size(); ++index) {
        const BodyPose home = homeOfBody(*m_world, index);
        m_bodies[index] = {.pose = home, .previous = home, .entity = m_bodies[index].entity};
        show(index, home);
    }
}

Bodies::Strays Bodies::strays() const
{
    Strays found;
    for (const std::uint32_t index : m_stirred) {
        if (m_bodies[index].pose != homeOfBody(*m_world, index))
            found[m_world->digestOf(pieceOf(index))] = m_bodies[index].pose;
    }
    return found;
}

void Bodies::restore(const Strays& strays)
{
    for (std::size_t index = 0; index < m_bodies.size() && !strays.empty(); ++index) {
        if (const auto found = strays.find(m_world->digestOf(pieceOf(index)));
            found != strays.end())
            reported(index, found->second);
    }
}

void Bodies::bind(Entity& entity)
{
    const std::size_t index = *m_world->pieces[entity.source].body;
    m_bodies[index].entity = entity.handle;
    show(index, m_bodies[index].pose);
}

Transform Bodies::transformOf(std::size_t body, const BodyPose& pose) const
{
    const float scale = pieceOf(body).placement.scale;
    return {pose.position - pose.rotation * (rulesOf(body).centre * scale), pose.rotation,
            Vec3(scale)};
}

void Bodies::show(std::size_t body, const BodyPose& pose)
{
    if (Entity* entity = m_pool.find(m_bodies[body].entity)) {
        entity->transform = transformOf(body, pose);
        entity->bounds = boundsWhenMoved(entity->reach(), entity->transform.matrix());
    }
}

void Bodies::noteStirred(std::size_t body)
{
    ++m_revision;
    if (!std::exchange(m_bodies[body].stirred, true))
        m_stirred.push_back(body);
}

void Bodies::setControl(std::size_t body, BodyControl control)
{
    noteStirred(body);
    Body& state = m_bodies[body];
    state.control = control;
    if (control != BodyControl::Simulated) {
        state.claiming = state.touched = state.unreported = false;
        m_carried = m_carried == body ? std::nullopt : m_carried;
    }
    if (state.slot)
        m_dynamics->place(*state.slot, state.pose, control);
    if (control != BodyControl::Resting && !std::exchange(state.listed, true))
        m_moving.push_back(body);
}

void Bodies::gather(Vec3 feet)
{
    if (!m_dynamics)
        return;
    m_untested.clear();
    const float keptWithin = m_dynamics->full() ? kNear / 2 : kNear + 8;
    std::erase_if(m_near, [&](std::uint32_t index) {
        Body& body = m_bodies[index];
        const bool leaves = body.control != BodyControl::Simulated &&
                            glm::distance(body.pose.position, feet) > keptWithin;
        if (leaves)
            m_dynamics->remove(*std::exchange(body.slot, {}));
        return leaves;
    });
    std::erase_if(m_close, [&](std::uint32_t index) { return !m_bodies[index].slot; });
    m_arriving.clear();
    for (const Entity& entity : m_pool.all()) {
        if (entity.kind != Entity::Kind::Body || entity.bounds.distanceTo(feet) > kNear)
            continue;
        // The lowest of a stack comes before those that it holds up.
        if (const std::uint32_t index = *m_world->pieces[entity.source].body; !m_bodies[index].slot)
            m_arriving.emplace_back(glm::distance(flat(m_bodies[index].pose.position), flat(feet)) +
                                        entity.bounds.min.y,
                                    index);
    }
    std::ranges::sort(m_arriving);
    for (const std::uint32_t index :
         m_arriving | std::views::values | std::views::take(kMostArrivingAtOnce)) {
        if (m_dynamics->full())
            break;
        Body& body = m_bodies[index];
        body.slot = m_dynamics->add(rulesOf(index), pieceOf(index).placement.scale, body.pose);
        m_near.push_back(index);
        m_untested.push_back(index);
        if (body.control != BodyControl::Resting)
            setControl(index, body.control);
    }
}

void Bodies::follow(std::size_t body, const BodyPose& pose, std::optional<PlayerId> owner,
                    bool carried)
{
    Body& state = m_bodies[body];
    if (!owner && state.control == BodyControl::Resting && state.pose == pose)
        return;
    const bool jumps = (!owner && state.control == BodyControl::Resting) ||
                       glm::distance(state.pose.position, pose.position) > kLongestBodyGlide ||
                       !m_pool.find(state.entity);
    if (jumps)
        state.pose = state.previous = pose;
    state.owner = owner;
    state.carried = carried;
    state.target = pose;
    state.toGo = kGlideSeconds;
    state.restsThere = !owner;
    setControl(body, jumps && !owner ? BodyControl::Resting : BodyControl::Remote);
    show(body, state.pose);
}

void Bodies::adopt(std::size_t body)
{
    Body& state = m_bodies[body];
    if (!state.slot || state.control == BodyControl::Simulated)
        return;
    setControl(body, BodyControl::Simulated);
    state.owner.reset();
    state.carried = state.unreported = false;
    state.claiming = true;
}

void Bodies::reported(std::size_t body, const BodyPose& pose)
{
    m_bodies[body].pose = m_bodies[body].previous = pose;
    setControl(body, BodyControl::Resting);
    show(body, pose);
}

void Bodies::glide(std::size_t body)
{
    Body& state = m_bodies[body];
    const float share = state.toGo > kStepSeconds ? kStepSeconds / state.toGo : 1;
    state.toGo = std::max(state.toGo - kStepSeconds, 0.0F);
    state.pose = share == 1 ? state.target
                            : BodyPose{glm::mix(state.pose.position, state.target.position, share),
                                       glm::normalize(glm::slerp(state.pose.rotation,
                                                                 state.target.rotation, share)),
                                       state.target.velocity};
    if (share == 1 && state.restsThere)
        reported(body, state.target);
    else if (state.slot)
        m_dynamics->place(*state.slot, state.pose, BodyControl::Remote);
}

void Bodies::step(LocalPlayer& player, Vec2 pushing, std::span<const Obstacle> obstacles,
                  std::span<const MovingSolid> limbs)
{
    std::erase_if(m_moving, [&](std::uint32_t index) {
        Body& body = m_bodies[index];
        body.previous = body.pose;
        if (body.control == BodyControl::Remote)
            glide(index);
        return !(body.listed = body.control != BodyControl::Resting || body.unreported);
    });
    if (m_near.empty())
        return;

    const PlayerPose& pose = player.pose();
    BodyWorld::Surroundings around{pose.avatar.feet, !pose.aboard, obstacles, limbs};
    float reach = 2.5F;
    if (pose.aboard) {
        around.vehicle = &(*m_world->content)[*pose.aboard];
        around.from = player.drawnPose(0).driven();
        around.to = pose.driven();
        reach = around.vehicle->halfLength + around.vehicle->hullRadius +
                2 * glm::distance(around.from.position, around.to.position);
    }
    m_close.clear();
    std::ranges::copy_if(m_near, std::back_inserter(m_close), [&](std::uint32_t index) {
        const float apart = glm::distance(m_bodies[index].pose.position, around.focus + kUp);
        return apart < reach + BodyRules::kLargestRadius && apart < reach + radiusOf(index);
    });
    const bool playerMoves = pose.avatar.velocity != Vec3(0) || pushing != Vec2(0);
    for (const std::uint32_t index : m_close) {
        const bool struck =
            playerMoves &&
            (pose.aboard || glm::distance(nearestPointOf(index, around.focus + kUp * 0.4F),
                                          around.focus + kUp * 0.4F) < 0.55F);
        if (struck && m_bodies[index].control == BodyControl::Remote && !m_bodies[index].carried)
            touch(index);
    }
    push(pose.avatar, pose.aboard ? Vec2(0) : pushing);
    hold(player);

    const auto stirs = [](const MovingSolid& limb) {
        return !limb.loose && limb.matrix != limb.previous;
    };
    if (simulated() == 0 && m_untested.empty() && !(playerMoves && !m_close.empty()) &&
        std::ranges::none_of(limbs, stirs))
        return;
    const ZoneScope zone(Zone::Dynamics);
    const auto [by, velocity] = m_dynamics->step(around, kStepSeconds);
    ++m_steps;
    player.recoil(by, velocity);
    takeResults();
}

void Bodies::takeResults()
{
    for (const std::uint32_t index : m_untested) {
        if (m_bodies[index].control == BodyControl::Resting &&
            !m_dynamics->supported(*m_bodies[index].slot))
            adopt(index);
    }
    m_untested.clear();
    for (const std::uint32_t index : m_near) {
        Body& body = m_bodies[index];
        if (body.control == BodyControl::Remote ||
            (body.control == BodyControl::Resting && !m_dynamics->awake(*body.slot)))
            continue;
        if (body.control == BodyControl::Resting) {
            noteStirred(index);
            body.claiming = body.claiming || !body.unreported;
            if (!std::exchange(body.listed, true))
                m_moving.push_back(index);
        }
        body.pose = m_dynamics->poseOf(*body.slot);
        body.unreported = !m_dynamics->awake(*body.slot);
        body.control = body.unreported ? BodyControl::Resting : BodyControl::Simulated;
    }
}

int Bodies::simulated() const
{
    return static_cast<int>(
        std::ranges::count(m_moving, BodyControl::Simulated,
                           [&](std::uint32_t index) { return m_bodies[index].control; }));
}

void Bodies::present(float share)
{
    for (const std::uint32_t index : m_moving) {
        const Body& body = m_bodies[index];
        show(index,
             {glm::mix(body.previous.position, body.pose.position, share),
              glm::normalize(glm::slerp(body.previous.rotation, body.pose.rotation, share))});
    }
}

void Bodies::addSolids(std::vector<MovingSolid>& solids) const
{
    for (const std::uint32_t index : m_close) {
        const Body& body = m_bodies[index];
        if (body.carried || !blocksWalkers(index))
            continue;
        const Mat4 matrix = transformOf(index, body.pose).matrix();
        for (const Limb& limb : m_world->prefabs[pieceOf(index).prefab].armature->limbs) {
            const Prefab& shape = m_world->prefabs[limb.prefab];
            if (!shape.colliders.empty())
                solids.push_back({&shape, matrix, transformOf(index, body.previous).matrix(),
                                  boundsWhenMoved(shape.bounds, matrix), index, true});
        }
    }
}

} // namespace sf
