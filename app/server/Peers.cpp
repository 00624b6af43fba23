#include "server/Peers.h"

namespace sf {

void Peers::advance(Seconds now, std::size_t players)
{
    m_now = now;
    if (!m_store.shared() || m_beating || now - m_beatAt < kBeatEvery)
        return;
    m_beatAt = now;
    m_beating = true;
    ServerEntry self = m_store.self();
    self.players = players;
    const auto look = [self, changed = std::exchange(m_playersChanged, false),
                       stale = std::exchange(m_playersStale, false)](Sql& sql, AccountTable&) {
        View view{beat(sql, self), liveServers(sql)};
        if (changed)
            sql.publish({{"players", true}, {"from", static_cast<qint64>(self.id)}});
        if (stale)
            view.players = playersElsewhere(sql, self);
        return view;
    };
    const auto seen = [this](Result<View> view) {
        m_beating = false;
        if (view)
            take(std::move(*view));
        else
            m_playersChanged = m_playersStale = true;
    };
    m_store.ask(look, seen, true);
}

void Peers::take(View view)
{
    const ServerEntry& self = m_store.self();
    std::erase_if(view.servers, [&](const ServerEntry& other) {
        return other.address == self.address || other.world != self.world;
    });
    const auto gist = [](const ServerEntry& server) {
        return std::pair(server.id, server.hasRoom());
    };
    const bool changed = !std::ranges::equal(m_others, view.servers, {}, gist, gist);
    m_others = std::move(view.servers);
    m_draining = view.draining;
    if (changed) {
        m_playersStale = true;
        serversChanged();
    }
    if (!view.players)
        return;
    m_players = std::move(*view.players);
    std::map<AccountId, std::string> names;
    for (const auto& [account, player] : m_players)
        names.emplace_hint(names.end(), account, player.name);
    playersChanged(std::move(names));
}

void Peers::relay(const message::Said& said)
{
    // No listener is sent more than this.
    constexpr Rate kLines{160, 160};
    if (m_others.empty() || !m_relayed.spend(kLines, m_now))
        return;
    const QJsonObject event{{"from", static_cast<qint64>(m_store.self().id)},
                            {"said", stringOf(said.line.text)},
                            {"account", qint64{said.account}},
                            {"name", stringOf(said.name)},
                            {"to", said.to ? QJsonValue(qint64{*said.to}) : QJsonValue()}};
    m_store.ask([event](Sql& sql, AccountTable&) { sql.publish(event); }, [](const Result<>&) {});
}

std::optional<message::Said> Peers::hear(const QJsonObject& event)
{
    const auto from = static_cast<std::uint64_t>(event["from"].toInteger());
    if (!std::ranges::contains(m_others, from, &ServerEntry::id))
        return std::nullopt;
    m_playersStale |= event.contains("players");
    if (!event.contains("said"))
        return std::nullopt;
    message::Said said{static_cast<AccountId>(event["account"].toInteger()),
                       event["name"].toString().toStdString(),
                       {false, event["said"].toString().toStdString()}};
    if (event["to"].isDouble())
        said.to = static_cast<AccountId>(event["to"].toInteger());
    return said;
}

const ServerEntry* Peers::serverOf(AccountId account) const
{
    const auto player = m_players.find(account);
    const auto server = player == m_players.end()
                            ? m_others.end()
                            : std::ranges::find(m_others, player->second.server, &ServerEntry::id);
    return server == m_others.end() ? nullptr : &*server;
}

message::Servers Peers::directions(const ServerEntry* first) const
{
    // A race of exponential draws, in which each wins in proportion to its free seats.
    std::vector<std::pair<double, QString>> order;
    for (const ServerEntry& other : m_others) {
        const double draw = -std::log(1 - QRandomGenerator::global()->generateDouble());
        const double rank =
            other.hasRoom() ? draw / static_cast<double>(other.most - other.players) : kInfinity;
        order.emplace_back(&other == first ? -1 : rank, other.address);
    }
    std::ranges::sort(order);
    QStringList addresses;
    for (const auto& [rank, address] : order | std::views::take(message::Servers::kMost))
        addresses << address;
    return {addresses.join(' ').toStdString()};
}

} // namespace sf
