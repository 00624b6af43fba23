// What a room does with each thing that a player asks of it.

#include "room/Room.h"
#include "room/SpawnPlacement.h"

namespace sf {

void Room::handle(Occupant& player, const message::Move& move)
{
    if (move.epoch != player.move.epoch)
        return;
    const Posture was = player.move.posture;
    if (player.moves.passes(*m_world, was, move.posture, m_now)) {
        player.move = move;
        publish(player);
        m_story->moved(player.protagonist, false);
        ++m_movesTaken;
    } else if (player.impossibleMoves.spend(m_rules.impossibleMoves, m_now)) {
        ++player.refusedMoves;
        place(player, was.feet, was.heading, was.vehicle(*m_world->content));
    } else {
        dismiss(player.id, DisconnectReason::ImpossibleMoves);
    }
}

void Room::handle(Occupant& player, const message::Travel& travel)
{
    if (!MoveValidator::reachable(*m_world, travel))
        return player.decline(travel);
    Vec3 feet = m_world->positionOf({.at = travel.to, .y = travel.y});
    if (!travel.y && !travel.by) {
        m_interest.updateGrid();
        feet = freeSpotNear(*m_world, m_interest, player.id, feet);
    }
    place(player, feet, travel.heading, travel.by);
}

void Room::handle(Occupant& player, const message::Visit& visit)
{
    if (!present(visit.player))
        return player.decline(visit);
    const Posture host = m_players[visit.player]->move.posture;
    const Vec3 near = host.stance == Stance::Flying
                          ? m_world->onSurface(m_world->bounds().nearestTo(flat(host.feet)))
                          : host.feet;
    m_interest.updateGrid();
    const Vec3 feet = freeSpotNear(*m_world, m_interest, player.id, near);
    place(player, feet, headingOf(flat(near - feet)), {});
}

void Room::handle(Occupant& player, const message::Clock& request)
{
    if (!player.setsClock)
        return player.decline(request);
    setClock(request);
}

void Room::handle(Occupant& player, const message::Ping& ping)
{
    player.ping = ping;
    player.pingedAt = m_now;
}

void Room::handle(Occupant& player, const message::Identity& identity)
{
    message::Identity wanted{m_rules.tidy(identity.name, kLongestName), identity.look};
    if (wanted.name.empty())
        wanted.name = player.account.identity.name;
    if (std::exchange(player.account.identity, wanted) == wanted)
        return;
    announce(player.id);
    player.unstored = player.awaitsCommit = m_uncommitted = true;
}

void Room::handle(Occupant& player, const message::Say& say)
{
    if (!player.chat.spend(m_rules.chat, m_now))
        return player.decline(say);
    const message::Said said{player.account.id,
                             player.account.identity.name,
                             {say.nearby, m_rules.tidy(say.text, kLongestLine)}};
    if (said.line.text.empty())
        return;
    forEachPlayer([&](Occupant& listener) {
        const float distance = glm::distance(listener.move.posture.feet, player.move.posture.feet);
        if ((!say.nearby || distance <= m_rules.earshot) &&
            listener.linesHeard++ < m_rules.mostLinesPerTick)
            listener.outbox.add(said);
    });
}

void Room::place(Occupant& player, Vec3 feet, float heading, std::optional<VehicleKind> by)
{
    ++player.move.epoch;
    player.combatant.breakOff(m_now);
    player.move.posture = Posture::at(*m_world->content, feet, heading, by);
    publish(player);
    player.outbox.add(message::Placed{player.move.epoch, feet, heading, by});
    m_story->moved(player.protagonist, true);
    m_combat->report(player.combatant);
    player.awaitsCommit = m_uncommitted = true;
}

void Room::publish(Occupant& player)
{
    const message::Move& move = player.move;
    m_interest.put({player.id, move.clientTick, move.epoch % 2 != 0, move.posture}, m_now);
    player.unstored = true;
}

} // namespace sf
