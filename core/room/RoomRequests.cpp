// What a room does with names, chat, orders and the clock.

#include "room/Room.h"

namespace sf {

void Room::handle(Occupant& player, const message::Clock& request)
{
    if (!player.hosts())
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
    if (std::exchange(player.account.identity.look, identity.look) != identity.look) {
        announce(player.id);
        storeBeforeTelling(player);
    }
    const std::string name = m_rules.tidy(identity.name, kLongestName);
    if (name.empty() || name == player.askedName)
        return;
    const bool differs = name != player.account.identity.name;
    // A name would otherwise be a way to go on talking.
    if (differs && (player.account.standing.muted ||
                    (!player.hosts() && !player.renames.spend(m_rules.renames, m_now))))
        return player.decline(identity);
    player.askedName = name;
    if (differs && !m_transport.claimName(player.id, name))
        rename(player.id, name);
}

void Room::declineName(PlayerId id, std::string why, bool mayAskAgain)
{
    Occupant& player = *m_players[id];
    player.decline(message::Identity());
    player.notify(std::move(why));
    if (mayAskAgain)
        player.askedName.clear();
}

void Room::rename(PlayerId id, const std::string& name)
{
    Occupant& player = *m_players[id];
    player.account.identity.name = name;
    announce(id);
    storeBeforeTelling(player);
}

bool Room::maySpeak(Occupant& player, const auto& request)
{
    if (player.account.standing.muted)
        player.notify("A moderator has muted you, so nobody hears that.");
    else if (player.chat.spend(m_rules.chat, m_now))
        return true;
    else
        player.decline(request);
    return false;
}

void Room::handle(Occupant& player, const message::Say& say)
{
    if (maySpeak(player, say))
        passOn({player.account.id,
                player.account.identity.name,
                {say.nearby, m_rules.tidy(say.text, kLongestLine)}},
               &player);
}

void Room::handle(Occupant& player, const message::Whisper& whisper)
{
    if (!playerWith(whisper.account) && !m_elsewhere.has(whisper.account))
        player.notify("They are no longer here.");
    else if (maySpeak(player, whisper))
        passOn({player.account.id,
                player.account.identity.name,
                {false, m_rules.tidy(whisper.text, kLongestLine)},
                whisper.account},
               &player);
}

/// With no speaker, it was said on another server.
void Room::passOn(const message::Said& said, const Occupant* speaker)
{
    if (said.line.text.empty())
        return;
    const auto hears = [&](const Occupant& listener) {
        if (said.to)
            return listener.account.id == *said.to || &listener == speaker;
        return !said.line.nearby ||
               (speaker && glm::distance(listener.move.posture.feet, speaker->move.posture.feet) <=
                               m_rules.earshot);
    };
    // A whisper is not lost in the noise of a crowd.
    const int most = m_rules.mostLinesPerTick * (said.to ? 2 : 1);
    forEachPlayer([&](Occupant& listener) {
        if (listener.linesHeard < most && hears(listener)) {
            ++listener.linesHeard;
            listener.outbox.add(said);
        }
    });
    if (speaker && !said.line.nearby && (!said.to || m_elsewhere.has(*said.to)))
        m_transport.relay(said);
}

void Room::handle(Occupant& player, const message::Order& order)
{
    if (player.account.standing.role == AccountRole::Player ||
        !player.orders.spend(m_rules.orders, m_now))
        return player.decline(order);
    m_transport.carryOut(player.id, {order.verb, m_rules.tidy(order.who, kLongestName),
                                     m_rules.tidy(order.reason, kLongestLine), order.days});
}

void Room::setStanding(PlayerId id, message::Standing standing)
{
    Occupant& player = *m_players[id];
    const bool hosted = player.hosts();
    if (std::exchange(player.account.standing, standing) == standing)
        return;
    player.outbox.add(standing);
    if (hosted && !player.hosts())
        player.moves.placed(*m_world->content, player.move.posture);
}

void Room::setElsewhere(std::map<AccountId, std::string> names)
{
    // The store may not have heard yet that someone has come over.
    forEachPlayer([&](const Occupant& player) { names.erase(player.account.id); });
    const Roster::Untold changed = m_elsewhere.replace(std::move(names));
    forEachPlayer([&](Occupant& player) { player.untoldElsewhere |= changed; });
}

} // namespace sf
