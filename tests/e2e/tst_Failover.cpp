#include "app/Caller.h"
#include "app/Files.h"
#include "app/Stores.h"
#include "files/WorldFile.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QRegularExpression>

namespace sf::test {
namespace {

constexpr int kRingers = 900;
constexpr int kBells = 100;

Vec2 bellAt(int index)
{
    return Vec2(index % 10, index / 10) * 300.0F - 1400.0F;
}

/// Each ring adds one to a flag and one to the ringer's experience.
std::string belfry()
{
    std::string text =
        "[flag]\nrings = {}\n[prefab.bell]\n"
        "actions = [{ label = 'Ring', reach = 3, add = { rings = 1 }, experience = 1 }]\n"
        "parts = [{ shape = 'box', size = [0.3, 1, 0.3], colour = '#ccaa33', solid = false }]\n";
    for (int index = 0; index < kBells; ++index) {
        const Vec2 at = bellAt(index);
        text += formatted("[[place]]\nname = 'bell {}'\nat = [{}, {}]", index, at.x, at.y) +
                piece("bell", at);
    }
    return textWith(text);
}

Seconds steadyNow()
{
    return std::chrono::steady_clock::now().time_since_epoch();
}

/// A bot that walks round its bell, rings it every few seconds, and holds the room to its word.
struct Ringer {
    Ringer(const QUrl& url, const WorldPtr& world, int itsIndex)
        : index(itsIndex),
          link({url}),
          client(link, world, {.at = Place{.at = bellAt(index % kBells), .y = 0}})
    {
    }

    void advance(std::int64_t tick)
    {
        bool welcomed = false;
        client.receive(steadyNow(), steadyNow(), [&](const message::ToClient& section) {
            if (const auto* welcome = std::get_if<message::Welcome>(&section)) {
                welcomed = true;
                rings = experience = 0;
                faults += !token.empty() && token != welcome->token;
                token = welcome->token;
            } else if (const auto* vitals = std::get_if<message::Vitals>(&section)) {
                experience = static_cast<int>(vitals->hero.experience);
            } else if (const auto* flags = std::get_if<message::Flags>(&section)) {
                for (Bytes left = flags->records; !left.empty();
                     left = left.subspan(message::Flags::kRecordBytes)) {
                    if (left[0] != kHourFlag)
                        std::memcpy(&rings, &left[2], sizeof rings);
                }
            }
        });
        if (!client.joined())
            return;
        // Nothing that was confirmed is lost, nothing is doubled, and a reward comes with its flag.
        faults += rings < confirmed || rings > mostPossible || rings != experience;
        if (welcomed)
            mostPossible = rings;
        if (!client.savesBehind())
            confirmed = rings;
        const Vec2 spot =
            bellAt(index % kBells) + directionOf(0.1F * static_cast<float>(tick + index)) * 0.5F;
        client.report({lifted(spot, 0)}, tick * RoomClient::kStepsPerMove);
        if ((tick + index) % 30 == 0 &&
            client.request(message::UseThing{static_cast<std::uint32_t>(index % kBells)}))
            ++mostPossible;
    }

    int index;
    SocketLink link;
    RoomClient client;
    std::string token;
    FlagValue rings = 0;
    int experience = 0;
    int confirmed = 0;
    int mostPossible = 0;
    int faults = 0;
};

class ServerProcess : public QProcess {
public:
    ServerProcess(const QStringList& arguments, const QString& log) : m_log(log)
    {
        setStandardOutputFile(log);
        tieToThisProcess(*this);
        start(SERVER_PROGRAM, arguments);
        std::ignore =
            QTest::qWaitFor([this] { return contentsOf(m_log).contains("/metrics"); }, 30'000);
        url = QRegularExpression(R"(ws://\S+)").match(contentsOf(m_log)).captured();
        m_metricsPort =
            QUrl(QRegularExpression(R"(http://\S+)").match(contentsOf(m_log)).captured()).port();
    }

    ~ServerProcess() override
    {
        kill();
        waitForFinished();
    }

    void signal(int number) const { ::kill(static_cast<pid_t>(processId()), number); }

    int metric(const QString& name) const
    {
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, m_metricsPort);
        socket.write("GET /metrics HTTP/1.0\r\n\r\n");
        std::ignore =
            QTest::qWaitFor([&] { return socket.state() == QAbstractSocket::UnconnectedState; });
        const auto match =
            QRegularExpression("\nsteadyframe_" + name + " (\\d+)").match(socket.readAll());
        return match.hasMatch() ? match.captured(1).toInt() : -1;
    }

    QUrl url;

private:
    QString m_log;
    int m_metricsPort = 0;
};

} // namespace

/// Three servers, a real PostgreSQL and 900 players, who stay from one test to the next.
class FailoverTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        if (!TestPostgres::available())
            QSKIP("./run test --all fetches PostgreSQL");
        if (m_postgres)
            return;
        prepareForManySockets();
        m_postgres.emplace();
        m_world = loadWorld({written(m_folder.filePath("world.toml"),
                                     QByteArray::fromStdString(belfry()))})
                      .reading.playable()
                      .value();
        for (int index = 0; index < 3; ++index)
            startServer(index);
        connect(&m_timer, &QTimer::timeout, this, [this] {
            for (std::size_t index = ++m_turn % 10; index < m_ringers.size(); index += 10)
                m_ringers[index].advance(m_turn / 10);
        });
        m_timer.start(10);
        for (int index = 0; index < kRingers; ++index) {
            m_ringers.emplace_back(m_servers[index % 3]->url, m_world, index);
            QTest::qWait(3);
        }
        QTRY_VERIFY_WITH_TIMEOUT(allAreIn(), 30'000);
        verifyAllIsWell();
    }

