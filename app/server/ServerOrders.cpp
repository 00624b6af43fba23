// What a server does about names and orders, and with what its database and the other servers say.

#include "server/Server.h"
#include "store/Moderation.h"

namespace sf {

bool Server::claimName(PlayerId player, const std::string& name)
{
    Connection& connection = *m_connections[player];
    askFor(
        connection,
        [lease = connection.lease, name](Sql&, AccountTable& accounts) {
            return accounts.rename(lease, name);
        },
        [this, name](Connection& asker, const Result<bool>& renamed) {
            if (renamed.value_or(false)) {
                m_room.rename(*asker.player, name);
                m_peers.notePlayersChanged();
                return;
            }
            m_room.declineName(*asker.player,
                               renamed ? formatted("Someone else here has the name {}.", name)
                                       : "Names cannot be changed just now.",
                               !renamed);
        });
    return true;
}

void Server::carryOut(PlayerId player, const message::Order& order)
{
    askFor(
        *m_connections[player],
        [order, role = m_room.player(player).account.standing.role](Sql& sql, AccountTable&) {
            return sf::carryOut(sql, order, role);
        },
        [this, verb = order.verb](Connection& asker, const Result<OrderResult>& done) {
            const OrderResult result = done.value_or(
                OrderResult{{.verb = verb, .text = "The room cannot reach its data just now."}});
            // Two long lists would not fit in one message.
            const bool fits =
                m_room.player(*asker.player).outbox.bytes().size() < kLargestMessageToClient / 16;
            for (const message::Listed& account :
                 std::span(result.accounts).first(fits ? result.accounts.size() : 0))
                m_room.tell(*asker.player, account);
            m_room.tell(*asker.player, result.outcome);
            if (result.outcome.done && verb != message::Order::Verb::List)
                m_options.log(tr("%1 gave an order: %2").arg(asker.name, result.outcome.text));
        });
}

void Server::moveToServerOf(PlayerId player, AccountId account)
{
    // The room must not be called back.
    QTimer::singleShot(0, this, [this, asker = QPointer(m_connections[player]), account] {
        if (!asker || !asker->player)
            return;
        if (const ServerEntry* server = m_peers.serverOf(account);
            server && server->hasRoom() && !recovering()) {
            m_destination = server;
            return evict(asker->lease, {DisconnectReason::Moved});
        }
        m_room.tell(*asker->player, message::Declined{message::Follow::kKind});
        m_room.tell(*asker->player, message::Notice{"Their server cannot take you just now."});
    });
}

void Server::hear(const QJsonObject& event)
{
    const auto accountIn = [&](const char* key) {
        return static_cast<AccountId>(event[key].toInteger());
    };
    if (event.contains("changed")) {
        if (const QString order = event["changed"].toString(); !order.isEmpty())
            m_options.log(tr("the command line gave an order: %1").arg(order));
        m_reviewAt = {};
    } else if (event.contains("yield")) {
        evict({accountIn("yield"), static_cast<std::uint64_t>(event["fence"].toInteger())},
              {DisconnectReason::Replaced});
    } else if (const std::optional<Lease> kicked = m_store->leaseOf(accountIn("kick"))) {
        const std::string reason = event["reason"].toString().toStdString();
        evict(*kicked, {DisconnectReason::Kicked,
                        reason.empty() ? "" : "a moderator has sent you out: " + reason});
    } else if (const std::optional<message::Said> said = m_peers.hear(event)) {
        m_room.hear(*said);
    }
}

/// Brings the room into line with the database. An event only hastens this, so one that is missed
/// costs a few seconds.
void Server::review()
{
    constexpr Seconds kReviewEvery{5};
    if (std::exchange(m_reviewing, true))
        return;
    m_reviewAt = m_store->shared() ? now() + kReviewEvery : Seconds(kInfinity);
    const auto apply = [this](const Result<std::vector<AccountTable::Holding>>& holdings) {
        m_reviewing = false;
        if (!holdings) {
            m_reviewAt = now() + Peers::kBeatEvery;
            return;
        }
        std::map<Lease, const AccountTable::Holding*> unclaimed;
        for (const AccountTable::Holding& holding : *holdings)
            unclaimed[holding.lease] = &holding;
        for (const Connection* connection : m_connections) {
            if (!connection)
                continue;
            const auto held = unclaimed.extract(connection->lease);
            if (!held || held.mapped()->barred)
                evict(connection->lease,
                      held ? *held.mapped()->barred : Refusal{DisconnectReason::Replaced});
            else
                m_room.setStanding(*connection->player, held.mapped()->standing);
        }
        // A claim can succeed and its answer be lost.
        for (const Lease& lease : unclaimed | std::views::keys) {
            m_store->release(lease);
            m_room.commitSoon();
        }
    };
    m_store->ask([](Sql&, AccountTable& accounts) { return accounts.holdings(); }, apply, true);
}

/// It does nothing unless the lease is that of someone who is here.
void Server::evict(Lease lease, const Refusal& refusal)
{
    if (m_store->leaseOf(lease.account) != lease)
        return;
    m_parting = refusal.detail;
    m_room.dismiss(m_room.playerWith(lease.account).value(), refusal.why);
}

/// One player at each turn, so that the others are not flooded. With nowhere to go, they stay.
void Server::drain()
{
    const auto next = std::ranges::find_if(m_connections, std::identity());
    if (next != m_connections.end() && m_peers.anyHasRoom() && !recovering())
        evict((*next)->lease, {DisconnectReason::Moved});
}

} // namespace sf
