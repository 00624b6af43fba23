#include "app/Files.h"
#include "app/Frames.h"
#include "app/Relay.h"
#include "daemon/Backup.h"
#include "files/Folders.h"
#include "net/TokenProof.h"
#include "session/Autosave.h"
#include "session/NetworkFigures.h"
#include "shell/MainWindow.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QSignalSpy>

namespace sf::test {

/// A window, and rooms that move, are restored, or pass for one another.
class IdentityTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QDir(dataPath()).removeRecursively();
        m_window = std::make_unique<MainWindow>(m_world, RuntimeOptions{}, probeGraphics().value(),
                                                Settings(), QSize(640, 480));
        m_autosave.emplace(
            SettingsFile(dataPath("settings.ini")), [] { return Settings(); }, SaveFile(*m_world),
            runtime());
        connect(&session(), &Session::leaving, &*m_autosave, &Autosave::leaveGame);
        connect(&session(), &Session::entered, &*m_autosave, &Autosave::resume);
        connect(&session(), &Session::announced, this,
                [this](const QString& notice) { m_notices << notice; });
    }

    void cleanup()
    {
        m_autosave.reset();
        m_window.reset();
        m_room.reset();
    }

    void aRoomIsTheSameAtAnyAddress()
    {
        const std::string token = becomeAMember();
        QUrl moved = serve("real");
        for (const char* host : {"127.0.0.1", "localhost"}) {
            moved.setHost(host);
            QCOMPARE(join(moved), token);
            QVERIFY(hasTheGoal() && !toldNew());
        }
    }

    void anotherRoomAtTheAddressCostsNothing()
    {
        const std::string token = becomeAMember();
        const std::string other = replaceRoomWith("empty");
        QVERIFY(other != token && !hasTheGoal() && toldNew());
        QCOMPARE(replaceRoomWith("real"), token);
        QVERIFY(hasTheGoal() && !toldNew());
        QCOMPARE(replaceRoomWith("empty"), other);
        QVERIFY(!hasTheGoal() && !toldNew());
    }

    void newerDataFindsThePlayerAfterAnOlderBackup()
    {
        serve("real");
        QVERIFY(backUp(dataPath("real"), dataPath("older")));
        const std::string token = becomeAMember();
        QVERIFY(replaceRoomWith("older") != token);
        QVERIFY(hasTheGoal() && toldNew());
        session().leave();
        QCOMPARE(join(serve("real")), token);
        QVERIFY(hasTheGoal() && !toldNew());
    }

    void whoeverRelaysARoomsProofLearnsNoToken()
    {
        const std::string token = becomeAMember();
        Relay relay(m_room->sharedUrl());
        QCOMPARE(join(relay.serverUrl()), token);
        QVERIFY(!relay.overheard.contains(token) && !relay.overheard.contains("Player"));

        // At the very address where the room has just proved itself.
        relay.refusesTunnels = true;
        QVERIFY(join(relay.serverUrl()) != token);
        QVERIFY(!relay.overheard.contains(token) && !hasTheGoal());
        relay.refusesTunnels = false;
        QCOMPARE(join(relay.serverUrl()), token);
        QVERIFY(hasTheGoal());
    }

    void oneRoomsProofOfATokenIsNoUseToAnother()
    {
        const RoomKey real = RoomKey::fromSecret(QByteArray(32, 1)).value();
        const RoomKey impostor = RoomKey::fromSecret(QByteArray(32, 2)).value();
        const QByteArray proof = proofOf(hashOf("token"), real.identity());
        for (const RoomKey* key : {&real, &impostor}) {
            Tunnel client;
            Tunnel room(*key);
            Handshake handshake(
                client, [](const QString&) { return QStringList{"token"}; },
                [&](const QByteArray& records) {
                    QVERIFY(!room.read(records).value().contains("token"));
                });
            QCOMPARE(handshake.take(room.takeRecords()), Handshake::Step::Waiting);
            Packet answer;
            answer.add(message::Recalled{bytesOf(proof)});
            QCOMPARE(handshake.take(room.sealed(answer.bytes())), Handshake::Step::Finished);
            QCOMPARE(handshake.identity(), key->identity().toHex());
            QCOMPARE(handshake.knownTokens().isEmpty(), key == &impostor);
        }
    }

    void aTunnelCarriesTheLargestMessageAndNoChangedOne()
    {
        Tunnel client;
        Tunnel room(RoomKey::fromSecret(QByteArray(32, 1)).value());
        QVERIFY(room.read(client.takeRecords()) && client.read(room.takeRecords()) &&
                room.read(client.takeRecords()));
        const QByteArray largest(kLargestMessageToClient, 'x');
        QByteArray records = room.sealed(largest);
        QCOMPARE_LE(records.size(), largest.size() + Tunnel::kOverhead);
        QCOMPARE(client.read(records), largest);
        records = client.sealed("hello");
        records[6] = static_cast<char>(records[6] ^ 1);
        QVERIFY(!room.read(records));
    }

    void aTokenOfFormatOneFindsItsRoomWhereverItHasGone()
    {
        const QDir released(SOURCE_FOLDER "/tests/formats/1");
        const QString folder = dataPath("rooms/" + hashOf("hosted").toHex().left(32) + "-1");
        QVERIFY(QDir().mkpath(folder) && QDir().mkpath(dataPath("real")));
        written(TokenFile::pathIn(folder), contentsOf(released.filePath("token.json")));
        written(roomDatabaseIn(dataPath("real")), contentsOf(released.filePath("room.sqlite")));
        written(SaveFile(*m_world, folder).path(),
                R"({"format": 1, "at": [0, 0, 0], "turn": 0, "goals": {"far": 5}})");

        // Its address now holds another room.
        QVERIFY(session().host({.port = 0}));
        QTRY_COMPARE(session().state(), Session::State::Joined);
        QVERIFY(!hasTheGoal());

        QVERIFY(contentsOf(released.filePath("token.json")).contains(join(serve("real"))));
        QVERIFY(hasTheGoal() && !toldNew());
    }

    void aRoomThatProvesNothingIsKnownByItsAddress()
    {
        Relay relay(serve("real"));
        relay.refusesTunnels = true;
        const std::string token = join(relay.serverUrl());
        QVERIFY(toldNew());
        QCOMPARE(join(relay.serverUrl()), token);
        // Whoever is at that address knows the token, so it is tried nowhere else.
        QVERIFY(join(m_room->sharedUrl()) != token);
        relay.refusesTunnels = false;
        QCOMPARE(join(relay.serverUrl()), token);
    }

    void aRoomThatHasGoneShowsNoRoundTrip()
    {
        becomeAMember();
        const auto roundTrip = [&] { return networkFigures(runtime().networkStatus())[2].value; };
        QTRY_VERIFY(roundTrip().endsWith("ms"));
        m_room.reset();
        QTRY_COMPARE(roundTrip(), "–");
        QVERIFY(!runtime().client().traffic().roundTripMs);
    }

