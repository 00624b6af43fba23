#include "app/Caller.h"
#include "app/Files.h"
#include "app/Frames.h"
#include "app/Relay.h"
#include "e2e/Program.h"
#include "files/Folders.h"
#include "shell/MainWindow.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QDirIterator>
#include <QPushButton>
#include <QSignalSpy>

namespace sf::test {
namespace {

using namespace std::chrono_literals;

/// A room that offers one thing, and sends whatever it is told to.
class FalseRoom : public QWebSocketServer {
public:
    FalseRoom(const message::WorldOffer& offer, const QByteArray& bytes, std::uint32_t total)
        : QWebSocketServer("False", NonSecureMode)
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QWebSocketServer::newConnection, this, [=, this] {
            QWebSocket* client = nextPendingConnection();
            connect(
                client, &QWebSocket::binaryMessageReceived, client, [=](const QByteArray& first) {
                    const bool joins = beginsWith<message::Join>(bytesOf(first));
                    if (beginsWith<message::Fetch>(bytesOf(first))) {
                        client->sendBinaryMessage(arrayOf(
                            messageOf(message::WorldPart{offer.hash, total, bytesOf(bytes)})));
                        return;
                    }
                    if (joins)
                        client->sendBinaryMessage(arrayOf(messageOf(offer)));
                    client->close(static_cast<QWebSocketProtocol::CloseCode>(joins ? 4001 : 4000));
                });
        });
    }
};

} // namespace

