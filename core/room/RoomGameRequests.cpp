// The room's part in fighting and chess: it passes requests to their systems, and the
// outcomes to the players.

#include "combat/Reach.h"
#include "room/Room.h"

namespace sf {
namespace {

constexpr float kChairReach = 4;
constexpr float kBoardSight = 60;

bool withinOfBoard(const World& world, const Room::Occupant& player, float distance)
{
    return world.chess && glm::distance(world.chess->position, player.move.posture.feet) < distance;
}

} // namespace

void Room::handle(Occupant& player, const message::Strike& strike)
{
    if (!m_world->wilds || !player.combatant.begin(strike, m_now)) {
        // The client has counted the mana as spent.
        player.combatant.toldVitals.reset();
        return player.decline(strike);
    }
    brandish(player, strike.attack);
}

void Room::handle(Occupant& player, const message::Wield& wield)
{
    if (!player.combatant.wield(wield.weapon))
        player.decline(wield);
}

void Room::handle(Occupant& player, const message::Drink& drink)
{
    if (!player.combatant.drink(m_now))
        player.decline(drink);
}

void Room::brandish(const Occupant& player, Attack attack)
{
    m_interest.forEachNear(player.move.posture.feet, kNearRange, [&](PlayerId other, Vec3) {
        if (other != player.id)
            m_players[other]->outbox.addIfRoom(
                message::Brandished{player.id, player.account.hero.wielded, attack});
    });
}

void Room::handle(Occupant& player, const message::TakeSide& request)
{
    if (!request.side)
        m_chess.leave(player.id);
    else if (!withinOfBoard(*m_world, player, kChairReach) ||
             !unobstructed(*m_world, player.move.posture.feet, m_world->chess->position) ||
             !m_chess.seat(player.id, player.account.id, *request.side))
        player.decline(request);
}

void Room::handle(Occupant& player, const message::ChessMove& move)
{
    if (!m_chess.play(player.id, move))
        player.decline(move);
}

void Room::handle(Occupant& player, const message::ChessWish& wish)
{
    if (!m_chess.grant(player.id, wish))
        player.decline(wish);
}

void Room::setHero(PlayerId id, const Hero& hero)
{
    m_players[id]->account.hero = hero;
    m_players[id]->combatant.restore();
}

void Room::setResumeState(std::optional<PlayerId> id, const ResumeState& state)
{
    m_chess.show(state.chess);
    if (id)
        m_players[*id]->combatant.restoreDrops(state.drops, m_now);
}

/// At each of a player's turns, before anything is committed or sent.
void Room::settleGames(Occupant& player)
{
    Combatant& combatant = player.combatant;
    if (combatant.fallen && m_world->wilds) {
        player.outbox.add(message::Fell{});
        const Place& gate = m_world->wilds->gate;
        handle(player, message::Travel{gate.at, gate.heading, gate.y});
        combatant.restore();
    }
    if (std::exchange(combatant.gained, false))
        player.unstored = player.awaitsCommit = m_uncommitted = true;
    m_combat.report(combatant);
    m_interest.setWeapon(player.id, player.account.hero.wielded);

    if (!withinOfBoard(*m_world, player, kChairReach))
        m_chess.leave(player.id);
    if (withinOfBoard(*m_world, player, kBoardSight) &&
        std::exchange(player.toldBoard, m_chess.revision()) != m_chess.revision())
        player.outbox.add(m_chess.board());
}

} // namespace sf
