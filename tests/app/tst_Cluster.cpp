#include "app/Caller.h"
#include "app/Stores.h"
#include "daemon/Monitor.h"
#include "e2e/Program.h"
#include "storage/TokenFile.h"
#include "support/Chess.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QTcpSocket>

namespace sf::test {
namespace {

/// A whole client that follows wherever it is sent.
struct Traveller {
    Traveller(const QUrl& url, const WorldPtr& world, const std::string& name)
        : link({url}, Handshake::noTokens),
          client(link, world, {.identity = {name}}),
          others(world->content)
    {
        QObject::connect(&timer, &QTimer::timeout, [this] {
            const Seconds now = std::chrono::steady_clock::now().time_since_epoch();
            client.receive(now, now, [&](const message::ToClient& section) {
                others.take(section, now);
                if (const auto* placed = std::get_if<message::Placed>(&section))
                    feet = placed->feet;
            });
        });
        timer.start(10);
    }

    bool isOn(const Server& server) const
    {
        return client.joined() && link.address().url == server.url();
    }

    SocketLink link;
    RoomClient client;
    RemotePlayers others;
    Vec3 feet{};
    QTimer timer;
};

QByteArray fetched(const Monitor& monitor, const QByteArray& path)
{
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, monitor.serverPort());
    socket.write("GET " + path + " HTTP/1.1\r\nHost: test\r\n\r\n");
    std::ignore =
        QTest::qWaitFor([&] { return socket.state() == QAbstractSocket::UnconnectedState; });
    return socket.readAll();
}

} // namespace