    void cleanupTestCase()
    {
        m_timer.stop();
        m_ringers.clear();
        m_servers = {};
        m_postgres.reset();
    }

    EXHAUSTIVE void oneIsKilled()
    {
        const QUrl url = m_servers[0]->url;
        m_servers[0].reset();
        verifyBackInTime("killed", url);
        startServer(0, url.port());
        verifyAllIsWell();
    }

    EXHAUSTIVE void oneIsStoppedAndResumes()
    {
        // This one keeps its old connection, and goes on ringing over it.
        const message::Travel bell{bellAt(0), 0, 0};
        Caller ghost(m_servers[1]->url, message::Join{.at = bell});
        m_servers[1]->signal(SIGSTOP);
        ghost.send(messageOf(message::UseThing{0}, message::UseThing{0}));
        verifyBackInTime("stopped", m_servers[1]->url);
        std::optional<Caller> body(std::in_place, m_servers[2]->url,
                                   message::Join{.token = ghost.token()});
        body->send(messageOf(message::UseThing{0}));
        QTRY_COMPARE(body->last<message::Vitals>()->hero.experience, 1U);

        m_servers[1]->signal(SIGCONT);
        QTRY_VERIFY(ghost.ended());
        QCOMPARE(ghost.last<message::Vitals>()->hero.experience, 0U);
        QTRY_COMPARE(m_servers[1]->metric("players"), 0);
        body.emplace(m_servers[1]->url, message::Join{.token = ghost.token()});
        QCOMPARE(body->last<message::Vitals>()->hero.experience, 1U);
        body->send(messageOf(message::Forget{}));
        QVERIFY(body->endsWith(DisconnectReason::Forgotten));
        verifyAllIsWell();
    }

    EXHAUSTIVE void postgresCrashesAndRestarts()
    {
        const auto connections = [this] {
            return sumOf([](const Ringer& it) { return it.link.connection(); });
        };
        const int before = connections();
        m_postgres->stop(SIGQUIT);
        QTRY_COMPARE_WITH_TIMEOUT(sumOf([](const Ringer& it) { return it.client.savesBehind(); }),
                                  kRingers, 15'000);
        const int shown = sumOf(&Ringer::rings);
        m_postgres->start();
        QTRY_COMPARE_WITH_TIMEOUT(sumOf([](const Ringer& it) { return it.client.savesBehind(); }),
                                  0, 15'000);
        QCOMPARE_GE(storedRings(), shown);
        verifyAllIsWell();
        QCOMPARE(connections(), before);
    }

    EXHAUSTIVE void allAreRestartedInTurn()
    {
        for (int index = 0; index < 3; ++index) {
            const QUrl url = m_servers[index]->url;
            m_servers[index]->terminate();
            verifyBackInTime("restarted", url);
            QTRY_COMPARE(m_servers[index]->state(), QProcess::NotRunning);
            QCOMPARE(m_servers[index]->exitCode(), 0);
            startServer(index, url.port());
            QTRY_COMPARE(m_servers[(index + 1) % 3]->metric("other_servers"), 2);
        }
        verifyAllIsWell();
    }

private:
    void startServer(int index, int port = 0)
    {
        m_servers[index].reset();
        m_servers[index] = std::make_unique<ServerProcess>(
            QStringList{"--world", m_folder.path(), "--port", QString::number(port),
                        "--metrics-port", "0", "--database", stringOf(m_postgres->url())},
            m_folder.filePath(QString("%1.log").arg(++m_starts)));
    }

    int sumOf(const auto& figure) const
    {
        return std::ranges::fold_left(m_ringers | std::views::transform(figure), 0, std::plus());
    }

    bool allAreIn(const QUrl& except = {}) const
    {
        return std::ranges::all_of(m_ringers, [&](const Ringer& it) {
            return it.client.joined() && it.link.address().url != except;
        });
    }

    int storedRings() const
    {
        return m_postgres->open()
            ->row("SELECT sum(value) FROM flags WHERE flag = 'rings'")
            .whole<int>(0);
    }

    void verifyBackInTime(const char* how, const QUrl& gone)
    {
        const int moved = sumOf([&](const Ringer& it) { return it.link.address().url == gone; });
        const Seconds since = steadyNow();
        QVERIFY(QTest::qWaitFor([&] { return allAreIn(gone); }, 15'000));
        qInfo("%d players of the server that was %s were back after %.1f s", moved, how,
              (steadyNow() - since).count());
    }

    void verifyAllIsWell()
    {
        const int confirmed = sumOf(&Ringer::confirmed);
        QTRY_VERIFY_WITH_TIMEOUT(sumOf(&Ringer::confirmed) >= confirmed + kRingers, 20'000);
        QCOMPARE(sumOf(&Ringer::faults), 0);
        const int told = sumOf(&Ringer::confirmed);
        QCOMPARE_GE(storedRings(), told);
        int players = 0;
        for (const auto& server : m_servers)
            players += server->metric("players");
        QCOMPARE(players, kRingers);
        QCOMPARE(m_postgres->open()->row("SELECT count(*) FROM accounts").whole<int>(0), kRingers);
    }

    QTemporaryDir m_folder;
    WorldPtr m_world;
    std::optional<TestPostgres> m_postgres;
    std::array<std::unique_ptr<ServerProcess>, 3> m_servers;
    std::deque<Ringer> m_ringers;
    QTimer m_timer;
    std::int64_t m_turn = 0;
    int m_starts = 0;
};

const Suite kFailoverSuite = Suite::of<FailoverTest>();

} // namespace sf::test

#include "tst_Failover.moc"
