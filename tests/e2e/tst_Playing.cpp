#include "app/Files.h"
#include "e2e/Desktop.h"
#include "storage/SaveFile.h"
#include "storage/Settings.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QDir>
#include <QSettings>

namespace sf::test {
namespace {

using namespace std::chrono_literals;

// Parts of the window in the QA layout.
constexpr QRect kScenery{380, 125, 430, 85};
constexpr QRect kAvatar{600, 280, 130, 110};
constexpr QRect kOverlay{340, 60, 120, 90};
constexpr QRect kPanel{1080, 300, 200, 120};

} // namespace

class PlayingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QDir(qEnvironmentVariable("XDG_DATA_HOME")).removeRecursively();
        QDir(qEnvironmentVariable("XDG_CONFIG_HOME")).removeRecursively();
        start();
    }

    void cleanup()
    {
        QVERIFY(m_program.state() == QProcess::NotRunning || (m_program.quit()));
        QCOMPARE(m_program.exitStatus(), QProcess::NormalExit);
        QCOMPARE(m_program.readAllStandardError(), "");
    }

    void walksWhileAKeyIsHeldOnAnyKeyboard_data()
    {
        QTest::addColumn<QString>("keyboard");
        QTest::addColumn<QString>("forward");
        QTest::newRow("AZERTY") << "fr" << "z";
        QTest::newRow("QWERTY") << "us" << "w";
    }

    EXHAUSTIVE void walksWhileAKeyIsHeldOnAnyKeyboard()
    {
        QFETCH(QString, keyboard);
        QFETCH(QString, forward);
        QCOMPARE(run("setxkbmap", {keyboard}).status, 0);
        const QImage before = grab(kScenery);
        QVERIFY(xdotool("keydown " + forward));
        QTRY_VERIFY(shareChanged(before, grab(kScenery)) > 0.4);
        QVERIFY(xdotool("keyup " + forward));
        QTRY_VERIFY(standsStill());
        QVERIFY(showsTheAvatar());
    }

    EXHAUSTIVE void stopsWhenAPanelTakesTheFocus()
    {
        const QImage before = grab(kScenery);
        // Backwards, where a long street lies open.
        QVERIFY(xdotool("keydown s"));
        const auto release = qScopeGuard([] { xdotool("keyup s"); });
        QTRY_VERIFY(shareChanged(before, grab(kScenery)) > 0.4);
        QVERIFY(xdotool("mousemove --window " + m_program.id + " 1080 102 click 1"));
        QTRY_VERIFY(standsStill());

        const QImage stopped = grab(kScenery);
        QVERIFY(xdotool("keyup s mousemove --window " + m_program.id +
                        " 650 200 click 1 sleep 0.2 keydown s"));
        QTRY_VERIFY(shareChanged(stopped, grab(kScenery)) > 0.4);
    }

    EXHAUSTIVE void stillWalksAfterAClickOnTheToolbar()
    {
        QVERIFY(xdotool("mousemove --window " + m_program.id + " 780 15 click 1 sleep 0.5"));
        const QImage before = grab(kScenery);
        QVERIFY(xdotool("keydown s"));
        const auto release = qScopeGuard([] { xdotool("keyup s"); });
        QTRY_VERIFY(shareChanged(before, grab(kScenery)) > 0.4);
    }

    EXHAUSTIVE void aFirstStartAsksOnceAndRemembersTheAnswer()
    {
        QVERIFY(m_program.quit());
        QDir(qEnvironmentVariable("XDG_CONFIG_HOME")).removeRecursively();
        const QStringList arguments{"--size", "700x460", "--quality", "low"};
        const auto stored = [] {
            QStringList messages;
            return SettingsFile().read(messages);
        };
        QVERIFY(m_program.launch(arguments) && m_program.quit());
        QVERIFY(stored().welcomeDue);
        QVERIFY(m_program.launch(arguments));
        // The welcome takes no keys until the island has loaded.
        for (int tries = 0; tries < 20 && stored().welcomeDue; ++tries) {
            QVERIFY(xdotool("key Right Return"));
            std::ignore = QTest::qWaitFor([&] { return !stored().welcomeDue; }, 4s);
        }
        QVERIFY(!stored().welcomeDue);
        QVERIFY(m_program.quit() && m_program.launch(arguments) && m_program.quit());
        QCOMPARE(stored().layout, Layout::Qa);
    }

    void draggingOrbitsAndLeavesThePointerWhereItIs()
    {
        const QImage before = grab(kScenery);
        QVERIFY(xdotool("mousemove --window " + m_program.id + " 500 250"));
        const QPoint from = QCursor::pos();
        QVERIFY(xdotool("mousedown 1 sleep 0.1 mousemove_relative 100 0 sleep 0.1 "
                        "mousemove_relative 100 0 sleep 0.1 mouseup 1"));
        QTRY_VERIFY(shareChanged(before, grab(kScenery)) > 0.4);
        QCOMPARE(QCursor::pos(), from + QPoint(200, 0));
    }

    void shortcutsWorkFromTheViewportAndTheLayoutIsSaved()
    {
        const QImage corner = grab(kOverlay);
        QVERIFY(xdotool("key F3"));
        QTRY_VERIFY(shareChanged(corner, grab(kOverlay)) > 0.7);

        const QImage panel = grab(kPanel);
        QVERIFY(xdotool("key ctrl+1"));
        QTRY_VERIFY(shareChanged(panel, grab(kPanel)) > 0.7);

        QVERIFY(m_program.quit());
        const QSettings saved(qEnvironmentVariable("XDG_CONFIG_HOME") + "/steadyframe/settings.ini",
                              QSettings::IniFormat);
        QCOMPARE(saved.value("window/layout"), "play");
        QCOMPARE(saved.value("quality/preset"), "auto");
    }

    EXHAUSTIVE void positionAvatarJournalAndSettingsSurviveAKill()
    {
        const Vec2 second = island()->places[1].at;
        // Over the menu, the pointer would choose a row of its own.
        QVERIFY(xdotool("mousemove --window " + m_program.id + " 1150 380"));
        QVERIFY(xdotool(
            "key --delay 150 g Escape Tab Tab Tab Return A d a Return Down Down Right "
            "Tab Down Down Down Right Escape sleep 0.3 key --delay 300 alt+g Down Down Return"));
        QTRY_VERIFY(glm::distance(flat(savedGame().feet.value_or(Vec3())), second) < 1);
        QTRY_COMPARE(savedPreferences().volume, Preferences().volume + 10);
        const SavedGame game = savedGame();
        const Preferences preferences = savedPreferences();
        QVERIFY(game.goals.contains("wave"));
        QCOMPARE(preferences.name, "Ada");
        QVERIFY(preferences.look != Look());
        m_program.kill();
        QVERIFY(m_program.waitForFinished());

        start();
        // Whatever is saved from here on has come from the second run.
        QVERIFY(QFile::remove(SaveFile(*island()).path()));
        QVERIFY(xdotool("keydown s sleep 0.4 keyup s key ctrl+q") && m_program.waitForFinished());
        QCOMPARE_LT(glm::distance(flat(savedGame().feet.value()), second), 6);
        QCOMPARE(savedGame().goals, game.goals);
        QVERIFY(savedPreferences() == preferences);
    }

    EXHAUSTIVE void aDamagedSaveIsSetAsideWithAMessage()
    {
        QVERIFY(m_program.quit());
        const QString path = written(SaveFile(*island()).path(), "{\"format\": 1, \"at\": [4");
        start();
        QVERIFY(m_program.quit());
        QVERIFY(m_program.readAllStandardError().contains("set aside as " + path.toUtf8() +
                                                          ".damaged"));
        QCOMPARE(contentsOf(path + ".damaged"), "{\"format\": 1, \"at\": [4");
        QVERIFY(savedGame().feet);
    }

private:
    void start()
    {
        QVERIFY(m_program.launch(
            {"--size", "1300x720", "--layout", "qa", "--quality", "low", "--time", "12:00"}));
        QTRY_VERIFY_WITH_TIMEOUT(showsTheAvatar(), 60s);
        QTRY_VERIFY(standsStill());
    }

    static SavedGame savedGame()
    {
        QStringList messages;
        return SaveFile(*island()).read(messages);
    }

    static Preferences savedPreferences()
    {
        QStringList messages;
        return SettingsFile().read(messages).preferences;
    }

    QImage grab(const QRect& part) const { return m_program.grab(part); }

    /// Clouds, leaves and villagers never quite do.
    bool standsStill() const
    {
        const QImage before = grab(kScenery);
        QTest::qWait(400ms);
        return shareChanged(before, grab(kScenery)) < 0.06;
    }

    bool showsTheAvatar() const { return redIn(grab(kAvatar)).size() > 200; }

    WindowManager m_manager;
    RealWindow m_program;
};

const Suite kPlayingSuite = Suite::of<PlayingTest>();

} // namespace sf::test

#include "tst_Playing.moc"
