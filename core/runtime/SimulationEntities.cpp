#include "base/Zone.h"
#include "runtime/Simulation.h"

namespace sf {

// The simulation's part in entities: what they are shown of the players, and what the player does
// to them.

Street Simulation::streetAt(Seconds worldTime, const AvatarPose& pose)
{
    const PlayerPose& own = player.pose();
    m_traffic.assign_range(others.obstacles());
    m_traffic.push_back(own.aboard ? outlineOf((*m_world->content)[*own.aboard], own.driven())
                                   : Obstacle{pose.feet, 0, 0, kPersonRadius});
    m_parked.clear();
    player.addParked(m_parked);
    m_parked.append_range(others.parked());
    const Seconds behind = story.worldTime() - worldTime;
    return {{worldTime, hour(), client.clock().running},
            m_time - m_pausedFor - behind,
            pose,
            m_traffic,
            m_parked,
            story.conversation() ? std::optional(story.conversation()->piece) : std::nullopt,
            emptyChessSeat()};
}

/// The one across from someone who sits at the board alone.
std::optional<Seat> Simulation::emptyChessSeat() const
{
    constexpr float kSeenWithin = 60;
    constexpr float kSeatsWithin = 2;
    const AvatarPose& own = player.pose().avatar;
    if (!m_world->story.chess.opponent ||
        glm::distance(m_world->chess->position, own.feet) > kSeenWithin)
        return std::nullopt;
    const Chessboard board{*m_world->chess};
    std::array<bool, 2> taken{};
    const auto note = [&](const AvatarPose& pose) {
        if (const auto side = pose.sitting > 0.5F ? board.sideAt(pose.feet) : std::nullopt)
            taken[std::to_underlying(*side)] = true;
    };
    note(own);
    std::ranges::for_each(others.inSight(), note, &RemotePlayer::avatar);
    if (taken[0] == taken[1])
        return std::nullopt;
    std::optional<Seat> empty;
    m_world->seatGrid.forEachIn(
        Rect::around(flat(board.placement.position), kSeatsWithin), [&](std::size_t index) {
            const std::optional<chess::Side> side = board.sideAt(m_world->seats[index].position);
            if (side && !taken[std::to_underlying(*side)])
                empty = m_world->seats[index];
        });
    return empty;
}

void Simulation::stepEntities(Seconds worldTime)
{
    const ZoneScope zone(Zone::Entities);
    const AvatarPose& pose = player.pose().avatar;
    m_entities->wake(pose.feet, m_cameraAt.value_or(flat(pose.feet)), m_wakeRange, story.flags());
    m_entities->step(streetAt(worldTime, pose), !player.pose().aboard);
    player.setMovingSolids(m_entities->solids());
}

void Simulation::presentEntities(Frame& frame)
{
    // Someone this far out of the picture may still cast a shadow into it.
    constexpr float kLongestShadow = 12;
    m_cameraAt = frame.focus;
    m_wakeRange = std::max(frame.ranges.build, Waker::kUsualRange);
    m_entities->wake(frame.player.avatar.feet, frame.focus, m_wakeRange, story.flags());

    Street street = streetAt(frame.moment.time + kStep, frame.player.avatar);
    street.moment.hour = frame.moment.hour;
    street.sceneryTime = frame.time;
    const Frustum view = frame.frustum();
    const auto mayShow = [&](const Box& bounds) {
        const float distance = bounds.distanceTo(frame.camera.position);
        return distance < frame.walkersWithin() &&
               (distance < 2 * kLongestShadow || view.sees(bounds.grown(kLongestShadow)));
    };
    m_entities->present(street, stepShare(), std::cref(mayShow));
    m_entities->present(combat.combatView().monsters, frame.moment.time);
    m_entities->present(frame.player, frame.outfit, frame.others);
    frame.entities = &m_entities->pool();
}

void Simulation::scatterBodies(float attackTimeBefore)
{
    const std::optional<Attack> attack = combat.attacks().attack();
    if (!attack)
        return;
    const AttackRules& rules = (*m_world->content)[*attack];
    if (attackTimeBefore < rules.opens && combat.attacks().time() >= rules.opens)
        m_entities->bodies().scatter(player.pose().avatar, rules);
}

Offer Simulation::thingInReach(float within) const
{
    // What lies behind the player counts as this much farther.
    constexpr float kBehind = 1;
    const AvatarPose& pose = player.pose().avatar;
    Offer best;
    float least = within;
    for (const EntityHandle handle : m_entities->near()) {
        const Entity* entity = m_entities->pool().find(handle);
        const Piece* piece = entity && entity->ofPiece() && entity->placed
                                 ? &m_world->pieces[entity->source]
                                 : nullptr;
        const Thing* thing =
            piece && piece->thing ? &m_world->story.things[*piece->thing] : nullptr;
        const Use* use = thing ? useOf(*m_world, *thing, story.flags()) : nullptr;
        if (!use)
            continue;
        const auto* walker = std::get_if<Walker>(&entity->detail);
        const Placement placement =
            walker
                ? Placement{walker->pose.feet, walker->pose.heading + kPi, piece->placement.scale}
                : piece->placement;
        const Vec3 grip = handleOf(*m_world, *thing, *use, placement, pose.feet);
        const float rank =
            glm::distance(grip, pose.feet + kChest) +
            (glm::dot(flat(grip - pose.feet), directionOf(pose.heading)) < 0 ? kBehind : 0);
        if (rank < least && canReach(*m_world, m_barriers, *thing, grip, use->reach, pose.feet,
                                     story.flags(), {story.worldTime(), hour()})) {
            least = rank;
            best = {Interaction::Use, entity->source, use->label};
        }
    }
    return best;
}

Offer Simulation::offer() const
{
    constexpr float kFastestAtTheLine = 9;
    const Bodies& bodies = m_entities->bodies();
    if (story.conversation())
        return {Interaction::Answer};
    if (bodies.carried())
        return {Interaction::PutDown};
    const AvatarPose& pose = player.pose().avatar;
    if (player.pose().ride)
        return {player.offer()};
    if (races.countingDown())
        return {};
    if (const auto race = glm::length(pose.velocity) < kFastestAtTheLine
                              ? races.onOffer(*m_world, pose.feet, player.activity())
                              : std::nullopt;
        race && player.pose().aboard)
        return {Interaction::Race, *race, m_world->goals[*race].title};
    if (player.pose().aboard || player.activity() == Activity::Sitting)
        return {player.offer()};
    const auto body = player.activity() == Activity::Swimming
                          ? std::nullopt
                          : bodies.inReach(pose, BodyRules::kHeaviestCarried);
    const Offer thing = thingInReach(
        std::min(body ? glm::distance(bodies[*body].pose.position, pose.feet + kChest) : kInfinity,
                 player.distanceToOffer()));
    if (thing.kind != Interaction::Nothing)
        return thing;
    if (body)
        return {Interaction::PickUp, *body};
    if (const std::optional<PlayerId> driver = others.driverToRideWith(pose.feet))
        return {Interaction::Ride, *driver};
    if (const auto race = races.onOffer(*m_world, pose.feet, player.activity()))
        return {Interaction::Race, *race, m_world->goals[*race].title};
    return {player.offer()};
}

void Simulation::use()
{
    switch (const Offer offered = offer(); offered.kind) {
    case Interaction::Answer:
        return story.choose();
    case Interaction::Use:
        return story.use(offered.target);
    case Interaction::Race:
        return races.call(offered.target);
    case Interaction::Ride:
        client.request(message::Ride{static_cast<PlayerId>(offered.target)});
        break;
    case Interaction::Leave:
        if (!player.pose().ride)
            return player.use();
        client.request(message::Ride{});
        break;
    case Interaction::PickUp:
        m_entities->bodies().pickUp(offered.target);
        break;
    case Interaction::PutDown:
        m_entities->bodies().letGo(player.pose().avatar, false);
        break;
    default:
        return player.use();
    }
    player.events().push(GameEvent::Used);
}

bool Simulation::throwOrKick()
{
    Bodies& bodies = m_entities->bodies();
    const AvatarPose& pose = player.pose().avatar;
    const bool fights = combat.engaged() && combat.hero().wielded;
    if (bodies.carried())
        bodies.letGo(pose, true);
    else if (const std::optional<std::size_t> body =
                 fights ? std::nullopt : bodies.inReach(pose, kInfinity))
        bodies.kick(*body, pose);
    else
        return false;
    player.events().push(GameEvent::Kicked);
    return true;
}

} // namespace sf