/// A window that joins a room whose world it lacks.
class VisitingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QDir(dataPath()).removeRecursively();
        m_home.emplace();
        qputenv("XDG_CACHE_HOME", m_home->filePath("cache").toLocal8Bit());
        QVERIFY(QDir().mkpath(m_home->filePath("world/models")));
        QFile::copy(SOURCE_FOLDER "/tests/models/worm.gltf",
                    m_home->filePath("world/models/worm.gltf"));
        writeWorld("");
        m_guest = windowOn(worldWith("", 256));
    }

    void cleanup()
    {
        m_guest.reset();
        qputenv("XDG_CACHE_HOME", CACHE_FOLDER);
    }

    void aGuestIsAskedGetsTheWorldAndItsEditsAndGoesHome()
    {
        const LoadedWorld loaded = loadWorld({m_home->filePath("world")}, readPicture);
        const auto host = windowOn(loaded.reading.playable().value());
        host->author().files().follow(loaded);
        QVERIFY(host->session().host({.port = 0, .password = "secret"}));
        QTRY_COMPARE_WITH_TIMEOUT(host->session().state(), Session::State::Joined, 30s);
        Relay relay(QUrl(host->session().address()));
        const Address address{relay.serverUrl(), "secret"};

        session().join(address);
        QTRY_VERIFY_WITH_TIMEOUT(question(), 30s);
        QVERIFY(question()->text().contains("\"Test\"") && cached() == 0);
        question()->reject();
        QVERIFY(session().state() == Session::State::Solo && cached() == 0);

        QSignalSpy progress(&session(), &Session::worldArriving);
        session().join(address);
        QTRY_VERIFY_WITH_TIMEOUT(question(), 30s);
        question()->defaultButton()->click();
        QTRY_COMPARE_WITH_TIMEOUT(session().state(), Session::State::Joined, 30s);
        QVERIFY(world().hash == loaded.reading.world->hash && world().imports.size() == 1 &&
                cached() == 1);
        QTRY_COMPARE_WITH_TIMEOUT(m_guest->game().runtime().remotePlayers().inSight().size(), 1,
                                  30s);
        QVERIFY(!relay.overheard.contains("secret") && !relay.overheard.contains("SFWORLD"));
        const qint64 whole = progress.last().at(1).toLongLong();

        m_guest->game().commands().travelTo({.at = {60, 60}});
        const auto feet = [&] { return m_guest->game().runtime().player().pose().avatar.feet; };
        QTRY_COMPARE_WITH_TIMEOUT(feet().x, 60.0F, 30s);
        writeWorld(piece("hut", {-20, 20}));
        QTRY_VERIFY_WITH_TIMEOUT(
            world().pieces.size() == 2 && session().state() == Session::State::Joined, 30s);
        QTRY_COMPARE_WITH_TIMEOUT(m_guest->game().runtime().remotePlayers().members().size(), 2,
                                  30s);
        QVERIFY(!question() && feet().x == 60 && progress.last().at(1).toLongLong() < whole / 2);

        session().leave();
        QVERIFY(world().pieces.empty() && !session().visiting());
        progress.clear();
        session().join(address);
        QTRY_COMPARE_WITH_TIMEOUT(session().state(), Session::State::Joined, 30s);
        QVERIFY(progress.isEmpty() && world().pieces.size() == 2);
        writeWorld("");
        QTRY_COMPARE_WITH_TIMEOUT(world().pieces.size(), 1U, 30s);
        writeWorld(piece("lamp", {9, 9}));
        QTRY_COMPARE_WITH_TIMEOUT(world().lamps.size(), 1U, 30s);
    }

    void aHostKeepsTheirQuestThroughAnEditThatChangesOnlyAComment()
    {
        const std::string quest = "[flag.never]\n[[quest]]\nname = 'q'\ntitle = 'Q'\n"
                                  "steps = [{ text = 'Wait', until = 'never' }]\n";
        writeWorld(quest);
        m_guest->author().files().open({m_home->filePath("world")});
        QTRY_COMPARE_WITH_TIMEOUT(world().id, "theirs", 30s);
        QVERIFY(session().host({.port = 0}));
        const Runtime& runtime = m_guest->game().runtime();
        QTRY_VERIFY_WITH_TIMEOUT(
            session().state() == Session::State::Joined && runtime.waypoint().step, 30s);
        QSignalSpy replaced(&m_guest->game(), &FrameLoop::worldReplaced);
        writeWorld(quest + "# A thought\n");
        QVERIFY(replaced.wait(30s));
        QTRY_VERIFY_WITH_TIMEOUT(runtime.waypoint().step, 10s);
    }

    void aRoomWhoseWorldGetsAnotherIdKeepsWhatFollowsUnderThat()
    {
        m_guest->author().files().open({m_home->filePath("world")});
        QTRY_COMPARE_WITH_TIMEOUT(world().id, "theirs", 30s);
        QVERIFY(session().host({.port = 0}));
        QTRY_COMPARE_WITH_TIMEOUT(session().state(), Session::State::Joined, 30s);
        const QString address = session().address();
        const QString file = m_home->filePath("world/world.toml");
        written(file, contentsOf(file).replace("theirs", "another"));
        QTRY_VERIFY_WITH_TIMEOUT(
            world().id == "another" && session().state() == Session::State::Joined, 30s);
        QCOMPARE(session().address(), address);
        const auto sql = SqliteFile::open(dataPath("hosted"), SqliteFile::User::Command).value();
        QCOMPARE(sql->query("SELECT 1 FROM places WHERE world = 'another'").size(), 1U);
    }

    void aWorldThatIsNotSoundIsRefusedAndNothingIsKept_data()
    {
        QTest::addColumn<QString>("fault");
        for (const char* fault : {"damaged", "the most is", "more than it had offered",
                                  "outside itself", "not the world that was offered"})
            QTest::newRow(fault) << fault;
    }

    void aWorldThatIsNotSoundIsRefusedAndNothingIsKept()
    {
        QFETCH(QString, fault);
        const auto [pack, real] = packWorld({m_home->filePath("world")}).value();
        auto bytes = QByteArray::fromStdString(pack.bytes());
        if (fault == "damaged")
            bytes[99] = static_cast<char>(~bytes[99]);
        if (fault == "outside itself")
            bytes = contentsOf(SOURCE_FOLDER "/tests/fuzz/inputs/pack/refused-path-outside");
        const auto size = static_cast<std::uint32_t>(bytes.size());
        const FalseRoom room({fault.startsWith("not") ? sha256Of("") : real->hash,
                              fault == "the most is" ? 1U << 30 : size, "<b>"},
                             bytes, fault.startsWith("more") ? 100 << 20 : size);
        QSignalSpy refused(&session(), &Session::refused);
        session().acceptWorldsUnasked();
        session().join({room.serverUrl()});
        QVERIFY(refused.wait(30s));
        QVERIFY2(refused[0][0].toString().contains(fault), qPrintable(refused[0][0].toString()));
        QVERIFY(session().state() == Session::State::Solo && world().pieces.empty() &&
                cached() == 0);
    }

    void aCodeMakesTheWindowThatAccountFromThenOn()
    {
        const auto room = HostedRoom::start(m_guest->game().world(),
                                            {.port = 0, .dataFolder = m_home->filePath("room")});
        const auto accountWith = [&](const QString& code) -> AccountId {
            session().join({.url = (*room)->sharedUrl(), .code = code});
            std::ignore =
                QTest::qWaitFor([&] { return session().state() != Session::State::Joining; });
            const RemotePlayers& others = m_guest->game().runtime().remotePlayers();
            return session().state() == Session::State::Joined
                       ? others.member(*others.self())->account
                       : 0;
        };
        QCOMPARE(accountWith({}), 1U);
        const QString code =
            run(SERVER_PROGRAM, {"invite", "Ada", "--json", "--data", m_home->filePath("room")})
                .json()["code"]
                .toString();
        QCOMPARE(accountWith("0000-0000-0000-0000-0000-0000"), 0U);
        QVERIFY(question()->text().contains("does not know that code"));
        QCOMPARE(accountWith(code), 2U);
        QCOMPARE(accountWith({}), 2U);
    }

    void packMakesAFileThatOpensLikeTheFolder()
    {
        const QString folder = m_home->filePath("world");
        const QString out = m_home->filePath("any name");
        QCOMPARE(run(PROGRAM, {"pack", folder, out}).status, 0);
        QVERIFY(run(PROGRAM, {"pack", folder, folder + "/world.toml"})
                    .errors.contains("left as it is"));
        const QJsonObject census = run(PROGRAM, {"census", "--world", folder, "--json"}).json();
        QVERIFY(QDir(folder).removeRecursively());
        QCOMPARE(run(PROGRAM, {"census", "--world", out, "--json"}).json()["triangles"],
                 census["triangles"]);
        QVERIFY(census.contains("triangles") && run(PROGRAM, {"check", out}).status == 0);

        m_guest->switchTo(Layout::Author);
        m_guest->author().files().open({out});
        QTRY_VERIFY_WITH_TIMEOUT(
            m_guest->author().files().catalogue() && world().pieces.size() == 1, 30s);
        written(out, contentsOf(out).chopped(9));
        QVERIFY(run(PROGRAM, {"check", out}).output.contains("damaged or cut short"));
    }

private:
    void writeWorld(const std::string& more)
    {
        written(m_home->filePath("world/world.toml"),
                QByteArray::fromStdString("id = 'theirs'\n" +
                                          textWith("[prefab.worm]\nmodel = 'models/worm.gltf'" +
                                                       piece("worm", {5, -5}) + more,
                                                   256)));
    }

    static std::unique_ptr<MainWindow> windowOn(const WorldPtr& world)
    {
        return std::make_unique<MainWindow>(world, RuntimeOptions{}, probeGraphics().value(),
                                            Settings(), QSize(640, 480));
    }

    QMessageBox* question() const
    {
        const QList<QMessageBox*> boxes = m_guest->findChildren<QMessageBox*>();
        return boxes.isEmpty() || boxes.last()->isHidden() ? nullptr : boxes.last();
    }

    static qsizetype cached() { return QDir(WorldCache::folder()).entryList(QDir::Files).size(); }
    Session& session() { return m_guest->session(); }
    const World& world() { return *m_guest->game().world(); }

    std::optional<QTemporaryDir> m_home;
    std::unique_ptr<MainWindow> m_guest;
};

const Suite kVisitingSuite = Suite::of<VisitingTest>();

} // namespace sf::test

#include "tst_Visiting.moc"
