#include "app/Caller.h"
#include "app/Files.h"
#include "app/Stores.h"
#include "e2e/Program.h"
#include "net/TokenProof.h"
#include "server/Server.h"
#include "server/Tls.h"
#include "support/Chess.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "text/PlainText.h"

#include <QSignalSpy>
#include <QTemporaryDir>

namespace sf::test {
namespace {

using namespace std::chrono_literals;

/// A masked frame of under 126 bytes. Its mask is all zeros.
QByteArray frameOf(char head, const QByteArray& payload)
{
    return QByteArray(1, head) + static_cast<char>(0x80 | payload.size()) + QByteArray(4, 0) +
           payload;
}

} // namespace

class ServerTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_folder.emplace();
        m_log.clear();
        start({});
        m_bystander.emplace(url(), message::Join{});
    }

    void cleanup()
    {
        QVERIFY(!m_bystander || m_bystander->served());
        m_bystander.reset();
        m_server.reset();
    }

    void anotherVersionOrWorldIsToldSo()
    {
        Caller newer(url());
        newer.send({2, 0, 0});
        QVERIFY(newer.endsWith(DisconnectReason::OtherVersion));
        QVERIFY(newer.closeReason().contains("protocol version 1"));
        Caller stranger(url(), message::Join{.world = 5});
        QVERIFY(stranger.endsWith(DisconnectReason::OtherWorld));
        QVERIFY(stranger.closeReason().contains("different world"));
        QVERIFY(logged("refused 127.0.0.1: the room plays a different world"));
    }

    void asksForThePasswordAndLimitsGuesses()
    {
        start({.door = {"sésame"}});
        QVERIFY(Caller(url(), message::Join{.password = "sésame"}).served());
        for (int guess = 0; guess < 10; ++guess)
            QVERIFY(Caller(url(), message::Join{.password = std::string(guess, 'x')})
                        .endsWith(DisconnectReason::WrongPassword));
        QVERIFY(Caller(url(), message::Join{}).endsWith(DisconnectReason::TooManyGuesses));
    }

    void refusesBrowserOriginsUnlessAllowed()
    {
        QVERIFY(Caller(url(), "https://example.org").ended());
        QVERIFY(logged("a page from https://example.org"));
        start({.origins = {"https://example.org"}});
        QVERIFY(Caller(url(), "https://example.org").isValid());
        QVERIFY(Caller(url(), "https://example.org.example.net").ended());
    }

    void dropsOversizedMalformedAndTextMessages()
    {
        Caller large(url(), message::Join{});
        large.send(Message(kLargestMessageToRoom + 1));
        QTRY_VERIFY(large.ended());
        QTRY_VERIFY2(logged("larger than 2048 bytes"), qPrintable(m_log.join('\n')));

        Caller lost(url(), message::Join{});
        lost.send(messageOf(message::Move{1, 0, {Vec3(std::nanf(""))}}));
        QVERIFY(lost.endsWith(DisconnectReason::Malformed));

        Caller talker(url(), message::Join{});
        talker.sendTextMessage("{}");
        QVERIFY(talker.endsWith(DisconnectReason::Malformed));
        QCOMPARE(m_server->room().playerCount(), 1);
    }

    void dropsFloodsOfMessagesAndOfPings()
    {
        Caller messages(url(), message::Join{});
        for (int count = 0; count < 300; ++count)
            messages.send(messageOf(message::Ping{}));
        QTRY_VERIFY(messages.ended());

        QTcpSocket pings;
        joinBare(pings);
        pings.write(frameOf('\x89', QByteArray(100, 'x')).repeated(2000));
        QTRY_COMPARE(m_log.filter("too much was sent too fast").size(), 2);
        QCOMPARE(m_server->room().playerCount(), 1);
    }

    EXHAUSTIVE void dropsSilentHandshakesAndLetsOthersPast()
    {
        std::deque<QTcpSocket> silent(Listener::kMostWaiting + 20);
        for (QTcpSocket& socket : silent)
            socket.connectToHost(url().host(), url().port());
        const auto closed = [&] {
            return std::ranges::count(silent, QAbstractSocket::UnconnectedState,
                                      &QTcpSocket::state);
        };
        QTRY_COMPARE(closed(), 20);
        QVERIFY(Caller(url(), message::Join{}).served());
        Caller upgradedOnly(url());
        QVERIFY(upgradedOnly.endsWith(DisconnectReason::Silent));
        QTRY_COMPARE(closed(), std::ssize(silent));
    }

    EXHAUSTIVE void dropsAClientThatStopsReading()
    {
        start({.rules = {.sections = Rate::unlimited(), .chat = Rate::unlimited()}});
        std::deque<Caller> talkers;
        for (int count = 0; count < 8; ++count)
            talkers.emplace_back(url(), message::Join{});
        QTcpSocket deaf;
        deaf.setReadBufferSize(1024);
        joinBare(deaf);
        deaf.setSocketOption(QAbstractSocket::ReceiveBufferSizeSocketOption, 4096);
        const std::string line = QString("😀").repeated(190).toStdString();
        for (int tick = 0; tick < 140 && !logged("stopped reading"); ++tick) {
            for (Caller& talker : talkers)
                talker.send(messageOf(message::Say{false, line}));
            QTest::qWait(100ms);
        }
        QVERIFY(logged("stopped reading"));
        QCOMPARE(m_server->room().playerCount(), talkers.size());
    }

    void aTokenBringsBackOnePlayerAndIsStoredHashed()
    {
        const message::Identity ada{"Ada'); DROP TABLE--", {{1, 2, 3, 4, 4, 3}}};
        Caller first(url(), message::Join{.identity = ada, .at = message::Travel{{40, 50}, 1, 0}});
        const std::string token = first.last<message::Welcome>()->token;
        Caller second(url(), message::Join{.token = token});
        QVERIFY(first.endsWith(DisconnectReason::Replaced));
        QCOMPARE(m_server->room().playerCount(), 2);

        start({});
        QVERIFY(second.endsWith(DisconnectReason::ShuttingDown));
        const Caller third(url(), message::Join{.token = token});
        QVERIFY(third.last<message::Who>()->identity == ada);
        QVERIFY(third.last<message::Placed>()->feet == Vec3(40, 0, 50));
        QVERIFY(Caller(url(), message::Join{.token = "made up"})
                    .last<message::Welcome>()
                    ->token.size() == 64);
        m_server.reset();
        const QByteArray stored = contentsOf(m_folder->filePath("room.sqlite"));
        QVERIFY(stored.contains("DROP TABLE--") && !stored.contains(token));
    }

    void anOlderLedgerKeepsItsAccountsAndGainsHeroes()
    {
        const QString folder = m_folder->filePath("older");
        const auto open = [&] { return std::make_unique<OpenStore>(folder, *island()); };
        const std::string join = "token";
        QVERIFY(QDir().mkpath(folder));
        {
            Database older(roomDatabaseIn(folder).toStdString(), Database::Access::Create);
            older.run("CREATE TABLE accounts (id INTEGER PRIMARY KEY, token_hash BLOB,"
                      " name TEXT DEFAULT 'Ada', look TEXT); PRAGMA user_version = 1");
            older.prepare("INSERT INTO accounts (token_hash) VALUES (?)")
                .with(Statement::Blob{hashOf("token")})
                .run();
        }
        const Hero hero{5000, 0x8000'0005, kSabre, 7, 1};
        {
            const auto accounts = open();
            Account account = accounts->admit(join).account;
            QVERIFY(account.identity.name == "Ada" && account.hero == Hero());
            account.hero = hero;
            accounts->store(account);
        }
        QVERIFY(open()->admit(join).account.hero == hero);
        QVERIFY(open()->admit({}).account.hero == Hero());
    }

    void heroesDropsAndGamesFollowAWorldsId()
    {
        World world;
        world.name = "Hamlet";
        const auto open = [&] {
            return std::make_unique<OpenStore>(m_folder->filePath("ids"), world);
        };
        const Account account{
            1, {"Ada"}, message::Travel{{4, 5}}, Hero{90}, {Drop{kMaul, Vec3(2)}}};
        const ChessGame game{{moveNamed("e2e4")}, chess::Side::Black, chess::Strength::Sharp};
        std::string token;
        {
            const auto accounts = open();
            token = accounts->admit().token;
            accounts->store(account);
            accounts->store({0, 1}, game);
        }
        const auto remembered = [&] {
            const auto accounts = open();
            const Account found = accounts->admit(token).account;
            return found.place && found.hero == account.hero && found.drops == account.drops &&
                   accounts->gameOf({0, 1}) == game;
        };
        QVERIFY(remembered());
        world.id = "given-later";
        QVERIFY(remembered());
        world.name = "Renamed";
        world.seed = 3;
        QVERIFY(remembered());
        world.id = "another";
        QVERIFY(!remembered());
    }

    void aCopyOfTheOneFileIsCurrentWithinSeconds()
    {
        const auto accountsInACopy = [&] {
            const QTemporaryDir folder;
            // Closing the file in this process would drop SQLite's locks on it.
            run("cp", {roomDatabaseIn(m_folder->path()), folder.path()});
            return attempt([&] {
                       return Database(roomDatabaseIn(folder.path()).toStdString(),
                                       Database::Access::Existing)
                           .ask("SELECT count(*) FROM accounts");
                   })
                .value_or(0);
        };
        for (int count = 1; count < 12; ++count)
            QVERIFY(Caller(url(), message::Join{}).last<message::Welcome>());
        QTRY_COMPARE_WITH_TIMEOUT(accountsInACopy(), 12, 4s);
    }

    void aFolderThatWasCopiedWithItsLockOpens()
    {
        const QTemporaryDir moved;
        QCOMPARE(run("cp", {"-r", m_folder->filePath("."), moved.path()}).status, 0);
        QVERIFY(QFile::exists(moved.filePath("room.sqlite.lock")));
        QVERIFY(SqliteFile::open(moved.path()));
        QVERIFY(run(SERVER_PROGRAM, {"--port", "0", "--data", m_folder->path()})
                    .errors.contains("another room is using it"));
    }

    void aBackupIsTheSameRoomWhetherOrNotItsServerRuns()
    {
        const std::string token = m_bystander->last<message::Welcome>()->token;
        const QTemporaryDir out;
        const auto backUp = [&](const QString& name) {
            return run(SERVER_PROGRAM, {"backup", out.filePath(name), "--data", m_folder->path()});
        };
        QCOMPARE(backUp("running").status, 0);
        QVERIFY(backUp("running").errors.contains("there is a room there already"));
        m_bystander.reset();
        m_server.reset();
        QCOMPARE(backUp("stopped/room.sqlite").status, 0);

        const QByteArray identity = OpenStore(m_folder->path(), *m_world).key().identity();
        for (const char* name : {"running", "stopped"}) {
            QCOMPARE(QDir(out.filePath(name)).entryList(QDir::Files), QStringList{"room.sqlite"});
            QVERIFY(
                !QFile::permissions(roomDatabaseIn(out.filePath(name))).testFlag(QFile::ReadOther));
            OpenStore accounts(out.filePath(name), *m_world);
            QCOMPARE(accounts.key().identity(), identity);
            QCOMPARE(accounts.admit(token).token, token);
        }
        const Finished none =
            run(SERVER_PROGRAM, {"--data", out.filePath("none"), "backup", out.filePath("x")});
        QVERIFY(none.status == 2 && none.errors.contains("there is no room to back up"));
    }

    void dropsATunnelThatIsBrokenAndARecallOutsideOne()
    {
        Caller garbled(url());
        garbled.send({0x16, 3, 1, 0, 4, 9, 0, 0, 0});
        QVERIFY(garbled.endsWith(DisconnectReason::Malformed));
        Caller plain(url());
        plain.send(messageOf(message::Recall{}));
        QVERIFY(plain.endsWith(DisconnectReason::Malformed));
    }

    void leavesAloneDataThatItCannotUse()
    {
        const auto errorOf = [&] {
            return Server::start(m_world, {.port = 0, .dataFolder = m_folder->path()}).error_or("");
        };
        QVERIFY(errorOf().contains("another room is using it"));
        m_bystander.reset();
        m_server.reset();
        const QString path = m_folder->filePath("room.sqlite");
        // SQLite keeps the user's version in bytes 60 to 63.
        const QByteArray newer = contentsOf(path).replace(63, 1, "\5");
        written(path, newer);
        QVERIFY(errorOf().contains("a newer Steadyframe"));
        QCOMPARE(contentsOf(path), newer);
        written(path, QByteArray(5000, 'x'));
        QVERIFY(errorOf().contains("not a database"));
        QCOMPARE(contentsOf(path), QByteArray(5000, 'x'));
    }

    void servesTlsToThoseWhoTrustItsCertificate()
    {
        const QString certificate = m_folder->filePath("cert.pem");
        const QString key = m_folder->filePath("key.pem");
        QCOMPARE(
            run("openssl", {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                            "-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1",
                            "-keyout", key, "-out", certificate})
                .status,
            0);
        QVERIFY(readTls(certificate, certificate).error().contains("holds no key"));
        start({.tls = readTls(certificate, key).value()});
        QCOMPARE(url().scheme(), "wss");
        SocketLink trusting({url(), {}, readCertificates(certificate).value()});
        RoomClient client(trusting, m_world, {});
        QTRY_VERIFY((client.receive({}, {}, [](const auto&) {}), client.joined()));

        const SocketLink wary({url()});
        QSignalSpy ended(&wary, &SocketLink::ended);
        QVERIFY(ended.wait(20s));
        QVERIFY2(ended[0][0].toString().contains("certificate"),
                 qPrintable(ended[0][0].toString()));
    }

    void namesAndChatBecomePlainLines_data()
    {
        QTest::addColumn<QByteArray>("sent");
        QTest::addColumn<QString>("heard");
        const auto row = [](const char* name, const QString& sent, const QString& heard) {
            QTest::newRow(name) << sent.toUtf8() << heard;
        };
        row("markup", "<b>%1</b> &amp;", "<b>%1</b> &amp;");
        row("scripts", "مرحبا 世界 नमस्ते 👩‍🚀",
            "مرحبا 世界 नमस्ते 👩‍🚀");
        row("controls", " a\r\nb\x1b[2J\t", "a b[2J");
        row("overrides", QString("a") + QChar(0x202E) + "b", "ab");
        row("tower", "e" + QString(30, QChar(0x301)), "e" + QString(4, QChar(0x301)));
        const QString marks(4, QChar(0x301));
        row("two towers", "e" + marks + QChar(0x200B) + marks, "e" + marks);
        row("long", QString("😀").repeated(300), QString("😀").repeated(200));
        QTest::newRow("not UTF-8") << QByteArray("a\xff") << QString("a\uFFFD");
    }

    void namesAndChatBecomePlainLines()
    {
        QFETCH(QByteArray, sent);
        QFETCH(QString, heard);
        Caller talker(url(), message::Join{.identity = message::Identity{sent.toStdString()}});
        talker.send(messageOf(message::Say{false, sent.toStdString()}));
        QTRY_VERIFY(m_bystander->last<message::Said>());
        QCOMPARE(QString::fromStdString(m_bystander->last<message::Said>()->line.text), heard);
        QCOMPARE(m_bystander->last<message::Said>()->name,
                 plainLine(heard, kLongestName).toStdString());
    }

    void readsAddressesAsPeopleTypeThem()
    {
        for (const char* typed : {"ws://host:7450", " WS://Host:7450/ ", "host", "host:7450"})
            QCOMPARE(parseRoomUrl(typed).value().toString(), "ws://host:7450");
        QCOMPARE(parseRoomUrl("wss://[::1]:9").value().toString(), "wss://[::1]:9");
        for (const char* typed : {"", "http://host", "ws://", "host:70000", "two words", "a@host"})
            QVERIFY2(!parseRoomUrl(typed), typed);
    }

private:
    void start(ServerOptions options)
    {
        m_bystander.reset();
        m_server.reset();
        options.port = 0;
        options.dataFolder = m_folder->path();
        options.log = [this](const QString& line) { m_log << line; };
        m_server = Server::start(m_world, options).value();
    }

    /// Joins over a socket that nothing reads from or answers on.
    void joinBare(QTcpSocket& socket)
    {
        const std::size_t before = m_server->room().playerCount();
        socket.connectToHost(url().host(), url().port());
        socket.write(
            "GET / HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n");
        QTRY_VERIFY(socket.bytesAvailable() > 0);
        socket.write(frameOf('\x82', arrayOf(messageOf(message::Join{}))));
        QTRY_COMPARE(m_server->room().playerCount(), before + 1);
    }

    QUrl url() const { return m_server->url(); }
    bool logged(const QString& text) const { return !m_log.filter(text).isEmpty(); }

    WorldPtr m_world = worldWith("");
    std::optional<QTemporaryDir> m_folder;
    QStringList m_log;
    std::unique_ptr<Server> m_server;
    std::optional<Caller> m_bystander;
};

const Suite kServerSuite = Suite::of<ServerTest>();

} // namespace sf::test

#include "tst_Server.moc"
