#include "app/Caller.h"
#include "app/Stores.h"
#include "e2e/Program.h"
#include "server/Server.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QJsonArray>

namespace sf::test {
namespace {

using Verb = message::Order::Verb;

message::Join named(const std::string& name, const std::string& token = {})
{
    return {.token = token, .identity = message::Identity{name}};
}

const Subnets kLoopback{QHostAddress::parseSubnet("127.0.0.1/32")};

} // namespace

/// Names, limits by address, and what a host can do about a player.
class KeepingOrderTest : public QObject {
    Q_OBJECT

private slots:
    /// Each test runs on both stores.
    void initTestCase_data()
    {
        QTest::addColumn<bool>("shared");
        QTest::newRow("SQLite") << false;
        if (exhaustive() && TestPostgres::available())
            QTest::newRow("PostgreSQL") << true;
    }

    void init()
    {
        QFETCH_GLOBAL(bool, shared);
        m_shared = shared;
        if (shared)
            (m_postgres ? *m_postgres : m_postgres.emplace()).empty();
        m_folder.emplace();
        m_log.clear();
        start({.door = {.proxies = kLoopback}});
    }

    void cleanup() { m_server.reset(); }
    void cleanupTestCase() { m_postgres.reset(); }

    void nobodyTakesAnothersName()
    {
        std::optional<Caller> ada(std::in_place, url(), named("Ada"));
        const std::string token = ada->token();
        for (const char* name : {"Ada", "ADA", "A d.a", "Ａｄａ", "Ada\u200D", "A\u3164da", "#1"})
            QVERIFY2(Caller(url(), named(name)).self().identity.name != name, name);
        ada.reset();

        Caller thief(url(), named("Ada"));
        QCOMPARE(thief.self().identity.name, "Ada 9");
        QVERIFY(thief.last<message::Notice>()->text.contains("so you are Ada 9"));
        thief.send(messageOf(message::Identity{"ada"}));
        QTRY_VERIFY(thief.last<message::Declined>());
        thief.send(messageOf(message::Identity{"Eve"}));
        QTRY_COMPARE(thief.self().identity.name, "Eve");
        QCOMPARE(Caller(url(), named("Eve", token)).self().identity.name, "Ada");
    }

    void oneAddressMakesFewAccountsAndConnections()
    {
        start({.door = {.perAddress = 3, .proxies = kLoopback}});
        std::string token;
        // What a client puts before the proxy's own entry counts for nothing, nor does its half of
        // IPv6.
        for (const char* from :
             {"1.1.1.1, 2001:db8::1", "2.2.2.2, 2001:db8::2", "[2001:db8::3]:80"}) {
            token = Caller(url(), message::Join{}, from).token();
            QVERIFY(!token.empty());
        }
        QVERIFY(Caller(url(), message::Join{}, "3.3.3.3, 2001:db8::4")
                    .endsWith(DisconnectReason::TooManyAccounts));
        QVERIFY(Caller(url(), message::Join{.token = token}, "2001:db8::4").served());
        QVERIFY(Caller(url(), message::Join{}, "2001:db8:1::4").served());

        std::deque<Caller> idle;
        while (idle.size() < 3)
            idle.emplace_back(url(), QString(), "192.0.2.9");
        QVERIFY(
            Caller(url(), QString(), "192.0.2.9").endsWith(DisconnectReason::TooManyConnections));
        idle.pop_back();
        QTest::qWait(100);
        QVERIFY(Caller(url(), message::Join{}, "192.0.2.9").served());
    }

