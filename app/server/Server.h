#pragma once

#include "base/Zone.h"
#include "net/Address.h"
#include "room/Room.h"
#include "server/Gatekeeper.h"
#include "server/HealthMeter.h"
#include "server/Listener.h"
#include "server/Peers.h"
#include "server/WorldSender.h"
#include "store/SqliteFile.h"

#include <QTimer>

namespace sf {

struct ServerOptions {
    QHostAddress address = QHostAddress::LocalHost;
    quint16 port = kUsualPort; ///< 0 for any that is free.
    QString dataFolder;
    DoorRules door;
    std::optional<QSslConfiguration> tls;
    QStringList origins;
    std::optional<message::Clock> clock;
    RoomRules rules;
    /// In place of the SQLite file in `dataFolder`.
    std::function<std::expected<std::unique_ptr<Sql>, QString>()> database;
    QUrl advertised; ///< Where other servers send players. By default, where it listens.
    std::shared_ptr<HostProgress> host; ///< May be null, as may `zones`.
    std::shared_ptr<ZoneLog> zones;     ///< Of the thread of a `HostedRoom`.
    std::function<void(const QString&)> log = [](const QString&) {};
};

/// A room behind WebSockets. All of it belongs to one thread, whose event loop runs it and never
/// waits for the database. When it is destroyed, it stores everyone and tells them why they must
/// go.
class Server : public QObject, private Room::Transport {
    Q_OBJECT

public:
    /// From a join to its answer, while another server or the database holds it up.
    static constexpr Seconds kLongestAdmission{6.5};

    /// Since it began, and for the last second.
    struct Figures {
        std::uint64_t joins = 0;
        std::map<int, std::uint64_t> closes; ///< By code.
        message::Health health;
    };

    static std::expected<std::unique_ptr<Server>, QString> start(const WorldPtr& world,
                                                                 ServerOptions options);

    Server(const WorldPtr& world, ServerOptions options, std::unique_ptr<Listener> listener,
           std::unique_ptr<Store> store);
    ~Server() override;

    /// Stores everyone and sends them on. Returns whether all was written in time.
    bool stop();

    /// Everyone is asked to join again, and those who lack the new version wait for `sender`.
    void replaceWorld(const WorldPtr& world);

    /// Where it listens.
    QUrl url() const;
    const Room& room() const { return m_room; }
    const Store& store() const { return *m_store; }
    const Peers& peers() const { return m_peers; }
    WorldSender& sender() { return m_sender; }
    const WorldSender& sender() const { return m_sender; }
    const Figures& figures() const { return m_figures; }

private:
    using Applicant = AccountTable::Applicant;
    using Refusal = AccountTable::Refusal;

    struct Application {
        QPointer<Connection> connection;
        message::Join join;
        Applicant applicant;
        Seconds since{};
    };

    bool send(PlayerId player, Bytes message) override;
    void close(PlayerId player, DisconnectReason why) override;
    bool claimName(PlayerId player, const std::string& name) override;
    void carryOut(PlayerId player, const message::Order& order) override;
    void relay(const message::Said& said) override { m_peers.relay(said); }
    void moveToServerOf(PlayerId player, AccountId account) override;

    void tick();
    void watch(Connection* connection);
    void receive(Connection& connection, const QByteArray& message);
    void letGo(Connection& connection, bool forgotten = false);
    void turnAway(Connection& connection, const Refusal& refusal);
    void direct(Connection& connection, const ServerEntry* first = nullptr);
    void logEnd(const Connection& connection, const QString& reason);
    void logRefusal(const QString& who, const QString& reason);
    Seconds now() const { return m_clock.durationElapsed(); }

    /// Calls `then(Connection&, Result)` with the store's answer, if the connection is still open.
    void askFor(Connection& connection, auto work, auto then)
    {
        // So no more work waits than there are connections.
        const auto ifWanted = [work, open = connection.openness()](Sql& sql,
                                                                   AccountTable& accounts) {
            std::optional<decltype(work(sql, accounts))> done;
            if (*open)
                done.emplace(work(sql, accounts));
            return done;
        };
        m_store->ask(ifWanted, [asker = QPointer(&connection), then](auto result) {
            if (asker && asker->open())
                then(*asker, result.transform([](auto& done) { return std::move(done).value(); }));
        });
    }

    // ServerDoor.cpp
    void answerRecall(Connection& connection, Bytes message);
    void answerFetch(Connection& connection, Bytes message);
    void answerJoin(Connection& connection, Bytes message);
    std::optional<Applicant> applicantOf(Connection& connection, const std::string& token,
                                         const std::string& password);
    void screen(Connection& connection, const Applicant& applicant,
                std::function<void(Connection&)> then);
    void offerWorld(Connection& connection);
    void apply(Application application);
    void admit(Application& application, AccountTable::Claim& claim);
    bool makeRoomFor(const AccountTable::Claim& claim);
    bool full() const { return m_room.playerCount() >= m_options.rules.mostPlayers; }

    /// Whether the database fails, or has done so too lately for every server to have saved since.
    bool recovering() const { return m_store->shared() && now() - m_faultAt < Seconds(4); }

    // ServerOrders.cpp
    void hear(const QJsonObject& event);
    void review();
    void evict(Lease lease, const Refusal& refusal);
    void drain();

    ServerOptions m_options;
    Gatekeeper m_gatekeeper{m_options.door};
    std::unique_ptr<Store> m_store;
    std::unique_ptr<Listener> m_listener;
    Peers m_peers{*m_store};
    WorldSender m_sender;
    Room m_room;
    std::vector<Connection*> m_connections{kMostPlayers}; ///< By player. The listener owns them.
    std::string m_parting; ///< While someone is being evicted: the clause for it, if it has one.
    const ServerEntry* m_destination = nullptr; ///< And the server that they are sent to.
    bool m_reviewing = false;
    Seconds m_reviewAt{kInfinity};
    bool m_stopped = false;

    TokenBucket m_refusalsLogged;
    int m_refusalsUnlogged = 0;
    std::string m_loggedFault;
    Seconds m_faultAt{-kInfinity};
    Figures m_figures;

    QElapsedTimer m_clock;
    QTimer m_timer;
    HealthMeter m_meter;
};

} // namespace sf
