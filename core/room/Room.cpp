// Who is in a room, and what they are sent. The other Room files have what they may ask for.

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
    m_due.reserve(Room::kTurnsPerTick);
    startSystems();
}

void Room::startSystems()
{
    m_story = std::make_unique<StorySystem>(m_world, m_accounts);
    m_courses = std::make_unique<CourseSystem>(m_world, *m_story);
    m_bodies = std::make_unique<BodySystem>(
        m_world, [this](std::size_t piece, Vec3 from, Vec3 to, std::optional<PlayerId> mover) {
            m_story->bodyMoved(piece, from, to, !mover,
                               mover ? &m_players[*mover]->protagonist : nullptr);
        });
    m_combat = std::make_unique<CombatSystem>(
        m_world, [this](const Effect& effect, PlayerId victor, bool first) {
            m_story->apply(effect, &m_players[victor]->protagonist, first);
        });
    m_walls.emplace(*m_world);
    m_travelRules.emplace(m_world);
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
    seat = std::make_unique<Occupant>(
        was->id, *m_world->content, was->account, was->move, was->refusedMoves, was->heardAt,
        was->moves, was->sections, was->impossibleMoves, was->chat, was->renames, was->orders,
        was->travel, was->unstored, was->awaitsCommit, std::move(was->outbox), was->untold,
        was->untoldElsewhere, was->awaited, was->heldSince, was->toldBehind);
    Occupant& player = *seat;
    player.move.posture.feet = m_world->footingFor(player.move.posture.feet);
    player.moves.placed(*m_world->content, player.move.posture);
    player.ping = was->ping;
    player.pingedAt = was->pingedAt;
    player.combatant.setCondition(was->combatant.condition());
    player.combatant.restoreDrops(was->combatant.drops(), m_now);
    m_combat->join(player.combatant, player.account.id);
    m_bodies->join(player.toldBodies);
    m_story->join(player.protagonist, flags);
    m_courses->join(player.contestant);
    moved(player, true);
    publish(player);
    m_interest.setAppearance({player.id});
}

bool Room::fits(const message::Join& join) const
{
    return join.hash ? *join.hash == m_world->hash
                     : join.world == 0 || join.world == m_world->fingerprint;
}

PlayerId Room::admit(const message::Join& join, Admission admission, Seconds now)
{
    m_now = now;
    Occupant& player = seat(std::move(admission.account));
    player.outbox.add(message::Welcome{player.id, admission.token, player.hosts()});
    player.outbox.add(clock());
    if (m_world->air.rainShare + m_world->air.mistShare > 0 ||
        std::ranges::any_of(m_world->prefabs, &Prefab::lively))
        player.outbox.add(
            message::RoomTime{static_cast<std::uint64_t>(std::max(now.count(), 0.0) * 1000)});
    m_bodies->join(player.toldBodies);
    m_story->join(player.protagonist, admission.flags);
    m_courses->join(player.contestant);
    player.moves.heard(now);
    arrive(player, join.at, admission.awayFor);
    // One who comes back has played on while they waited.
    player.moves.placed(*m_world->content, player.move.posture, admission.waited);
    if (player.account.standing != message::Standing())
        player.outbox.add(player.account.standing);
    if (join.identity) {
        if (admission.named)
            player.askedName = m_rules.tidy(join.identity->name, kLongestName);
        handle(player, *join.identity);
    }
    player.combatant.restoreDrops(player.account.drops, now);
    return player.id;
}

std::optional<PlayerId> Room::playerWith(AccountId account) const
{
    const auto found = std::ranges::find_if(
        m_players, [&](const auto& player) { return player && player->account.id == account; });
    return found == m_players.end() ? std::nullopt : std::optional((*found)->id);
}

Room::Occupant& Room::seat(Account account)
{
    PlayerId id = 0;
    while (present(id))
        ++id;
    m_players.resize(std::max<std::size_t>(m_players.size(), id + 1));
    m_players[id] = std::make_unique<Occupant>(id, *m_world->content, std::move(account));
    m_players[id]->heardAt = m_now;
    m_players[id]->outbox.reserve(m_rules.outboxBytes);
    m_players[id]->untoldElsewhere = m_elsewhere.everyone();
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
    player.moves.heard(now);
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
    for (const std::optional<PlayerId> rider : {m_players[id]->passenger, std::optional(id)}) {
        if (rider && m_players[*rider]->driver)
            letOut(*m_players[*rider], m_players[*m_players[*rider]->driver]->move.posture);
    }
    m_courses->leave(m_players[id]->contestant);
    m_story->leave(m_players[id]->protagonist);
    m_bodies->leave(id);
    m_players[id]->combatant.pocketWeapons();
    store(*m_players[id]);
    m_uncommitted = true;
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

void Room::close(DisconnectReason why)
{
    forEachPlayer([&](const Occupant& player) { dismiss(player.id, why); });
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
    for (auto turn = std::max(m_turn, due - kTurnsPerTick); turn < due; ++turn) {
        for (std::size_t id = turn % kTurnsPerTick; id < m_players.size(); id += kTurnsPerTick) {
            if (present(id) && !m_players[id]->heldSince)
                m_due.push_back(static_cast<PlayerId>(id));
        }
    }
    m_turn = std::max(m_turn, due);
    const auto forEachDue = [&](void (Room::*step)(Occupant&)) {
        for (const PlayerId id : m_due) {
            if (present(id))
                (this->*step)(*m_players[id]);
        }
    };
    forEachDue(&Room::settleGames);
    commit();
    forEachDue(&Room::takeTurn);
    std::erase_if(m_due, [this](PlayerId id) { return !present(id) || !m_players[id]->heldSince; });
}

void Room::answerNow(PlayerId id)
{
    commit();
    if (present(id) && m_players[id]->awaited <= m_accounts.committed())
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
    const Posture& posture = player.foothold();
    player.account.place = {flat(posture.feet), player.move.posture.heading, posture.feet.y,
                            posture.vehicle(*m_world->content)};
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
    const AccountStore::Serial serial = m_accounts.commit();
    forEachPlayer([&](Occupant& player) {
        if (std::exchange(player.awaitsCommit, false))
            player.awaited = serial;
    });
}

/// False while the outbox confirms something that is not yet safe, and if the player is gone.
bool Room::mayBeTold(Occupant& player)
{
    const bool behind = player.awaited > m_accounts.committed();
    if (behind && !player.toldBehind) {
        player.heldSince = player.heldSince.value_or(m_now);
        if (m_now - *player.heldSince < m_rules.longestHold)
            return false;
        if (!m_rules.playsUnsaved) {
            dismiss(player.id, DisconnectReason::CannotStore);
            return false;
        }
    }
    player.heldSince.reset();
    if (std::exchange(player.toldBehind, behind) != behind)
        player.outbox.add(message::Saving{behind});
    return true;
}

void Room::takeTurn(Occupant& player)
{
    const ZoneScope zone(Zone::Turn, PlayerSubject{player.account.identity.name});
    if (m_now - player.heardAt > m_rules.longestSilence)
        return dismiss(player.id, DisconnectReason::Silent);
    if (!mayBeTold(player))
        return;
    introduce(player);
    m_elsewhere.report(player.untoldElsewhere, player.outbox, m_rules.mostIntroductionsPerTick);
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
    for (std::size_t index = 0; index < m_players.size() && left > 0 && player.outbox.hasRoom();
         ++index) {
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