/// Servers in this process that share a real PostgreSQL. e2e/Failover kills and stops them.
class ClusterTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        if (!TestPostgres::available())
            QSKIP("./run test --all fetches PostgreSQL");
        (m_postgres ? *m_postgres : m_postgres.emplace()).empty();
    }

    void cleanupTestCase() { m_postgres.reset(); }

    EXHAUSTIVE void theListChatAndWhispersSpanServersAndMovementDoesNot()
    {
        const auto one = serve();
        const auto two = serve();
        Traveller ada(one->url(), m_world, "Ada");
        Caller bo(two->url(), message::Join{.identity = message::Identity{"Bo"},
                                            .at = message::Travel{{200, 0}}});
        Caller cy(two->url(), message::Join{.identity = message::Identity{"Ada"}});
        QTRY_COMPARE(ada.others.elsewhere().size(), 2);
        QTRY_VERIFY(bo.last<message::Elsewhere>());
        QVERIFY(ada.others.inSight().empty() &&
                bo.last<message::Elsewhere>()->name != cy.self().identity.name);

        ada.client.say({true, "Near"});
        ada.client.request(message::Whisper{bo.self().account, "Psst"});
        ada.client.say({false, "All"});
        QTRY_COMPARE(bo.all<message::Said>().size(), 2U);
        QTRY_COMPARE(cy.all<message::Said>().size(), 1U);
        QVERIFY(bo.all<message::Said>().front().line.text == "Psst" &&
                cy.last<message::Said>()->line.text == "All");

        ada.client.follow(bo.self().account);
        QTRY_VERIFY(ada.isOn(*two) && glm::distance(ada.feet, Vec3(200, 0, 0)) < 3);
        QCOMPARE(one->room().playerCount(), 0);
        QTRY_VERIFY(ada.others.elsewhere().empty() && bo.last<message::Elsewhere>()->account == 0);
    }

    EXHAUSTIVE void eventsOfAnyShapeCostNobodyTheirSeat()
    {
        const auto one = serve();
        const auto two = serve();
        Traveller ada(one->url(), m_world, "Ada");
        Traveller bo(two->url(), m_world, "Bo");
        QTRY_VERIFY(ada.others.elsewhere().size() == 1 && bo.others.elsewhere().size() == 1);
        const std::unique_ptr<Sql> sql = m_postgres->open();
        const QJsonArray values{-1,
                                0,
                                1e300,
                                0.5,
                                true,
                                QJsonValue(),
                                "",
                                QString(900, u'é'),
                                "\n<b>",
                                QJsonArray{9},
                                QJsonObject{{"kick", 1}}};
        const Sql::Rows servers = sql->run("SELECT id FROM servers", {});
        const QStringList keys{"yield", "fence",   "kick", "reason", "players",
                               "said",  "account", "name", "to"};
        QRandomGenerator random(1);
        for (int round = 0; round < 2000; ++round) {
            QJsonObject event{{"from", servers[round % 2].whole<qint64>(0)}};
            for (int field = random.bounded(4); field >= 0; --field)
                event[keys[random.bounded(keys.size())]] = values[random.bounded(values.size())];
            sql->publish(event);
            QTest::qWait(0);
        }
        // Only so many lines a tick reach a player.
        QTest::qWait(1000);
        bo.client.say({false, "Still here"});
        QTRY_VERIFY(!ada.others.chat().empty() &&
                    ada.others.chat().newest().said.line.text == "Still here");
        QVERIFY(ada.isOn(*one) && bo.isOn(*two));
    }

    EXHAUSTIVE void aFullOrDrainingServerSendsPlayersOn()
    {
        const auto small = serve(1);
        const auto large = serve();
        Monitor monitor(*large);
        QVERIFY(monitor.listen(QHostAddress::LocalHost));
        QTRY_VERIFY(small->peers().anyHasRoom());
        std::optional<Traveller> first(std::in_place, small->url(), m_world, "First");
        QTRY_VERIFY(first->isOn(*small));
        const Traveller second(small->url(), m_world, "Second");
        QTRY_VERIFY(second.isOn(*large));
        QVERIFY(fetched(monitor, "/metrics").contains("\nsteadyframe_players 1\n"));
        QVERIFY(fetched(monitor, "/health").startsWith("HTTP/1.1 200"));

        // With nowhere to go, they stay.
        QTRY_VERIFY(large->peers().others() == 1 && !large->peers().anyHasRoom());
        QCOMPARE(command({"drain", large->url().authority()}).status, 0);
        QTRY_VERIFY(fetched(monitor, "/health").endsWith("draining\n"));
        QVERIFY(second.isOn(*large));
        first.reset();
        QTRY_VERIFY(second.isOn(*small));
        QVERIFY(command({"servers"}).output.contains("0 of 2048 players, draining"));
    }

    EXHAUSTIVE void anAccountIsOnOneServerAndItsProgressFollowsIt()
    {
        const auto one = serve();
        const auto two = serve();
        Caller first(one->url(), message::Join{.at = message::Travel{{70, 0}}});
        Caller second(two->url(), message::Join{.token = first.token()});
        QVERIFY(first.endsWith(DisconnectReason::Replaced));
        QCOMPARE(second.last<message::Placed>()->feet.x, 70.0F);
        QCOMPARE(command({"ban", "#1"}).status, 0);
        QVERIFY(second.endsWith(DisconnectReason::Banned));
        QVERIFY(Caller(one->url(), message::Join{.token = first.token()})
                    .endsWith(DisconnectReason::Banned));
    }

    EXHAUSTIVE void whatAnEarlierHolderWritesIsFencedOff()
    {
        OpenStore stale(m_postgres->open(), *m_world);
        Admission admission = stale.admit();
        m_postgres->open()->query("DELETE FROM servers");
        {
            OpenStore current(m_postgres->open(), *m_world);
            Account account = current.admit(admission.token).account;
            account.hero.experience = 5;
            current.store(account);
        }
        std::vector<Lease> lost;
        stale.thread().lost = [&](Lease lease) { lost.push_back(lease); };
        admission.account.hero.experience = 999;
        stale.store(admission.account);
        stale.store(admission.account.id, "chest", 1);
        const AccountStore::Serial serial = stale.commit();
        QTRY_VERIFY((stale.thread().deliver(), stale.committed() == serial));
        QVERIFY(lost == std::vector{stale.leaseOf(1).value()});
        const Admission now = OpenStore(m_postgres->open(), *m_world).admit(admission.token);
        QVERIFY(now.account.hero.experience == 5 && now.flags.empty());
    }

    EXHAUSTIVE void whilePostgresIsAwayPlayGoesOnAndSavesCatchUp()
    {
        const auto server = serve();
        Monitor monitor(*server);
        QVERIFY(monitor.listen(QHostAddress::LocalHost));
        Traveller ada(server->url(), m_world, "Ada");
        QTRY_VERIFY(ada.client.joined());
        m_postgres->stop(SIGQUIT);
        ada.client.travel({.at = {300, 0}});
        QTRY_VERIFY(ada.feet.x == 300 && ada.client.savesBehind());
        QVERIFY(fetched(monitor, "/health").startsWith("HTTP/1.1 503"));
        m_postgres->start();
        QTRY_VERIFY(!ada.client.savesBehind());
        QCOMPARE(m_postgres->open()->row("SELECT x FROM places").number(0), 300);
        QCOMPARE(ada.link.connection(), 1);
    }

    EXHAUSTIVE void justAfterAnOutageALeaseThatHasRunOutIsNotTaken()
    {
        OpenStore holder(m_postgres->open(), *m_world);
        const std::string token = holder.admit().token;
        const std::unique_ptr<Sql> sql = m_postgres->open();
        sql->query("DELETE FROM servers");
        AccountTable other(*sql, "world", 7);
        QVERIFY(other.claim({.token = token, .afterOutage = true}).error().why ==
                DisconnectReason::StillElsewhere);
        QVERIFY(other.claim({.token = token}));
    }

    EXHAUSTIVE void aRoomOfAnyFormatIsImportedWithItsIdentity()
    {
        for (const QString format : {"1", "2", "3", "4"}) {
            m_postgres->empty();
            const QTemporaryDir data;
            for (const QString file : {"room.sqlite", "token.json"})
                QFile::copy(SOURCE_FOLDER "/tests/formats/" + format + '/' + file,
                            data.filePath(file));
            const Finished imported = command({"import", "--data", data.path()});
            QVERIFY2(imported.output.startsWith("Imported"), qPrintable(imported.errors));
            QVERIFY(
                command({"import", "--data", data.path()}).errors.contains("already has accounts"));

            QStringList messages;
            const std::string token =
                TokenFile::read(data.path(), messages)->entries.at(0).token.toStdString();
            const WorldPtr world =
                format == "3" ? worldAt(SOURCE_FOLDER "/tests/formats/3/world.toml") : island();
            OpenStore file(data.path(), *world);
            OpenStore shared(m_postgres->open(), *world);
            const Admission was = file.admit(token);
            const Admission is = shared.admit(token);
            QVERIFY(is.token == token && is.account.identity == was.account.identity &&
                    is.flags == was.flags);
            QVERIFY(is.account.hero == was.account.hero && is.account.drops == was.account.drops &&
                    is.account.standing == was.account.standing);
            QVERIFY(is.account.place->to == was.account.place->to &&
                    shared.gameOf({0, 1}) == file.gameOf({0, 1}));
            QVERIFY(format == "1" || shared.key().identity() == file.key().identity());
            // The last has its allow-list on.
            QVERIFY(format == "4" || shared.admit().account.id == file.admit().account.id);
        }
    }

    EXHAUSTIVE void aDatabaseOfTheFirstSchemaOpens()
    {
        const QString dump = SOURCE_FOLDER "/tests/formats/1/postgres.sql";
        const Finished restored =
            run(qEnvironmentVariable("STEADYFRAME_POSTGRES") + "/psql",
                {"-X", "-v", "ON_ERROR_STOP=1", "-f", dump, stringOf(m_postgres->url())});
        QVERIFY2(restored.status == 0, qPrintable(restored.errors));
        QStringList messages;
        const QString token =
            TokenFile::read(SOURCE_FOLDER "/tests/formats/4", messages)->entries.at(0).token;
        const Account account =
            OpenStore(m_postgres->open(), *island()).admit(token.toStdString()).account;
        QVERIFY(account.identity.name == "Ada" && account.place);
    }

    EXHAUSTIVE void aNewerSchemaIsLeftAloneAndNoErrorShowsThePassword()
    {
        m_postgres->open()->query("INSERT INTO steadyframe_schema VALUES (99)");
        QVERIFY(command({"accounts"}).errors.contains("a newer Steadyframe"));
        for (const char* url : {"postgresql://me:hunter2@[bad/db",
                                "postgresql://me:hunter2@/db?host=/nowhere", "me:hunter2"}) {
            const Finished failed = run(SERVER_PROGRAM, {"--database", url});
            QVERIFY2(failed.status == 2 && !failed.errors.contains("hunter2"),
                     qPrintable(failed.errors));
        }
        m_postgres.reset();
    }

private:
    std::unique_ptr<Server> serve(std::size_t most = kMostPlayers)
    {
        return Server::start(m_world,
                             {.port = 0,
                              .rules = {.mostPlayers = most},
                              .database = [this] { return Postgres::open(m_postgres->url()); }})
            .value();
    }

    Finished command(const QStringList& words)
    {
        return run(SERVER_PROGRAM, words + QStringList{"--database", stringOf(m_postgres->url())});
    }

    WorldPtr m_world = worldWith("");
    std::optional<TestPostgres> m_postgres;
};

const Suite kClusterSuite = Suite::of<ClusterTest>();

} // namespace sf::test

#include "tst_Cluster.moc"
#include <QJsonArray>
#include <QRandomGenerator>
