// Where players may go: their moves, their travel, and where they come in.

#include "room/Room.h"
#include "room/SpawnPlacement.h"

namespace sf {
namespace {

/// What `TravelRules::kEffort` counts for a look at a point.
constexpr double kEffortOfALook = 200;

bool inWorld(const World& world, const message::Travel& travel)
{
    return world.bounds().distanceTo(travel.to) == 0 &&
           MoveValidator::withinBounds(world, lifted(travel.to, travel.y.value_or(0)));
}

} // namespace

void Room::handle(Occupant& player, const message::Move& move)
{
    if (move.epoch != player.move.epoch || player.driver)
        return;
    const bool possible =
        player.hosts() ? MoveValidator::withinBounds(*m_world, move.posture.feet)
                       : judged(player, [&](const Surroundings& around) {
                             return player.moves.passes(around, player.move.posture, move.posture);
                         });
    if (possible) {
        player.move = move;
        publish(player);
        moved(player, false);
        carryPassenger(player);
        ++m_movesTaken;
    } else if (player.impossibleMoves.spend(m_rules.impossibleMoves, m_now)) {
        undoMove(player);
    } else {
        dismiss(player.id, DisconnectReason::ImpossibleMoves);
    }
}

void Room::moved(Occupant& player, bool jump)
{
    const Occupant& mover = player.driver ? *m_players[*player.driver] : player;
    m_story->moved(player.protagonist, mover.move.posture.activity(), jump);
    m_courses->moved(player.contestant, jump, m_now);
}

/// Nobody is put back in the air, from where they could jump again.
void Room::undoMove(Occupant& player)
{
    ++player.refusedMoves;
    ++m_movesUndone;
    const Posture was = player.foothold();
    place(player, was.feet, was.heading, was.vehicle(*m_world->content), false);
}

void Room::handle(Occupant& player, const message::Travel& wish)
{
    if (!player.hosts() && !player.travel.spend(TravelRules::kEffort, m_now, kEffortOfALook))
        return player.decline(wish);
    if (const std::optional<Barred> bar = travel(player, wish)) {
        player.decline(wish);
        player.notify(TravelRules::explain(*bar));
    }
}

std::optional<Barred> Room::travel(Occupant& player, const message::Travel& wish)
{
    if (!inWorld(*m_world, wish))
        return Barred::Outside;
    if (!player.hosts() && !m_travelRules->mayBring(wish))
        return Barred::Vehicle;
    if (player.hosts() || m_travelRules->named(wish)) {
        sendTo(player, wish);
        return std::nullopt;
    }
    const Vec3 feet = m_travelRules->settled(m_world->positionOf({.at = wish.to, .y = wish.y}));
    const std::optional<Barred> bar = judged(player, [&](const Surroundings& around) {
        return m_travelRules->judge(around, feet, {player.travel, m_now});
    });
    if (!bar)
        place(player, wish.y || wish.by ? feet : besideOthers(player, feet), wish.heading, wish.by);
    return bar;
}

/// It asks nobody's leave.
void Room::sendTo(Occupant& player, const message::Travel& travel)
{
    const Vec3 feet = m_world->positionOf({.at = travel.to, .y = travel.y});
    place(player, travel.y || travel.by ? feet : besideOthers(player, feet), travel.heading,
          travel.by);
}

/// A crowd pushes nobody through a door.
Vec3 Room::besideOthers(const Occupant& player, Vec3 feet)
{
    m_interest.updateGrid();
    const Vec3 spot = freeSpotNear(*m_world, m_interest, player.id, feet);
    return spot != feet && wallBetween(player, feet, spot) ? feet : spot;
}

bool Room::wallBetween(const Occupant& player, Vec3 from, Vec3 to, Walls::Girth girth)
{
    const Vec3 middle = kUp * Walls::kMiddle;
    return judged(player, [&](const Surroundings& around) {
        return around.walls.between(from + middle, to + middle, girth, &around.doors);
    });
}

/// Where they wish if they may travel there or could have got there, or else where they were.
void Room::arrive(Occupant& player, const std::optional<message::Travel>& wish, Seconds awayFor)
{
    const Content& content = *m_world->content;
    std::optional<message::Travel>& stored = player.account.place;
    if (stored && stored->by && !content.has(*stored->by))
        stored = {stored->to, stored->heading};
    const std::optional<Barred> bar = wish ? travel(player, *wish) : std::nullopt;
    if (wish && (!bar || (stored && resume(player, *wish, awayFor))))
        return;
    if (stored && (!stored->y || (stored->by && content[*stored->by].flies)))
        return putDown(player, stored->to, stored->heading);
    if (stored && inWorld(*m_world, *stored))
        return sendTo(player, {stored->to, stored->heading, stored->y});
    if (bar)
        player.notify(TravelRules::explain(*bar));
    const Place& spawn = m_world->places.front();
    sendTo(player, {spawn.at, spawn.heading, spawn.y});
}

/// A pilot comes back on foot, on the nearest ground to which they could have travelled.
void Room::putDown(Occupant& player, Vec2 below, float heading)
{
    std::optional<Vec3> feet = m_world->onSurface(m_world->bounds().nearestTo(below));
    if (!player.hosts())
        feet = judged(player, [&](const Surroundings& around) {
            return m_travelRules->openGroundNear(around, *feet, {player.travel, m_now});
        });
    place(player, besideOthers(player, feet.value_or(m_world->positionOf(m_world->places.front()))),
          heading, {});
}

/// Play goes on while a connection is down, so the way since then is judged as one long move.
bool Room::resume(Occupant& player, const message::Travel& wish, Seconds awayFor)
{
    constexpr Seconds kLongestAbsence{30};
    const Content& content = *m_world->content;
    const message::Travel& stored = *player.account.place;
    if (!inWorld(*m_world, wish) || !stored.y)
        return false;
    const auto postureAt = [&](const message::Travel& at) {
        return Posture::at(content, m_world->positionOf({.at = at.to, .y = at.y}), at.heading,
                           at.by);
    };
    const Posture from = postureAt(stored);
    const Posture to = postureAt(wish);
    MoveValidator moves;
    moves.placed(content, from, std::min(awayFor, kLongestAbsence) + kRoomTick);
    if (!judged(player, [&](const Surroundings& around) { return moves.passes(around, from, to); }))
        return false;
    const Posture& reached = moves.foothold();
    place(player, reached.feet, wish.heading, reached.vehicle(content));
    return true;
}

void Room::handle(Occupant& player, const message::Visit& visit)
{
    if (!present(visit.player) ||
        (!player.hosts() && !player.travel.spend(TravelRules::kEffort, m_now, kEffortOfALook)))
        return player.decline(visit);
    const Posture other = m_players[visit.player]->move.posture;
    std::optional<Vec3> near = other.feet;
    if (other.stance == Stance::Flying)
        near = m_world->onSurface(m_world->bounds().nearestTo(flat(other.feet)));
    const Vec3 wanted = *near;
    if (!player.hosts()) {
        near = judged(player, [&](const Surroundings& around) {
            const TravelRules::Budget budget{player.travel, m_now};
            return m_travelRules->judge(around, wanted, budget)
                       ? m_travelRules->openGroundNear(around, wanted, budget)
                       : wanted;
        });
    }
    if (!near)
        return player.decline(visit);
    const Vec3 feet = besideOthers(player, *near);
    place(player, feet, headingOf(flat(wanted - feet)), {});
    if (flat(*near) != flat(wanted))
        player.notify("Nobody can travel to where they are. This is as near as you can get.");
}

void Room::handle(Occupant& player, const message::Follow& follow)
{
    if (const std::optional<PlayerId> other = playerWith(follow.account))
        handle(player, message::Visit{*other});
    else if (m_elsewhere.has(follow.account))
        m_transport.moveToServerOf(player.id, follow.account);
    else
        player.decline(follow);
}

void Room::place(Occupant& player, Vec3 feet, float heading, std::optional<VehicleKind> by,
                 bool arrives)
{
    Occupant* passenger = player.passenger ? m_players[*player.passenger].get() : nullptr;
    if (passenger && !by)
        letOut(*passenger, player.move.posture);
    if (player.driver)
        setDriver(player, nullptr);
    if (arrives)
        player.combatant.grace(m_now);

    // Or else the client's first move would be the one that lifts it out of a wall.
    if (!player.hosts() && !by)
        feet = m_travelRules->settled(feet);
    ++player.move.epoch;
    player.combatant.breakOff(m_now);
    player.move.posture = Posture::at(*m_world->content, feet, heading, by);
    player.moves.placed(*m_world->content, player.move.posture);
    publish(player);
    player.outbox.add(message::Placed{player.move.epoch, feet, heading, by});
    moved(player, true);
    m_combat->report(player.combatant);
    player.awaitsCommit = m_uncommitted = true;
    if (passenger && by) {
        place(*passenger, feet, heading, {}, arrives);
        setDriver(*passenger, &player);
    }
}

void Room::publish(Occupant& player)
{
    const message::Move& move = player.move;
    m_interest.put({player.id, move.clientTick, move.epoch % 2 != 0, move.posture}, m_now);
    player.unstored = true;
}

} // namespace sf
