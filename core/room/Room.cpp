// Who is in a room, and what they are sent. RoomRequests.cpp has what they may ask for.

#include "room/Room.h"

#include "base/Zone.h"
#include "protocol/Decode.h"

namespace sf {

namespace {

/// It keeps a copy, since the player may be dismissed before the zone ends.
class PlayerSubject {
public:
    explicit PlayerSubject(std::string_view name)
    {
        if (ZoneLog::current())
            m_name << name;
    }

    void operator()(ZoneSubject& text) const { text << m_name.view(); }

private:
    ZoneSubject m_name;
};

} // namespace

Room::Room(WorldPtr world, AccountStore& accounts, Transport& transport, RoomRules rules)
    : m_world(std::move(world)),
      m_accounts(accounts),
      m_transport(transport),
      m_rules(std::move(rules))
{
    m_sections.reserve(8);
    startSystems();
}

void Room::startSystems()
{
    m_story = std::make_unique<StorySystem>(m_world, m_accounts);
    m_bodies = std::make_unique<BodySystem>(
        m_world, [this](std::size_t piece, Vec3 from, Vec3 to, std::optional<PlayerId> mover) {
            m_story->bodyMoved(piece, from, to, !mover,
                               mover ? &m_players[*mover]->protagonist : nullptr);
        });
    m_combat = std::make_unique<CombatSystem>(
        m_world, [this](const Effect& effect, PlayerId victor, bool first) {
            m_story->apply(effect, &m_players[victor]->protagonist, first);
        });
    m_doorsAt.reset();
}

void Room::replaceWorld(WorldPtr world, const std::function<SavedFlags(AccountId)>& flagsOf)
{
    m_world = std::move(world);
    const std::unique_ptr<BodySystem> bodies = std::move(m_bodies);
    const std::unique_ptr<CombatSystem> combat = std::move(m_combat);
    startSystems();
    m_combat->carryOver(*combat);
    m_story->quietly([&] {
        m_bodies->carryOver(*bodies, m_now);
        for (std::unique_ptr<Occupant>& player : m_players) {
            if (player)
                reseat(player, flagsOf(player->account.id));
        }
    });
}

/// An occupant borrows from the world, and knows what it has been told by that world's numbers.
void Room::reseat(std::unique_ptr<Occupant>& seat, const SavedFlags& flags)
{
    const std::unique_ptr<Occupant> was = std::move(seat);
    seat = std::make_unique<Occupant>(was->id, *m_world->content, was->account, was->setsClock,
                                      was->move, was->refusedMoves, was->heardAt, was->moves,
                                      was->sections, was->impossibleMoves, was->chat, was->unstored,
                                      was->awaitsCommit, std::move(was->outbox), was->untold);
    Occupant& player = *seat;
    player.move.posture.feet = m_world->footingFor(player.move.posture.feet);
    player.ping = was->ping;
    player.pingedAt = was->pingedAt;
    player.combatant.setCondition(was->combatant.condition());
    player.combatant.restoreDrops(was->combatant.drops(), m_now);
    m_combat->join(player.combatant, player.account.id);
    m_bodies->join(player.toldBodies);
    m_story->join(player.protagonist, flags);
    m_story->moved(player.protagonist, true);
    publish(player);
}

std::expected<PlayerId, DisconnectReason> Room::admit(Bytes message, Seconds now)
{
    m_now = now;
    if (const auto decoded = decode(message, m_sections, *m_world->content); !decoded)
        return std::unexpected(decoded.error());
    const auto* join =
        m_sections.size() == 1 ? std::get_if<message::Join>(&m_sections[0]) : nullptr;
    if (!join)
        return std::unexpected(DisconnectReason::Malformed);
    if (join->world != 0 && join->world != m_world->fingerprint)
        return std::unexpected(DisconnectReason::OtherWorld);
    if (m_playerCount >= m_rules.mostPlayers)
        return std::unexpected(DisconnectReason::Full);
    const auto admission = m_accounts.admit(*join);
    if (!admission)
        return std::unexpected(admission.error());

    Occupant& player = seat(admission->account);
    player.setsClock = admission->setsClock;
    player.outbox.add(message::Welcome{player.id, admission->token, player.setsClock});
    player.outbox.add(clock());
    if (std::ranges::any_of(m_world->prefabs, &Prefab::lively))
        player.outbox.add(
            message::RoomTime{static_cast<std::uint64_t>(std::max(now.count(), 0.0) * 1000)});
    m_bodies->join(player.toldBodies);
    m_story->join(player.protagonist, admission->flags);
    const Place& spawn = m_world->places.front();
    const auto reachable = [this](const std::optional<message::Travel>& travel) {
        return travel && MoveValidator::reachable(*m_world, *travel) ? travel : std::nullopt;
    };
    handle(player, reachable(join->at)
                       .or_else([&] { return reachable(player.account.place); })
                       .value_or(message::Travel{spawn.at, spawn.heading, spawn.y}));
    if (join->identity)
        handle(player, *join->identity);
    player.combatant.restoreDrops(player.account.drops, now);
    return player.id;
}

Room::Occupant& Room::seat(Account account)
{
    forEachPlayer([&](Occupant& old) {
        if (old.account.id != account.id)
            return;
        old.combatant.pocketWeapons();
        store(old);
        account = old.account;
        dismiss(old.id, DisconnectReason::Replaced);
    });
    PlayerId id = 0;
    while (present(id))
        ++id;
    m_players.resize(std::max<std::size_t>(m_players.size(), id + 1));
    m_players[id] = std::make_unique<Occupant>(id, *m_world->content, std::move(account));
    m_players[id]->heardAt = m_now;
    m_players[id]->outbox.reserve(m_rules.outboxBytes);
    m_combat->join(m_players[id]->combatant, m_players[id]->account.id);
    ++m_playerCount;
    forEachPlayer([&](const Occupant& other) { m_players[id]->untold.set(other.id); });
    announce(id);
    return *m_players[id];
}

void Room::receive(PlayerId id, Bytes message, Seconds now)
{
    m_now = now;
    Occupant& player = *m_players[id];
    const ZoneScope zone(Zone::Request, PlayerSubject{player.account.identity.name});
    player.heardAt = now;
    if (const auto decoded = decode(message, m_sections, *m_world->content); !decoded)
        return dismiss(id, decoded.error());
    if (!player.sections.spend(m_rules.sections, now, std::max(1.0, 1.0 * m_sections.size())))
        return dismiss(id, DisconnectReason::Flooding);
    for (const message::ToRoom& section : m_sections) {
        if (present(id))
            std::visit([&](const auto& content) { handle(player, content); }, section);
    }
}

void Room::leave(PlayerId id)
{
    m_story->leave(m_players[id]->protagonist);
    m_bodies->leave(id);
    m_players[id]->combatant.pocketWeapons();
    store(*m_players[id]);
    m_interest.remove(id);
    m_combat->leave(m_players[id]->combatant, m_players[id]->account.id);
    m_chess.leave(id);
    m_players[id].reset();
    --m_playerCount;
    announce(id);
}

void Room::dismiss(PlayerId id, DisconnectReason why)
{
    leave(id);
    m_transport.close(id, why);
}

void Room::close()
{
    forEachPlayer(
        [this](const Occupant& player) { dismiss(player.id, DisconnectReason::ShuttingDown); });
    commit();
}

void Room::advance(Seconds now)
{
    const ZoneScope zone(Zone::Tick);
    m_now = now;
    if (now - m_storedAt >= m_rules.storeEvery) {
        m_storedAt = now;
        forEachPlayer([this](Occupant& player) { store(player); });
    }
    m_interest.updateGrid();
    advanceWorld();
    m_combat->advance(now);
    m_chess.advance(now);
    // After a stall, each player still gets one turn, not one for each tick that was missed.
    const auto due = static_cast<std::int64_t>(now / kRoomTick * kTurnsPerTick + 1e-6);
    const auto forEachTurn = [&](void (Room::*step)(Occupant&)) {
        for (auto turn = std::max(m_turn, due - kTurnsPerTick); turn < due; ++turn) {
            for (std::size_t id = turn % kTurnsPerTick; id < m_players.size();
                 id += kTurnsPerTick) {
                if (present(id))
                    (this->*step)(*m_players[id]);
            }
        }
    };
    forEachTurn(&Room::settleGames);
    commit();
    forEachTurn(&Room::takeTurn);
    m_turn = std::max(m_turn, due);
}

void Room::answerNow(PlayerId id)
{
    commit();
    if (present(id))
        send(*m_players[id]);
}

void Room::setClock(message::Clock clock)
{
    m_clock = clock;
    m_clockSetAt = m_now;
    forEachPlayer([&](Occupant& player) { player.outbox.add(clock); });
}

void Room::announce(PlayerId changed)
{
    forEachPlayer([&](Occupant& player) { player.untold.set(changed); });
}

void Room::store(Occupant& player)
{
    if (!std::exchange(player.unstored, false) && !player.combatant.gained)
        return;
    // Nobody comes back in a vehicle, so a pilot comes back on the ground.
    const Posture& posture = player.move.posture;
    player.account.place = {flat(posture.feet), posture.heading};
    if (posture.stance != Stance::Flying)
        player.account.place->y = posture.feet.y;
    player.account.drops = player.combatant.drops();
    m_accounts.store(player.account);
    m_uncommitted = true;
}

void Room::commit()
{

    // A reward is stored with the flag that says it was given, or neither is.
    if (m_story->takeChanged()) {
        m_uncommitted = true;
        forEachPlayer([](Occupant& player) {
            if (std::exchange(player.protagonist.changed, false))
                player.unstored = player.awaitsCommit = true;
        });
    }
    if (std::exchange(m_committedBoard, m_chess.revision()) != m_chess.revision()) {
        m_uncommitted = true;
        forEachPlayer([this](Occupant& player) {
            player.awaitsCommit = player.awaitsCommit || m_chess.sideOf(player.id);
        });
    }
    if (!m_uncommitted)
        return;
    const ZoneScope zone(Zone::Commit);
    forEachPlayer([this](Occupant& player) {
        if (player.awaitsCommit)
            store(player);
    });
    m_uncommitted = false;
    if (m_commitLost)
        m_story->storeSharedAgain();
    const bool safe = m_accounts.commit();
    m_commitLost = !safe;
    forEachPlayer([&](Occupant& player) {
        if (std::exchange(player.awaitsCommit, false) && !safe)
            dismiss(player.id, DisconnectReason::CannotStore);
    });
}

void Room::takeTurn(Occupant& player)
{
    const ZoneScope zone(Zone::Turn, PlayerSubject{player.account.identity.name});
    if (m_now - player.heardAt > m_rules.longestSilence)
        return dismiss(player.id, DisconnectReason::Silent);
    introduce(player);
    m_interest.report(player.id, player.outbox, m_now);
    m_bodies->report({player.id, player.move.posture, player.outbox}, player.toldBodies);
    player.linesHeard = 0;
    send(player);
}

void Room::introduce(Occupant& player)
{
    if (player.untold.none())
        return;
    int left = m_rules.mostIntroductionsPerTick;
    for (std::size_t index = 0; index < m_players.size() && left > 0; ++index) {
        if (!player.untold[index])
            continue;
        player.untold.reset(index);
        --left;
        if (const std::unique_ptr<Occupant>& other = m_players[index])
            player.outbox.add(message::Who{other->id, other->account.id, other->account.identity});
        else
            player.outbox.add(message::Left{static_cast<PlayerId>(index)});
    }
}

void Room::send(Occupant& player)
{
    m_story->report(player.protagonist);
    if (const std::optional<message::Ping> ping = std::exchange(player.ping, {})) {
        const FloatMs held = m_now - player.pingedAt;
        player.outbox.add(message::Pong{ping->stamp, held.count(), m_health});
    }
    if (player.outbox.empty())
        return;
    if (!m_transport.send(player.id, player.outbox.bytes()))
        return dismiss(player.id, DisconnectReason::NotReading);
    player.outbox.clear();
}

message::Clock Room::clock() const
{
    return {hourAfter(m_clock, m_now - m_clockSetAt, m_world->dayLength), m_clock.running};
}

} // namespace sf