private:
    QUrl serve(const QString& data, int port = 0)
    {
        m_room.reset();
        m_room = HostedRoom::start(
                     m_world, {.port = static_cast<quint16>(port), .dataFolder = dataPath(data)})
                     .value();
        return m_room->sharedUrl();
    }

    /// Gives the token of the welcome.
    std::string awaitWelcome()
    {
        m_notices.clear();
        const bool joined =
            QTest::qWaitFor([this] { return session().state() == Session::State::Joined; }, 20'000);
        return joined ? runtime().client().welcome()->token : "never joined";
    }

    std::string join(const QUrl& url)
    {
        session().join({url});
        return awaitWelcome();
    }

    /// The window stays, and reconnects by itself.
    std::string replaceRoomWith(const QString& data)
    {
        QSignalSpy changed(&session(), &Session::changed);
        serve(data, m_room->sharedUrl().port());
        return changed.wait() ? awaitWelcome() : "never lost";
    }

    std::string becomeAMember()
    {
        std::string token = join(serve("real"));
        runtime().simulation().journal.restore(0, Seconds(5));
        return token;
    }

    bool hasTheGoal() { return runtime().journal().reached() == 1; }
    bool toldNew() const { return m_notices.join(' ').contains("are new", Qt::CaseInsensitive); }
    Runtime& runtime() { return insideOf(m_window->game()); }
    Commands commands() { return runtime(); }
    Session& session() { return m_window->session(); }

    WorldPtr m_world = worldWith("[[goal]]\nname = 'far'\ntitle = 'Far'\npoints = [[90, 90]]", 256);
    std::unique_ptr<MainWindow> m_window;
    std::optional<Autosave> m_autosave;
    std::unique_ptr<HostedRoom> m_room;
    QStringList m_notices;
};

const Suite kIdentitySuite = Suite::of<IdentityTest>();

} // namespace sf::test

#include "tst_Identity.moc"
