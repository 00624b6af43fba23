#include "app/Files.h"
#include "e2e/Program.h"
#include "storage/SaveFile.h"
#include "storage/Settings.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QDir>
#include <QGuiApplication>
#include <QImage>
#include <QPixmap>
#include <QScreen>
#include <QSettings>

namespace sf::test {
namespace {

using namespace std::chrono_literals;

// Parts of the window in the QA layout.
constexpr QRect kScenery{380, 150, 520, 90};
constexpr QRect kAvatar{600, 280, 130, 110};
constexpr QRect kOverlay{340, 60, 120, 90};
constexpr QRect kGovernor{1080, 340, 200, 120};

bool xdotool(const QString& commands)
{
    return run("xdotool", commands.split(' ')).status == 0;
}

double shareChanged(const QImage& a, const QImage& b)
{
    int changed = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x)
            changed += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 12;
    }
    return static_cast<double>(changed) / (a.width() * a.height());
}

} // namespace

class PlayingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_manager.start("openbox", {"--startup", "echo ready"});
        QVERIFY(m_manager.waitForReadyRead());
    }

    void cleanupTestCase()
    {
        m_manager.terminate();
        m_manager.waitForFinished();
    }

    void init()
    {
        QDir(qEnvironmentVariable("XDG_DATA_HOME")).removeRecursively();
        QDir(qEnvironmentVariable("XDG_CONFIG_HOME")).removeRecursively();
        start();
    }

    void cleanup()
    {
        QVERIFY(m_program.state() == QProcess::NotRunning ||
                (xdotool("key ctrl+q") && m_program.waitForFinished()));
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

    void walksWhileAKeyIsHeldOnAnyKeyboard()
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

    void stopsWhenAPanelTakesTheFocus()
    {
        const QImage before = grab(kScenery);
        // Backwards, where a long street lies open.
        QVERIFY(xdotool("keydown s"));
        const auto release = qScopeGuard([] { xdotool("keyup s"); });
        QTRY_VERIFY(shareChanged(before, grab(kScenery)) > 0.4);
        QVERIFY(xdotool("mousemove --window " + m_window + " 1150 440 click 1"));
        QTRY_VERIFY(standsStill());

        const QImage stopped = grab(kScenery);
        QVERIFY(xdotool("keyup s mousemove --window " + m_window +
                        " 650 200 click 1 sleep 0.2 keydown s"));
        QTRY_VERIFY(shareChanged(stopped, grab(kScenery)) > 0.4);
    }

    void stillWalksAfterAClickOnTheToolbar()
    {
        QVERIFY(xdotool("mousemove --window " + m_window + " 600 15 click 1 sleep 0.5"));
        const QImage before = grab(kScenery);
        QVERIFY(xdotool("keydown s"));
        const auto release = qScopeGuard([] { xdotool("keyup s"); });
        QTRY_VERIFY(shareChanged(before, grab(kScenery)) > 0.4);
    }

    void draggingOrbitsAndLeavesThePointerWhereItIs()
    {
        const QImage before = grab(kScenery);
        QVERIFY(xdotool("mousemove --window " + m_window + " 500 250"));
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

        const QImage panel = grab(kGovernor);
        QVERIFY(xdotool("key ctrl+1"));
        QTRY_VERIFY(shareChanged(panel, grab(kGovernor)) > 0.7);

        QVERIFY(xdotool("key ctrl+q") && m_program.waitForFinished());
        const QSettings saved(qEnvironmentVariable("XDG_CONFIG_HOME") + "/steadyframe/settings.ini",
                              QSettings::IniFormat);
        QCOMPARE(saved.value("window/layout"), "play");
        QCOMPARE(saved.value("quality/preset"), "auto");
    }

    void positionAvatarJournalAndSettingsSurviveAKill()
    {
        const Vec2 second = island()->places[1].at;
        QVERIFY(xdotool("key --delay 150 q Escape Tab Tab Tab Return A d a Return Down Down Right "
                        "Tab Down Down Down Right m Down Return"));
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

    void aDamagedSaveIsSetAsideWithAMessage()
    {
        QVERIFY(xdotool("key ctrl+q") && m_program.waitForFinished());
        const QString path = written(SaveFile(*island()).path(), "{\"format\": 1, \"at\": [4");
        start();
        QVERIFY(xdotool("key ctrl+q") && m_program.waitForFinished());
        QVERIFY(m_program.readAllStandardError().contains("set aside as " + path.toUtf8() +
                                                          ".damaged"));
        QCOMPARE(contentsOf(path + ".damaged"), "{\"format\": 1, \"at\": [4");
        QVERIFY(savedGame().feet);
    }

private:
    void start()
    {
        m_program.start(PROGRAM, {"--size", "1300x720", "--layout", "qa", "--quality", "low",
                                  "--time", "12:00"});
        const Finished found =
            run("xdotool", {"search", "--sync", "--onlyvisible", "--pid",
                            QString::number(m_program.processId()), "--name", "Island"});
        m_window = found.output.split('\n').first();
        QVERIFY(xdotool("windowactivate --sync " + m_window));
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

    QImage grab(const QRect& part) const
    {
        return QGuiApplication::primaryScreen()
            ->grabWindow(m_window.toULongLong(), part.x(), part.y(), part.width(), part.height())
            .toImage();
    }

    bool standsStill() const
    {
        const QImage before = grab(kScenery);
        QTest::qWait(400ms);
        return shareChanged(before, grab(kScenery)) < 0.02;
    }

    /// The avatar wears a red coat.
    bool showsTheAvatar() const
    {
        const QImage image = grab(kAvatar);
        int red = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                red += qRed(image.pixel(x, y)) > 120 &&
                       qRed(image.pixel(x, y)) > 2 * qGreen(image.pixel(x, y));
        }
        return red > 200;
    }

    QProcess m_manager;
    QProcess m_program;
    QString m_window;
};

const Suite kPlayingSuite = Suite::of<PlayingTest>();

} // namespace sf::test

#include "tst_Playing.moc"
