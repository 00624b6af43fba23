#include "app/Caller.h"
#include "app/Files.h"
#include "e2e/Desktop.h"
#include "files/WorldFile.h"
#include "storage/SaveFile.h"
#include "store/SqliteSchema.h"
#include "support/Suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace sf::test {
namespace {

using namespace std::chrono_literals;

// Parts of a window of 760×520 in the Play layout, over a bare lawn.
constexpr QRect kOwnAvatar{340, 290, 80, 110};
constexpr QRect kAhead{220, 255, 320, 38};
constexpr QRect kChat{20, 344, 120, 20};

/// steadyframe-server, in a process of its own.
class RealServer : public QProcess {
public:
    bool serve(const QStringList& arguments)
    {
        start(SERVER_PROGRAM, arguments);
        waitForReadyRead();
        url = QRegularExpression("ws://\\S+").match(readLine()).captured();
        return url.isValid();
    }

    QUrl url;
};

} // namespace

class MeetingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder.emplace();
        m_world = written(m_folder->filePath("world.toml"),
                          "format = 1\nname = 'Lawn'\nsize = 512\ntime = '12:00'\n"
                          "[[place]]\nname = 'middle'\nat = [0, 0]\n");
        QVERIFY(serve(0));
    }

    void cleanup()
    {
        m_server.kill();
        m_server.waitForFinished();
    }

    EXHAUSTIVE void twoWindowsSeeEachOtherWalkAndChat()
    {
        const WindowManager manager;
        RealWindow host;
        QVERIFY(open(host, {"--host", "--port", "0", "--name", "Ada"}, 0));
        QVERIFY(host.waitForReadyRead() || host.canReadLine());
        const QString address = QString(host.readLine()).section(' ', -1).trimmed();
        RealWindow guest;
        QVERIFY(
            open(guest, {"--join", address, "--name", "Bo", "--at", "0,-9", "--look", "180"}, 800));

        for (const auto& [actor, watcher] : {std::pair(&guest, &host), std::pair(&host, &guest)}) {
            QTRY_VERIFY(redIn(watcher->grab(kAhead)).size() > 30);
            const int before = redIn(watcher->grab(kAhead)).first().x();
            QVERIFY(actor->activate() && xdotool("sleep 0.3 keydown d sleep 0.5 keyup d"));
            // They face each other, so one's right is the other's left.
            QTRY_VERIFY(redIn(watcher->grab(kAhead)).value(0, {before, 0}).x() < before - 25);
        }
        const QImage quiet = guest.grab(kChat);
        QVERIFY(xdotool("key t sleep 0.4 type Hello_over_there"));
        QVERIFY(xdotool("key Return"));
        QTRY_VERIFY(shareChanged(quiet, guest.grab(kChat)) > 0.4);
        const QImage oneLine = host.grab(kChat.translated(0, -20));
        QVERIFY(guest.activate() && xdotool("sleep 0.3 key t sleep 0.4 type Hello_to_you_too"));
        QVERIFY(xdotool("key Return"));
        QTRY_VERIFY(shareChanged(oneLine, host.grab(kChat.translated(0, -20))) > 0.3);
        QVERIFY(guest.quit() && host.quit());
        QCOMPARE(host.readAllStandardError() + guest.readAllStandardError(), "");
    }

    EXHAUSTIVE void aKilledServerLosesNothingThatItConfirmed()
    {
        const WindowManager manager;
        RealWindow player;
        QVERIFY(
            open(player, {"--join", m_server.url.toString(), "--name", "Ada", "--at", "0,9"}, 0));
        Caller traveller(m_server.url, message::Join{.identity = message::Identity{"Bo"}});
        const std::string token = traveller.last<message::Welcome>()->token;
        const message::Identity renamed{"Bodil", {{3, 3, 3, 3, 3, 3}}};
        traveller.send(messageOf(renamed, message::Travel{{60, 70}}));
        QVERIFY(QTest::qWaitFor([&] { return traveller.last<message::Placed>()->feet.x == 60; }));
        m_server.kill();
        QVERIFY(m_server.waitForFinished());

        // Play goes on meanwhile.
        QVERIFY(xdotool("keydown d sleep 1.5 keyup d"));
        QVERIFY(serve(m_server.url.port()));
        const Caller back(m_server.url, message::Join{.token = token});
        QCOMPARE(back.last<message::Welcome>()->token, token);
        QVERIFY(back.last<message::Placed>()->feet == Vec3(60, 0, 70));
        QByteArray log;
        QTRY_VERIFY_WITH_TIMEOUT(
            log.append(m_server.readAll()).contains("\"Ada\" (account 1) joined"), 15s);
        QVERIFY(log.contains("\"Bodil\" (account 2) joined"));
        QTRY_VERIFY(back.last<message::Moves>());
        message::Moves moves = *back.last<message::Moves>();
        QCOMPARE_GT(Snapshot::take(moves.records, moves.origin).posture.feet.x, 3.0F);
        QVERIFY(player.quit());
    }

    EXHAUSTIVE void lookAloneMovesThePlayerNeitherSoloNorInARoom()
    {
        const WindowManager manager;
        const SaveFile save(*loadWorld({m_world}).reading.world);
        QStringList messages;
        const auto play = [&](const QStringList& arguments) {
            RealWindow window;
            return open(window, arguments, 0) && window.quit();
        };
        save.write({.feet = Vec3(40, 0, 50)}, messages);
        QVERIFY(play({"--look", "90"}));
        QCOMPARE(flat(save.read(messages).feet.value()), Vec2(40, 50));
        QCOMPARE(qRound(save.read(messages).turn), 90);

        QVERIFY(play({"--join", m_server.url.toString(), "--at", "7,9"}));
        RealWindow window;
        QVERIFY(open(window, {"--join", m_server.url.toString(), "--look", "90"}, 0));
        // The window turns the player only once the room has placed them.
        Database room(roomDatabaseIn(m_folder->filePath("data")).toStdString(),
                      Database::Access::Existing);
        const auto stored = [&] {
            Statement query =
                room.prepare("SELECT printf('%.0f %.0f %.1f', x, z, heading) FROM places");
            return query.next() ? query.text(0) : "";
        };
        QTRY_COMPARE_WITH_TIMEOUT(stored(), "7 9 1.6", 30'000);
        QVERIFY(window.quit());
        QCOMPARE(flat(save.read(messages).feet.value()), Vec2(40, 50));
        m_server.terminate();
        QVERIFY(m_server.waitForFinished());
        QCOMPARE(stored(), "7 9 1.6");
        QVERIFY(QFile::remove(save.path()));
    }

    void stopsCleanlyOnSigterm()
    {
        Caller walker(m_server.url, message::Join{});
        const std::string token = walker.last<message::Welcome>()->token;
        QTest::qWait(200);
        walker.send(messageOf(message::Move{1, 0, {{2, 0, 0}}}));
        QVERIFY(walker.served());
        m_server.terminate();
        QVERIFY(walker.endsWith(DisconnectReason::ShuttingDown));
        QTRY_VERIFY(m_server.state() == QProcess::NotRunning);
        QVERIFY(m_server.exitStatus() == QProcess::NormalExit && m_server.exitCode() == 0);
        QCOMPARE(m_server.readAllStandardError(), "");
        QVERIFY(serve(0));
        QCOMPARE(
            Caller(m_server.url, message::Join{.token = token}).last<message::Placed>()->feet.x,
            2.0F);
    }

    void theServerListensOnLoopbackAndLinksNoGui()
    {
        QCOMPARE(m_server.url.host(), "127.0.0.1");
        const QByteArray libraries = run("ldd", {SERVER_PROGRAM}).output;
        QVERIFY(libraries.contains("Qt6WebSockets") && !libraries.contains("Qt6Gui"));
        const Finished second =
            run(SERVER_PROGRAM, {"--port", QString::number(m_server.url.port())});
        QCOMPARE(second.status, 2);
        QVERIFY(second.errors.contains("already in use"));
    }

    void botsNeedNoDisplayAndReport()
    {
        const QStringList arguments{"bots",  "12",     "--join",    m_server.url.toString(),
                                    "--at",  "middle", "--seconds", "3",
                                    "--json"};
        const Finished bots =
            run(PROGRAM, arguments + QStringList{"--world", m_world}, {{"DISPLAY", ""}});
        QCOMPARE(bots.status, 0);
        const QJsonObject json = bots.json();
        QCOMPARE(json["connected"].toInt(), 12);
        QCOMPARE(json["dropped"].toInt(-1), 0);
        QVERIFY(json["rtt_ms"]["p99"].isDouble() && json["server_lag_ms"]["max"].isDouble());
        QCOMPARE_LT(json["bytes_in_per_bot_s"].toDouble(), 11 * 10 * 13.0);
        QCOMPARE_GT(json["bytes_in_per_bot_s"].toDouble(), 500.0);

        const Finished islanders = run(PROGRAM, {"bots", "2", "--join", m_server.url.toString()});
        QCOMPARE(islanders.status, 1);
        QVERIFY(islanders.errors.contains("a different world, or another edit of it: \"Lawn\""));
    }

    EXHAUSTIVE void benchPutsBotsInView()
    {
        const Finished bench = run(PROGRAM, {"bench", "village", "--bots", "40", "--seconds", "3",
                                             "--quality", "low", "--size", "640x360", "--json"});
        QCOMPARE(bench.errors, "");
        QCOMPARE_GT(bench.json()["players_drawn"].toInt(), 20);
        QCOMPARE(bench.json()["new_pipelines"].toInt(-1), 0);
        QCOMPARE(bench.json()["draw_call_mismatches"].toInt(-1), 0);
    }

private:
    bool serve(int port)
    {
        return m_server.serve({"--world", m_world, "--data", m_folder->filePath("data"), "--port",
                               QString::number(port)});
    }

    bool open(RealWindow& window, const QStringList& arguments, int x) const
    {
        return window.launch(arguments + QStringList{m_world, "--size", "760x520", "--layout",
                                                     "play", "--quality", "low"}) &&
               xdotool(QString("windowmove %1 %2 40").arg(window.id).arg(x)) &&
               QTest::qWaitFor([&] { return redIn(window.grab(kOwnAvatar)).size() > 200; }, 60'000);
    }

    std::optional<QTemporaryDir> m_folder;
    QString m_world;
    RealServer m_server;
};

const Suite kMeetingSuite = Suite::of<MeetingTest>();

} // namespace sf::test

#include "tst_Meeting.moc"
