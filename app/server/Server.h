#pragma once

#include "base/Zone.h"
#include "net/Address.h"
#include "room/Room.h"
#include "server/HealthMeter.h"
#include "server/Listener.h"
#include "server/SqliteAccountStore.h"

#include <QTimer>

namespace sf {

struct ServerOptions {
    QHostAddress address = QHostAddress::LocalHost;
    quint16 port = kUsualPort; ///< 0 for any that is free.
    QString dataFolder;
    SqliteAccountStore::Keys keys;
    std::optional<QSslConfiguration> tls;
    QStringList origins;
    std::optional<message::Clock> clock;
    RoomRules rules;
    std::shared_ptr<ZoneLog> zones; ///< Of the thread of a `HostedRoom`; may be null.
    std::function<void(const QString&)> log = [](const QString&) {};
};

/// A room behind WebSockets. All of it belongs to one thread, whose event loop runs it. When it is
/// destroyed, it stores everyone and tells them why they must go.
class Server : public QObject, private Room::Transport {
    Q_OBJECT

public:
    /// From one address. Beyond this, joins from there are refused unread.
    static constexpr Rate kWrongPasswords{0.2, 10};

    static std::expected<std::unique_ptr<Server>, QString> start(const WorldPtr& world,
                                                                 ServerOptions options);

    Server(const WorldPtr& world, ServerOptions options,
           std::unique_ptr<SqliteAccountStore> accounts);
    ~Server() override;

    /// Where it listens.
    QUrl url() const;
    const Room& room() const { return m_room; }

private:
    bool send(PlayerId player, Bytes message) override;
    void close(PlayerId player, DisconnectReason why) override;

    void tick();
    void watch(Connection* connection);
    bool answerRecall(Connection& connection, Bytes message);
    void admit(Connection& connection, Bytes message);
    void turnAway(Connection& connection, DisconnectReason why);
    void logEnd(const Connection& connection, const QString& reason);
    void logRefusal(const QString& who, const QString& reason);
    Seconds now() const { return m_clock.durationElapsed(); }

    WorldPtr m_world;
    ServerOptions m_options;
    std::unique_ptr<SqliteAccountStore> m_accounts;
    Room m_room;
    Listener m_listener{m_options.tls, m_options.origins};
    std::vector<Connection*> m_connections{kMostPlayers}; ///< By player. The listener owns them.
    QHash<QHostAddress, TokenBucket> m_guesses;
    TokenBucket m_refusalsLogged;
    int m_refusalsUnlogged = 0;

    QElapsedTimer m_clock;
    QTimer m_timer;
    HealthMeter m_meter;
};

} // namespace sf
