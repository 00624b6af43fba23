// The room's part in fighting, chess and the story: it passes requests to their systems, and the
// outcomes to the players.

#include "base/Zone.h"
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

void Room::tellOthersNear(const Occupant& player, const auto& section)
{
    m_interest.forEachNear(player.move.posture.feet, kNearRange, [&](PlayerId other, Vec3) {
        if (other != player.id)
            m_players[other]->outbox.addIfRoom(section);
    });
}

bool Room::grant(Occupant& player, message::Strike strike)
{
    if (m_world->wilds.empty() || !player.combatant.begin(strike, m_now)) {
        // The client has counted the mana as spent.
        player.combatant.toldVitals.reset();
        return false;
    }
    tellOthersNear(player,
                   message::Brandished{player.id, player.account.hero.wielded, strike.attack});
    return true;
}

bool Room::grant(Occupant& player, message::Dodge)
{
    if (!player.combatant.dodge(m_now))
        return false;
    tellOthersNear(player, message::Dodged{player.id});
    return true;
}

bool Room::grant(Occupant& player, message::Dress request)
{
    const auto owned = [&](WearSlot slot) {
        return m_world->content->has(request.outfit[slot]) &&
               m_world->story.owns(request.outfit[slot], m_story->flagsOf(&player.protagonist));
    };
    if (!std::ranges::all_of(kWearSlots, owned))
        return false;
    changeAppearance(player, [&](message::Appearance& it) { it.outfit = request.outfit; });
    return true;
}

bool Room::grant(Occupant& player, message::ChessMove move)
{
    if (!m_chess.play(player.id, move))
        return false;
    const ChessStory& story = m_world->story.chess;
    m_courses->achieve(player.contestant, Feat::PlayChess);
    if (story.moved)
        m_story->apply(*story.moved, &player.protagonist);
    if (story.won && m_chess.mated())
        m_story->apply(*story.won, &player.protagonist);
    return true;
}

bool Room::grant(Occupant& player, message::TakeSide request)
{
    if (!request.side) {
        m_chess.leave(player.id);
        return true;
    }
    return withinOfBoard(*m_world, player, kChairReach) &&
           unobstructed(*m_world, player.move.posture.feet, m_world->chess->position) &&
           m_chess.seat(player.id, player.account.id, *request.side);
}

void Room::setHero(PlayerId id, const Hero& hero)
{
    m_players[id]->account.hero = hero;
    m_players[id]->combatant.restore();
}

void Room::setResumeState(std::optional<PlayerId> id, const ResumeState& state)
{
    m_chess.show(state.chess);

    m_story->restore(state.sharedFlags, id ? &m_players[*id]->protagonist : nullptr,
                     state.ownFlags);
    if (id)
        m_players[*id]->combatant.restoreDrops(state.drops, m_now);
}

void Room::advanceWorld()
{
    const ZoneScope zone(Zone::Story);
    constexpr float kAttendedWithin = 64;
    const message::Clock now = clock();
    m_story->advance({m_now, now.hour, now.running});
    // One at each call, since going home can set off a trigger that recalls them again.
    if (const std::optional<std::size_t> prefab = m_story->takeRecall())
        m_bodies->recall(*prefab, m_now);
    if (std::exchange(m_doorsAt, m_story->revision()) != m_story->revision())
        m_combat->setFlags(m_story->flagsOf(nullptr));
    m_bodies->advance(m_now, [this](Vec3 point) {
        bool attended = false;
        m_interest.forEachNear(point, kAttendedWithin, [&](PlayerId, Vec3) { attended = true; });
        return attended;
    });
}

/// At each of a player's turns, before anything is committed or sent.
void Room::settleGames(Occupant& player)
{
    Combatant& combatant = player.combatant;
    if (const Wilds* wilds =
            combatant.fallen ? m_world->wildsNear(flat(player.move.posture.feet)) : nullptr) {
        player.outbox.add(message::Fell{});
        const Place& gate = wilds->gate;
        sendTo(player, {gate.at, gate.heading, gate.y});
        combatant.restore();
    }
    m_courses->advance(player.contestant, m_now);
    if (player.account.hero.weapons != 0)
        m_courses->achieve(player.contestant, Feat::FindWeapon);
    if (player.account.hero.bosses != 0)
        m_courses->achieve(player.contestant, Feat::BeatBoss);
    m_story->advanceQuests(player.protagonist);
    if (const std::optional<std::size_t> travel = player.protagonist.travel) {
        const Place& place = m_world->places[*travel];
        sendTo(player, {place.at, place.heading, place.y});
        // Arriving in another trigger sends nobody on, or two could pass a player to and fro for
        // ever.
        player.protagonist.travel.reset();
    }
    if (std::exchange(combatant.gained, false))
        storeBeforeTelling(player);
    m_combat->report(combatant);
    m_interest.setWeapon(player.id, player.account.hero.wielded);

    if (!withinOfBoard(*m_world, player, kChairReach))
        m_chess.leave(player.id);
    if (withinOfBoard(*m_world, player, kBoardSight) && player.outbox.hasRoom() &&
        std::exchange(player.toldBoard, m_chess.revision()) != m_chess.revision())
        player.outbox.add(m_chess.board());
}

} // namespace sf