    void aHeaderIsBelievedOnlyFromAProxyAndThisMachineIsLimitedToo()
    {
        start({.door = {.perAddress = 1}});
        for (int count = 0; count < 3; ++count)
            QVERIFY(Caller(url(), message::Join{}, "192.0.2.9").served());
        QVERIFY(!m_log.filter("give --proxy 127.0.0.1").isEmpty() &&
                m_log.filter("192.0.2.9").isEmpty());
        if (m_shared || !exhaustive())
            return;
        constexpr std::size_t kAtOnce = 200;
        const Server::Figures& figures = m_server->figures();
        const auto refusals = [&] {
            const auto found =
                figures.closes.find(std::to_underlying(DisconnectReason::TooManyAccounts));
            return found == figures.closes.end() ? 0 : found->second;
        };
        QElapsedTimer took;
        took.start();
        while (refusals() == 0 && figures.joins < 3000) {
            const std::uint64_t answers = figures.joins + kAtOnce;
            std::deque<QWebSocket> flood(kAtOnce);
            for (QWebSocket& socket : flood) {
                connect(&socket, &QWebSocket::connected, &socket, [&socket] {
                    socket.sendBinaryMessage(arrayOf(messageOf(message::Join{})));
                });
                socket.open(url());
            }
            QTRY_VERIFY_WITH_TIMEOUT(figures.joins >= answers || refusals() > 0, 30'000);
        }
        QCOMPARE_LE(figures.joins, kMostPlayers + 2 * (2 + took.elapsed() / 1000));
    }

    void wrongPasswordsAreNotForgottenHoweverManyAddressesTry()
    {
        AddressLimiter limiter;
        while (limiter.spend("192.0.2.1", Gatekeeper::kWrongPasswords, {})) {
        }
        int refused = 0;
        for (quint32 other = 0; other < 20'000; ++other)
            refused +=
                !limiter.spend(limitKeyOf(QHostAddress(other)), Gatekeeper::kWrongPasswords, {});
        QVERIFY(!limiter.couldSpend("192.0.2.1", Gatekeeper::kWrongPasswords, {}));
        QCOMPARE_LT(refused, 10);
    }

    void aReturningPlayerTakesTheSeatOfTheNewest()
    {
        start({.rules = {.mostPlayers = 2}});
        const std::string token = Caller(url(), named("Old")).token();
        QTRY_COMPARE(m_server->room().playerCount(), 0);
        Caller first(url(), message::Join{});
        Caller second(url(), message::Join{});
        QVERIFY(Caller(url(), message::Join{}).endsWith(DisconnectReason::Full));
        Caller back(url(), named("Old", token));
        QVERIFY(back.served() && second.endsWith(DisconnectReason::Full) && first.served());
        QVERIFY(
            Caller(url(), message::Join{.token = second.token()}).endsWith(DisconnectReason::Full));
        QCOMPARE(accounts().size(), 3);
    }

    void theCommandLineKicksMutesAndBans()
    {
        std::optional<Caller> bo(std::in_place, url(), named("Bo"), "192.0.2.1");
        const std::string token = bo->token();
        const std::string sibling = Caller(url(), named("Sib"), "192.0.2.1").token();
        QCOMPARE(command({"kick", "bo", "--reason", "Be kind"}).status, 0);
        QVERIFY(bo->endsWith(DisconnectReason::Kicked) && bo->closeReason().endsWith("Be kind"));

        bo.emplace(url(), named("Bo", token), "192.0.2.1");
        QCOMPARE(command({"mute", "#1"}).status, 0);
        QTRY_VERIFY(bo->last<message::Standing>());
        bo->send(messageOf(message::Say{false, "Hi"}));
        QTRY_VERIFY(bo->last<message::Notice>());
        QVERIFY(!bo->last<message::Said>());

        QCOMPARE(command({"ban", "Bo", "--days", "3", "--reason", "Spam"}).status, 0);
        QVERIFY(bo->endsWith(DisconnectReason::Banned));
        QCOMPARE(bo->closeReason(), "you are banned from this room for 3 days: Spam");
        start({.door = {.proxies = kLoopback}});
        QVERIFY(Caller(url(), named("Bo", token), "192.0.2.7").endsWith(DisconnectReason::Banned));
        QVERIFY(Caller(url(), named("New"), "192.0.2.1").endsWith(DisconnectReason::Banned));
        QVERIFY(Caller(url(), named("Sib", sibling), "192.0.2.1").served());
        QVERIFY(!m_log.filter("the command line gave an order: Bo is muted.").isEmpty());
        QCOMPARE(command({"unban", "Bo"}).status, 0);
        QVERIFY(Caller(url(), named("Bo", token)).last<message::Standing>()->muted);

        const Finished unknown = command({"ban", "Nobody'; --"});
        QVERIFY(unknown.status == 2 &&
                unknown.errors.contains("There is no account \"Nobody'; --\""));
    }

    void aModeratorActsOnlyOnThoseBelow()
    {
        Caller ada(url(), named("Ada"));
        Caller bo(url(), named("Bo"));
        Caller cy(url(), named("Cy"));
        ada.send(messageOf(message::Order{Verb::Kick, "Bo"}));
        QTRY_VERIFY(ada.last<message::Declined>());
        command({"promote", "Ada"});
        command({"promote", "Cy", "--host"});
        QTRY_VERIFY(ada.last<message::Standing>() && cy.last<message::Standing>());
        for (const Verb verb :
             {Verb::Promote, Verb::Recover, Verb::Prune, Verb::Restrict, Verb::MakeHost})
            QVERIFY(!ada.order({verb, "Bo", {}, 1}).done);
        QVERIFY(!ada.order({Verb::Ban, "Cy"}).done && !cy.order({Verb::MakeHost, "Bo"}).done);
        QCOMPARE(ada.order({Verb::List, "b"}).text, "1 of 3 accounts.");
        QVERIFY(ada.order({Verb::Kick, "Bo"}).done && bo.endsWith(DisconnectReason::Kicked));
        QVERIFY(cy.order({Verb::Demote, "Ada"}).done);
        QTRY_VERIFY(ada.last<message::Standing>()->role == AccountRole::Player);
        cy.send(messageOf(message::Travel{{5, 5}, 0, 50}));
        QTRY_COMPARE(cy.last<message::Placed>()->feet.y, 50.0F);
    }

    void anAllowListTakesThoseHereAndThoseInvited()
    {
        const std::string absent = Caller(url(), named("Absent")).token();
        Caller here(url(), named("Here"));
        QTRY_VERIFY(!accounts().last()["online"].toBool());
        QCOMPARE(command({"allow-list", "ON"}).status, 0);
        QVERIFY(Caller(url(), message::Join{}).endsWith(DisconnectReason::NotAllowed));
        QVERIFY(Caller(url(), named("Absent", absent)).endsWith(DisconnectReason::NotAllowed));
        Caller nosy(url());
        nosy.send(messageOf(message::Fetch{}));
        QVERIFY(nosy.endsWith(DisconnectReason::NotAllowed));

        const QString code = command({"invite", "Friend", "--json"}).json()["code"].toString();
        QCOMPARE(parseCode(' ' + code.toUpper().replace('-', ' ')).value(), code);
        QCOMPARE(Caller(url(), message::Join{.token = code.toStdString()}).self().identity.name,
                 "Friend");
        command({"allow", "Absent"});
        QVERIFY(Caller(url(), named("Absent", absent)).served() && here.served());
        command({"disallow", "Here"});
        QVERIFY(here.endsWith(DisconnectReason::NotAllowed));
    }

    void anAccountIsRecoveredPrunedOrForgotten()
    {
        Caller thief(url(), message::Join{.identity = message::Identity{"Ada"},
                                          .at = message::Travel{{40, 0}}});
        const std::string code =
            command({"recover", "Ada", "--json"}).json()["code"].toString().toStdString();
        QVERIFY(thief.endsWith(DisconnectReason::Kicked));
        Caller ada(url(), message::Join{.token = code});
        QVERIFY(ada.self().account == 1 && ada.last<message::Placed>()->feet.x == 40);
        QCOMPARE(Caller(url(), message::Join{.token = thief.token()}).self().account, 2U);

        std::ignore = Caller(url(), named("Banned")).token();
        command({"ban", "Banned"});
        QTRY_VERIFY(!accounts().at(1)["online"].toBool());
        const auto sql =
            m_shared ? m_postgres->open()
                     : SqliteFile::open(m_folder->path(), SqliteFile::User::Command).value();
        sql->query("UPDATE accounts SET seen = seen - 10 * 86400");
        QVERIFY(command({"prune", "--days", "11"}).output.startsWith("Deleted 0 accounts"));
        QVERIFY(command({"prune", "--days", "9"}).output.startsWith("Deleted 1 account "));

        ada.send(messageOf(message::Forget{}));
        QVERIFY(ada.endsWith(DisconnectReason::Forgotten));
        QTRY_COMPARE(accounts().size(), 1);
        QCOMPARE(sql->row("SELECT count(*) FROM places").whole(0), 1U);
        QCOMPARE(Caller(url(), named("Ada")).self().account, 4U);
    }

    void aRoomThatNeedsTheTunnelTakesNobodyFromElsewhereInTheClear()
    {
        start({.door = {.proxies = kLoopback, .needsTunnel = true}});
        Caller stranger(url(), message::Join{}, "192.0.2.1");
        QVERIFY(stranger.endsWith(DisconnectReason::NeedsTunnel) && stranger.token().empty());
        QVERIFY(Caller(url(), message::Join{}).served());
    }

    void theTickGoesOnWhileTheDatabaseIsLocked()
    {
        Caller walker(url(), named("Walker"));
        Caller traveller(url(), named("Traveller"));
        const auto sql =
            m_shared ? m_postgres->open()
                     : SqliteFile::open(m_folder->path(), SqliteFile::User::Command).value();
        sql->transact([&] {
            sql->query("UPDATE accounts SET seen = seen");
            traveller.send(messageOf(message::Travel{{90, 0}}));
            // The server's tick is this thread, so it could not answer if it waited for the lock.
            for (int count = 0; count < 3; ++count)
                QVERIFY(walker.served());
            QVERIFY(traveller.last<message::Placed>()->feet.x != 90 ||
                    traveller.last<message::Saving>());
        });
        QTRY_COMPARE(traveller.last<message::Placed>()->feet.x, 90.0F);
    }

private:
    void start(ServerOptions options)
    {
        m_server.reset();
        options.port = 0;
        options.dataFolder = m_folder->path();
        options.log = [this](const QString& line) { m_log << line; };
        if (m_shared)
            options.database = [this] { return Postgres::open(m_postgres->url()); };
        m_server = Server::start(m_world, options).value();
    }

    Finished command(const QStringList& words)
    {
        return run(SERVER_PROGRAM,
                   words + (m_shared ? QStringList{"--database", stringOf(m_postgres->url())}
                                     : QStringList{"--data", m_folder->path()}));
    }

    QList<QJsonObject> accounts()
    {
        QList<QJsonObject> all;
        for (const auto& account : command({"accounts", "--json"}).json()["accounts"].toArray())
            all << account.toObject();
        return all;
    }

    QUrl url() const { return m_server->url(); }

    WorldPtr m_world = worldWith("");
    bool m_shared = false;
    std::optional<TestPostgres> m_postgres;
    std::optional<QTemporaryDir> m_folder;
    QStringList m_log;
    std::unique_ptr<Server> m_server;
};

const Suite kKeepingOrderSuite = Suite::of<KeepingOrderTest>();

} // namespace sf::test

#include "tst_KeepingOrder.moc"
