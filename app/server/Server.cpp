// A server's connections and its tick. ServerDoor.cpp has who comes in, and ServerOrders.cpp who is
// sent out.

#include "server/Server.h"

#include "net/SocketLink.h"
#include "protocol/Decode.h"
#include "text/PlainText.h"

namespace sf {
namespace {

constexpr Seconds kTurn = kRoomTick / Room::kTurnsPerTick;
constexpr Rate kRefusalsLogged{10, 300};

RoomRules rulesFor(RoomRules rules, const Store& store)
{
    rules.tidy = [](const std::string& text, int most) {
        return plainLine(text, most).toStdString();
    };
    // A database on the network comes back. A file that cannot be written needs its operator.
    if (store.shared()) {
        rules.playsUnsaved = true;
        rules.longestHold = Seconds(1);
    }
    return rules;
}

QUrl urlOf(const ServerOptions& options, const Listener& listener)
{
    QUrl url;
    url.setScheme(options.tls ? "wss" : "ws");
    url.setHost(options.address.toString());
    url.setPort(listener.serverPort());
    return url;
}

} // namespace

std::expected<std::unique_ptr<Server>, QString> Server::start(const WorldPtr& world,
                                                              ServerOptions options)
{
    auto sql = options.database ? options.database() : SqliteFile::open(options.dataFolder);
    if (!sql)
        return std::unexpected(sql.error());
    auto listener = std::make_unique<Listener>(options.tls, options.origins);
    if (!listener->listen(options.address, options.port))
        return std::unexpected(tr("cannot listen on port %1 of %2: %3")
                                   .arg(QString::number(options.port), options.address.toString(),
                                        listener->errorString()));
    if (options.advertised.isEmpty()) {
        options.advertised = urlOf(options, *listener);
        options.advertised.setHost(reachableAt(options.address).toString());
    }
    auto store = attempt([&] {
        const ServerEntry self{.address = options.advertised.toString(),
                               .most = options.rules.mostPlayers};
        return std::make_unique<Store>(std::move(*sql), *world, self, options.host);
    });
    if (!store)
        return std::unexpected(tr("cannot use the room's data: %1").arg(store.error()));
    return std::make_unique<Server>(world, std::move(options), std::move(listener),
                                    std::move(*store));
}

Server::Server(const WorldPtr& world, ServerOptions options, std::unique_ptr<Listener> listener,
               std::unique_ptr<Store> store)
    : m_options(std::move(options)),
      m_store(std::move(store)),
      m_listener(std::move(listener)),
      m_room(world, *m_store, *this, rulesFor(m_options.rules, *m_store)),
      m_reviewAt(m_store->shared() ? 0 : kInfinity),
      m_meter(kTurn)
{
    if (m_options.clock)
        m_room.setClock(*m_options.clock);
    m_store->thread().lost = [this](Lease lease) { evict(lease, {DisconnectReason::Replaced}); };
    m_store->thread().heard = [this](const QJsonObject& event) { hear(event); };
    m_peers.playersChanged = [this](auto names) { m_room.setElsewhere(std::move(names)); };
    m_peers.serversChanged = [this] {
        for (Connection* connection : m_connections) {
            if (connection)
                direct(*connection);
        }
    };

    connect(m_listener.get(), &Listener::accepted, this, &Server::watch);
    connect(m_listener.get(), &Listener::upgraded, this, [this](Connection* connection) {
        if (const std::optional<DisconnectReason> bar = m_gatekeeper.greet(*connection, now()))
            turnAway(*connection, {*bar});
        if (const QString hint = m_gatekeeper.takeHint(); !hint.isEmpty())
            m_options.log(hint);
    });
    connect(m_listener.get(), &Listener::timedOut, this,
            [this](Connection* connection) { turnAway(*connection, {DisconnectReason::Silent}); });
    connect(m_listener.get(), &Listener::originRefused, this, [this](const QString& origin) {
        logRefusal(tr("a page from %1").arg(plainLine(origin, kLongestLine)),
                   tr("--allow-origin does not list it"));
    });
    m_clock.start();
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Server::tick);
    m_timer.start(std::chrono::round<std::chrono::milliseconds>(kTurn));
}

Server::~Server()
{
    stop();
    qDeleteAll(m_listener->findChildren<Connection*>(Qt::FindDirectChildrenOnly));
}

bool Server::stop()
{
    if (std::exchange(m_stopped, true))
        return true;
    m_timer.stop();
    m_listener->close();
    m_room.close();
    for (Connection* other : m_listener->findChildren<Connection*>(Qt::FindDirectChildrenOnly)) {
        if (other->open())
            turnAway(*other, {DisconnectReason::ShuttingDown});
    }
    // Long enough for PostgreSQL to restart, and short enough for a service manager.
    return m_store->finish(Seconds(m_store->shared() ? 20 : 3));
}

void Server::replaceWorld(const WorldPtr& world)
{
    m_sender.withdraw();
    if (world->hash == m_room.world().hash)
        return;
    m_room.close(DisconnectReason::WorldChanged);
    m_room.replaceWorld(world, {});
}

