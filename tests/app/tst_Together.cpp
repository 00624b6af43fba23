#include "app/Caller.h"
#include "app/Files.h"
#include "app/Frames.h"
#include "files/Folders.h"
#include "session/Autosave.h"
#include "shell/MainWindow.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "widgets/Table.h"

#include <QAbstractItemModelTester>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>
#include <QToolButton>

namespace sf::test {
namespace {

using namespace std::chrono_literals;
using State = Session::State;

message::Join joining(const std::string& name, Vec2 at)
{
    return {.identity = message::Identity{name}, .at = message::Travel{at}};
}

} // namespace

class TogetherTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QTest::failOnWarning();
        QDir(dataPath({})).removeRecursively();
        m_window = std::make_unique<MainWindow>(island(), RuntimeOptions{}, probeGraphics().value(),
                                                Settings(), QSize(1366, 700));
        m_window->show();
        QVERIFY(settle(game()));
    }

    void cleanup() { m_window.reset(); }

    EXHAUSTIVE void aHundredMovementPacketsCauseNoModelSignal()
    {
        host();
        Caller walker(url(), joining("Walker", {-5, 9}));
        const QAbstractItemModel* players = m_window->findChild<Table*>("Players")->model();
        new QAbstractItemModelTester(const_cast<QAbstractItemModel*>(players), m_window.get());
        QTRY_COMPARE(players->index(0, 0).data(), "Walker");
        QTRY_COMPARE(players->index(0, 1).data(), "near");
        menu().open(Menu::Page::Players);
        std::deque<QSignalSpy> spies;
        spies.emplace_back(&menu(), &Menu::changed);
        for (int index = 0; index < players->metaObject()->methodCount(); ++index) {
            if (const QMetaMethod method = players->metaObject()->method(index);
                method.methodType() == QMetaMethod::Signal &&
                !(method.attributes() & QMetaMethod::Cloned))
                spies.emplace_back(players, method);
        }
        const message::Placed placed = walker.last<message::Placed>().value();
        for (int count = 1; count <= 100; ++count) {
            walker.send(messageOf(message::Move{placed.epoch,
                                                static_cast<message::ClientTick>(6 * count),
                                                {placed.feet + Vec3(0.1F * count, 0, 0)}}));
            QTest::qWait(100ms);
        }
        QTRY_VERIFY(runtime().remotePlayers().inSight().front().avatar.feet.x > 4.95F);
        QCOMPARE_GT(spies.size(), 10);
        for (const QSignalSpy& spy : spies)
            QCOMPARE(spy.size(), 0);
    }

    void chatIsTypedShownInBubblesAndMuted()
    {
        // Away from the square, where named people have labels too.
        host();
        game().commands().travelTo({.at = {0, 110}});
        QVERIFY(settle(game()));
        Caller friendly(url(), joining("<b>Bo</b>", {1, 105}));
        QTRY_COMPARE(game().viewport().labels().labels().size(), 1);
        game().viewport().requestActivate();
        type(Qt::Key_T, 28);
        QVERIFY(hud().typing);
        QTRY_VERIFY(game().viewport().activeFocusItem());
        const Vec3 stood = runtime().player().pose().avatar.feet;
        type(Qt::Key_W, 25, "w");
        type(Qt::Key_Tab, 23);
        type(Qt::Key_Return, 36);
        QTRY_VERIFY(friendly.last<message::Said>());
        QVERIFY(friendly.last<message::Said>()->line.nearby && !hud().typing);
        QCOMPARE(friendly.last<message::Said>()->line.text, "w");
        QVERIFY(runtime().player().pose().avatar.feet == stood);

        friendly.send(messageOf(message::Say{false, "<i>hi</i>"}));
        QTRY_COMPARE(hud().chatLines.value(), (QStringList{"w", "<i>hi</i>"}));
        QCOMPARE(hud().chatSpeakers.value(), (QStringList{"Player, nearby", "<b>Bo</b>"}));
        QTRY_COMPARE(game().viewport().labels().labels().size(), 3);
        menu().open(Menu::Page::Players);
        menu().select(3);
        menu().adjust(1);
        QTRY_COMPARE(hud().chatLines.value(), QStringList{"w"});
    }

    void thePlayerListWhispersAndKeepsOrder()
    {
        host();
        Caller bo(url(), joining("Bo", {2, 12}));
        const Caller other(url(), joining("Cy", {4, 12}));
        QTRY_COMPARE(hud().room.value(), "3 players");
        const auto choose = [&](const QStringList& labels) {
            menu().open(Menu::Page::Players);
            for (const QString& label : labels) {
                menu().select(std::ranges::find(menu().rows(), label, &MenuRow::label) -
                              menu().rows().begin());
                menu().choose();
            }
        };
        choose({"Bo", "Whisper"});
        QTRY_VERIFY(hud().typing && hud().audience.value() == "To Bo");
        emit hud().typed("Psst");
        QTRY_VERIFY(bo.last<message::Said>());
        bo.send(messageOf(message::Whisper{bo.last<message::Said>()->account, "Yes?"}));
        QTRY_COMPARE(hud().chatSpeakers.value(), (QStringList{"To Bo", "Bo whispers"}));
        QVERIFY(!other.last<message::Said>());

        choose({"Bo", "Ban for good…"});
        QCOMPARE(menu().rows().front().label, "Do not ban Bo");
        menu().choose();
        menu().close();
        choose({"Bo", "Ban for good…", "Ban Bo for good"});
        QVERIFY(bo.endsWith(DisconnectReason::Banned));
        choose({"Accounts…"});
        auto* table = m_window->findChild<Table*>("Accounts");
        QTRY_COMPARE(table->model()->rowCount(), 3);
        QCOMPARE(table->model()->index(2, 2).data(), "Player, banned");
        table->selectRow(2);
        for (QPushButton* button : table->parent()->findChildren<QPushButton*>()) {
            if (button->text() == "Un&ban")
                button->click();
        }
        QTRY_COMPARE(table->model()->index(2, 2).data(), "Player");
        // The choice stays with Bo when the order of the list changes.
        const Caller back(url(), message::Join{.token = bo.token()});
        QTRY_COMPARE(table->model()->index(0, 1).data(), "Bo");
        QCOMPARE(table->selectionModel()->selectedRows().value(0).row(), 0);
    }

    void travelsToAPlayerAndSaysHello()
    {
        host();
        const Caller far(url(), joining("Far", island()->places[1].at));
        QTRY_COMPARE(hud().room.value(), "2 players");
        menu().open(Menu::Page::Players);
        QVERIFY(!runtime().frozen());
        menu().select(3);
        menu().choose();
        QCOMPARE(menu().rows().first().label, "Travel to Far");
        menu().choose();
        QTRY_COMPARE(hud().prompt.value(), "Say hello to Far");
        QVERIFY(settle(game()));
        type(Qt::Key_F, 41);
        QTRY_VERIFY(far.last<message::Said>());
        QCOMPARE(far.last<message::Said>()->line.text, "Hello, Far!");
        QTRY_COMPARE(hud().prompt.value(), "");
    }

    void aGuestsProgressIsApartAndAHostsIsTheirOwn()
    {
        Autosave autosave(
            SettingsFile(dataPath("settings.ini")), [] { return Settings(); }, SaveFile(*island()),
            runtime());
        connect(&session(), &Session::leaving, &autosave, &Autosave::leaveGame);
        connect(&session(), &Session::entered, &autosave, &Autosave::resume);
        const auto isAt = [&](std::size_t place) {
            return glm::distance(flat(runtime().player().pose().avatar.feet),
                                 island()->places[place].at) < 1;
        };
        const auto reached = [&](std::size_t goal) {
            return runtime().journal().entries()[goal].best.has_value();
        };
        commands().travelTo(island()->places[1]);
        runtime().simulation().journal.restore(1, 5s);
        QTRY_VERIFY(isAt(1));

        const auto room = HostedRoom::start(island(), {.port = 0, .dataFolder = dataPath("other")});
        const auto join = [&] {
            session().join({(*room)->sharedUrl()});
            QTRY_VERIFY(session().state() == State::Joined);
        };
        join();
        QVERIFY(isAt(0) && !reached(1));
        commands().travelTo(island()->places[2]);
        runtime().simulation().journal.restore(2, 5s);
        QTRY_VERIFY(isAt(2));

        session().leave();
        QTRY_VERIFY(isAt(1));
        QVERIFY(reached(1) && !reached(2));
        join();
        QVERIFY(isAt(2) && reached(2) && !reached(1));

        session().leave();
        QTRY_VERIFY(isAt(1));
        commands().restoreHero({900});
        host();
        QVERIFY(isAt(1) && reached(1) && runtime().combat().hero().experience == 900);
        const Cache cache = island()->wilds.front().caches.front();
        commands().travelTo({.at = flat(cache.at)});
        QTRY_VERIFY(runtime().combat().hero().owns(cache.weapon));
        QStringList messages;
        // Even if the window were killed now.
        QTRY_VERIFY(SaveFile(*island()).read(messages).hero.value_or(Hero()).owns(cache.weapon));
        session().leave();
        QTRY_VERIFY(runtime().placed() && runtime().combat().hero().owns(cache.weapon));
        QVERIFY(reached(1) && glm::distance(runtime().player().pose().avatar.feet, cache.at) < 2);
    }

    EXHAUSTIVE void aHiddenWindowStaysConnected()
    {
        const auto room = HostedRoom::start(
            island(),
            {.port = 0, .dataFolder = dataPath("other"), .rules = {.longestSilence = 2s}});
        session().join({(*room)->sharedUrl()});
        QTRY_VERIFY(session().state() == State::Joined);
        const QSignalSpy changes(&session(), &Session::changed);
        m_window->hide();
        const std::size_t frames = runtime().history().pushed();
        QTest::qWait(4s);
        QCOMPARE_LE(runtime().history().pushed(), frames + 1);
        QVERIFY(changes.isEmpty() && runtime().client().joined());
    }

    void theDialogJoinsAndARefusalLeadsBackToSolo()
    {
        const auto room = HostedRoom::start(
            island(), {.port = 0, .dataFolder = dataPath("other"), .door = {"secret"}});
        const auto answer = [&](const QString& address, const QString& password) {
            menu().open(Menu::Page::Players);
            menu().select(1);
            menu().choose();
            QDialog* dialog = m_window->findChildren<QDialog*>().last();
            dialog->findChildren<QLineEdit*>()[0]->setText(address);
            dialog->findChildren<QLineEdit*>()[1]->setText(password);
            QTest::keyClick(dialog, Qt::Key_Return);
            return dialog;
        };
        QDialog* mistaken = answer("http://<b>", "");
        QVERIFY(mistaken->isVisible() && session().state() == State::Solo);
        QVERIFY(mistaken->findChildren<QLabel*>().last()->text().contains("is not an address"));
        mistaken->reject();

        QSignalSpy troubles(&session(), &Session::refused);
        answer((*room)->sharedUrl().toString(), "wrong");
        QVERIFY(troubles.wait());
        QVERIFY(troubles[0][0].toString().contains("the password is missing or wrong"));
        QVERIFY(session().state() == State::Solo && settle(game()));
        auto* refusal = m_window->findChild<QMessageBox*>();
        QVERIFY(refusal->isVisible() && refusal->text() == troubles[0][0]);
        const QList<QAbstractButton*> buttons = refusal->buttons();
        QAbstractButton* again =
            *std::ranges::find(buttons, "&Join again…", &QAbstractButton::text);
        QTRY_VERIFY(again->isEnabled());
        again->click();
        const auto asking = [&] { return m_window->findChildren<QDialog*>().last(); };
        QTRY_VERIFY(asking()->windowTitle() == "Join a room" && asking()->isVisible());
        QCOMPARE(asking()->findChild<QLineEdit*>()->text(), (*room)->sharedUrl().toString());
        asking()->reject();
        answer((*room)->sharedUrl().authority(), "secret");
        QTRY_VERIFY(session().state() == State::Joined);
        QVERIFY(!runtime().client().welcome()->setsClock);
    }

    void thePanelAddsBotsAndDelay()
    {
        QVERIFY(!m_window->findChild<QToolButton*>("Add")->isEnabled());
        host();
        m_window->findChild<QSpinBox*>("Bots")->setValue(7);
        m_window->findChild<QToolButton*>("Add")->click();
        QTRY_COMPARE_WITH_TIMEOUT(runtime().remotePlayers().inSight().size(), 7, 20s);
        m_window->findChild<QSpinBox*>("Delay")->setValue(400);
        QTRY_VERIFY(runtime().client().traffic().roundTripMs > 395);
        const QAbstractItemModel* traffic = m_window->findChild<Table*>("Traffic")->model();
        QTRY_VERIFY(traffic->index(2, 1).data().toString().section(' ', 0, 0).toDouble() > 395);
        m_window->findChild<QToolButton*>("Remove all")->click();
        QTRY_COMPARE(runtime().remotePlayers().members().size(), 1);
    }

    void twoWindowsAreTwoPlayersAndADamagedTokenIsSetAside()
    {
        QStringList messages;
        const RoomContact room{"ws://room:1", "abc", {"one"}};
        std::optional<Membership> first(std::in_place, room, messages);
        first->keep("one", room, messages);
        QCOMPARE(Membership(room, messages).tokenFor(room), "");
        QCOMPARE(first.emplace(room, messages).tokenFor(room), "one");
        QCOMPARE(messages, QStringList());

        const QString path =
            QFileInfo(first->saveFile(*island()).path()).dir().filePath("token.json");
        QVERIFY(!QFile::permissions(path).testFlag(QFile::ReadOther));
        written(path, "{\"tok");
        QCOMPARE(first.emplace(room, messages).tokenFor(room), "");
        QCOMPARE(contentsOf(path + ".damaged"), "{\"tok");
        QCOMPARE(messages.size(), 1);
    }

private:
    void host()
    {
        QVERIFY(session().host({.port = 0}));
        QTRY_VERIFY(session().state() == State::Joined);
        QVERIFY(settle(game()));
    }

    void type(Qt::Key key, quint32 code, const QString& text = {})
    {
        for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
            QKeyEvent event(type, key, {}, code, 0, 0, text);
            QCoreApplication::sendEvent(&game().viewport(), &event);
        }
    }

    FrameLoop& game() { return m_window->game(); }
    Runtime& runtime() { return insideOf(game()); }
    Commands commands() { return runtime(); }
    Session& session() { return m_window->session(); }
    Menu& menu() { return game().viewport().menu(); }
    Hud& hud() { return game().viewport().hud(); }
    QUrl url() { return {session().address()}; }

    std::unique_ptr<MainWindow> m_window;
};

const Suite kTogetherSuite = Suite::of<TogetherTest>();

} // namespace sf::test

#include "tst_Together.moc"
