#include "server/Server.h"

#include "net/SocketLink.h"
#include "protocol/Decode.h"
#include "text/PlainText.h"

namespace sf {
namespace {

constexpr Seconds kTurn = kRoomTick / Room::kTurnsPerTick;
constexpr Rate kRefusalsLogged{10, 300};
constexpr qsizetype kMostGuessers = 4096;

RoomRules withPlainText(RoomRules rules)
{
    rules.tidy = [](const std::string& text, int most) {
        return plainLine(text, most).toStdString();
    };
    return rules;
}

} // namespace

std::expected<std::unique_ptr<Server>, QString> Server::start(const WorldPtr& world,
                                                              ServerOptions options)
{
    auto accounts = SqliteAccountStore::open(options.dataFolder, *world, options.keys);
    if (!accounts)
        return std::unexpected(accounts.error());
    auto server = std::make_unique<Server>(world, std::move(options), std::move(*accounts));
    const ServerOptions& chosen = server->m_options;
    if (!server->m_listener.listen(chosen.address, chosen.port))
        return std::unexpected(tr("cannot listen on port %1 of %2: %3")
                                   .arg(QString::number(chosen.port), chosen.address.toString(),
                                        server->m_listener.errorString()));
    return server;
}

Server::Server(const WorldPtr& world, ServerOptions options,
               std::unique_ptr<SqliteAccountStore> accounts)
    : m_world(world),
      m_options(std::move(options)),
      m_accounts(std::move(accounts)),
      m_room(world, *m_accounts, *this, withPlainText(m_options.rules)),

      m_meter(kTurn)
{
    if (m_options.clock)
        m_room.setClock(*m_options.clock);
    connect(&m_listener, &Listener::accepted, this, &Server::watch);
    connect(&m_listener, &Listener::timedOut, this,
            [this](Connection* connection) { turnAway(*connection, DisconnectReason::Silent); });
    connect(&m_listener, &Listener::originRefused, this, [this](const QString& origin) {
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
    m_listener.close();
    m_room.close();
    qDeleteAll(m_listener.findChildren<Connection*>(Qt::FindDirectChildrenOnly));
}

QUrl Server::url() const
{
    QUrl url;
    url.setScheme(m_options.tls ? "wss" : "ws");
    url.setHost(m_options.address.toString());
    url.setPort(m_listener.serverPort());
    return url;
}

void Server::tick()
{
    if (const auto health = m_meter.fired(now(), m_room.movesTaken()))
        m_room.setHealth(*health);
    m_listener.sweep();
    m_room.advance(now());
}

void Server::watch(Connection* connection)
{
    connection->offerTunnel(m_accounts->key());
    connect(connection, &Connection::received, this, [this, connection](const QByteArray& message) {
        if (connection->player)
            m_room.receive(*connection->player, bytesOf(message), now());
        else if (!answerRecall(*connection, bytesOf(message)))
            admit(*connection, bytesOf(message));
    });
    connect(connection, &Connection::brokeRules, this, [this, connection](DisconnectReason how) {
        if (connection->player)
            m_room.dismiss(*connection->player, how);
        else
            turnAway(*connection, how);
    });
    connect(connection, &Connection::closed, this, [this, connection](const QString& fault) {
        if (connection->player)
            m_room.leave(*connection->player);
        logEnd(*connection, fault);
    });
}

/// Returns whether the message was a Recall that may be asked now.
bool Server::answerRecall(Connection& connection, Bytes message)
{
    std::vector<message::ToRoom> sections;
    if (!connection.tunnelled() || std::exchange(connection.recalled, true) ||
        !decode(message, sections) || sections.size() != 1 ||
        !std::holds_alternative<message::Recall>(sections.front()))
        return false;
    const std::optional<QByteArray> proofs =
        m_accounts->proofsFor(std::get<message::Recall>(sections.front()));
    if (proofs) {
        Packet answer;
        answer.add(message::Recalled{bytesOf(*proofs)});
        connection.send(answer.bytes());
    } else {
        turnAway(connection, DisconnectReason::CannotStore);
    }
    return true;
}

void Server::admit(Connection& connection, Bytes message)
{
    if (m_guesses.size() > kMostGuessers)
        m_guesses.clear();
    TokenBucket guesses = m_guesses.value(connection.address());
    if (!guesses.spend(kWrongPasswords, now()))
        return turnAway(connection, DisconnectReason::TooManyGuesses);
    const std::expected<PlayerId, DisconnectReason> admitted = m_room.admit(message, now());
    if (!admitted) {
        if (admitted.error() == DisconnectReason::WrongPassword)
            m_guesses[connection.address()] = guesses;
        return turnAway(connection, admitted.error());
    }
    const Account& account = m_room.player(*admitted).account;
    connection.player = *admitted;
    connection.name =
        tr("\"%1\" (account %2)").arg(account.identity.name, QString::number(account.id));
    m_connections[*admitted] = &connection;
    m_options.log(tr("%1 joined from %2; %3 here")
                      .arg(connection.name, connection.address().toString(),
                           QString::number(m_room.playerCount())));
}

bool Server::send(PlayerId player, Bytes message)
{
    return m_connections[player]->send(message);
}

void Server::close(PlayerId player, DisconnectReason why)
{
    turnAway(*m_connections[player], why);
}

void Server::turnAway(Connection& connection, DisconnectReason why)
{
    const QString reason = stringOf(explain(why, *m_world));
    logEnd(connection, reason);
    connection.end(why, reason);
}

void Server::logEnd(const Connection& connection, const QString& reason)
{
    if (!connection.player)
        logRefusal(connection.address().toString(),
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