QUrl Server::url() const
{
    return urlOf(m_options, *m_listener);
}

void Server::tick()
{
    if (const auto health = m_meter.fired(now(), m_room.movesTaken()))
        m_room.setHealth(m_figures.health = *health);
    m_listener->sweep();
    m_store->thread().deliver();
    m_room.advance(now());
    m_peers.advance(now(), m_room.playerCount());
    if (now() >= m_reviewAt)
        review();
    if (m_peers.draining())
        drain();
    for (Connection* stalled : m_sender.advance(now()))
        turnAway(*stalled, {DisconnectReason::NotReading});

    if (!m_store->figures().fault.empty()) {
        m_faultAt = now();
        // With nobody there, nothing else would find out that it works again.
        m_reviewAt = std::min(m_reviewAt, now() + Peers::kBeatEvery);
    }

    // One outage gives many different messages.
    const std::string& fault = m_store->figures().fault;
    if (std::exchange(m_loggedFault, fault).empty() != fault.empty())
        m_options.log(fault.empty() ? tr("the database works again")
                                    : tr("the database fails: %1").arg(fault));
}

void Server::watch(Connection* connection)
{
    connection->offerTunnel(m_store->key());
    connect(connection, &Connection::received, this,
            [this, connection](const QByteArray& message) { receive(*connection, message); });
    connect(connection, &Connection::brokeRules, this, [this, connection](DisconnectReason how) {
        if (connection->player)
            m_room.dismiss(*connection->player, how);
        else
            turnAway(*connection, {how});
    });
    connect(connection, &Connection::closed, this, [this, connection](const QString& fault) {
        if (connection->player || !connection->asked || !fault.isEmpty())
            logEnd(*connection, fault);
        if (connection->player) {
            m_room.leave(*connection->player);
            letGo(*connection);
        }
    });
}

void Server::receive(Connection& connection, const QByteArray& message)
{
    const Bytes bytes = bytesOf(message);
    if (connection.player)
        m_room.receive(*connection.player, bytes, now());
    else if (connection.asked && connection.early.size() >= m_options.rules.sections.burst)
        turnAway(connection, {DisconnectReason::Flooding});
    else if (connection.asked)
        connection.early << message;
    else if (beginsWith<message::Recall>(bytes))
        answerRecall(connection, bytes);
    else if (beginsWith<message::Fetch>(bytes))
        answerFetch(connection, bytes);
    else
        answerJoin(connection, bytes);
}

bool Server::send(PlayerId player, Bytes message)
{
    return m_connections[player]->send(message);
}

void Server::close(PlayerId player, DisconnectReason why)
{
    Connection& connection = *m_connections[player];
    turnAway(connection, {why, std::exchange(m_parting, {})});
    letGo(connection, why == DisconnectReason::Forgotten);
}

/// The player has left the room.
void Server::letGo(Connection& connection, bool forgotten)
{
    m_connections[*std::exchange(connection.player, {})] = nullptr;
    m_store->release(connection.lease, forgotten);
    m_peers.notePlayersChanged();
    if (forgotten && connection.madeAccount && connection.ownMachine)
        m_store->ask([key = connection.limitKey, rate = m_gatekeeper.newAccountsFor(connection)](
                         Sql&, AccountTable& accounts) { accounts.refund(key, rate); },
                     [](const Result<>&) {});
}

void Server::turnAway(Connection& connection, const Refusal& refusal)
{
    using enum DisconnectReason;
    const auto& [why, detail] = refusal;
    const QString reason = stringOf(detail.empty() ? explain(why, m_room.world()) : detail);
    if (connection.asked && (why == Full || why == ShuttingDown || why == Moved))
        direct(connection, std::exchange(m_destination, nullptr));
    ++m_figures.closes[std::to_underlying(why)];
    logEnd(connection, why == Forgotten ? QString() : reason);
    connection.end(why, reason);
}

/// Tells a client of the other servers.
void Server::direct(Connection& connection, const ServerEntry* first)
{
    if (m_peers.others() > 0)
        connection.send(packetOf(m_peers.directions(first)).bytes());
}

void Server::logEnd(const Connection& connection, const QString& reason)
{
    if (!connection.player)
        logRefusal(connection.address.toString(),
                   reason.isEmpty() ? tr("it closed without joining") : reason);
    else if (reason.isEmpty())
        m_options.log(tr("%1 left").arg(connection.name));
    else
        m_options.log(tr("%1 was dropped: %2").arg(connection.name, reason));
}

void Server::logRefusal(const QString& who, const QString& reason)
{
    if (!m_refusalsLogged.spend(kRefusalsLogged, now())) {
        ++m_refusalsUnlogged;
        return;
    }
    if (const int unlogged = std::exchange(m_refusalsUnlogged, 0))
        m_options.log(tr("%1 refusals came too fast to log").arg(unlogged));
    m_options.log(tr("refused %1: %2").arg(who, reason));
}

} // namespace sf
