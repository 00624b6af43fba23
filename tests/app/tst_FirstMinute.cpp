#include "app/Frames.h"
#include "app/Hands.h"
#include "physics/NavGrid.h"
#include "shell/MainWindow.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QToolBar>

namespace sf::test {

/// From the welcome to the end of the first quest.
class FirstMinuteTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(); }
    void cleanup() { m_window.reset(); }

    void theWelcomeLeadsToEachLayoutAndIsAskedOnce()
    {
        open(worldWith(""));
        HandsOnKeys hands(viewport());
        QVERIFY(!m_window->findChild<QToolBar*>()->isVisible() && !runtime().frozen());
        hands.chooseRow("Play");
        QVERIFY(viewport().menu().asking() == Menu::Asking::Text);
        QTest::keyClick(&viewport(), Qt::Key_Escape);
        QTest::keyClick(&viewport(), Qt::Key_Escape);
        QVERIFY(viewport().menu().page() == Menu::Page::Welcome && m_window->settings().welcomeDue);
        for (const auto& [row, layout] :
             {std::pair("Test performance", Layout::Qa), {"Build a world", Layout::Author}}) {
            m_window->showWelcome();
            hands.chooseRow(row);
            QCOMPARE(m_window->settings().layout, layout);
            QVERIFY(!m_window->settings().welcomeDue && !viewport().menu().isOpen());
            QVERIFY(m_window->findChild<QToolBar*>()->isVisible());
        }
    }

    void theFirstQuestIsFinishedWithOneDevice_data()
    {
        QTest::addColumn<Device>("device");
        QTest::addColumn<QString>("lesson");
        QTest::newRow("touch") << Device::Touch << "Push the stick to walk";
        if (!exhaustive())
            return;
        QTest::newRow("keys") << Device::Keys << "W A S D Walk";
        QTest::newRow("gamepad") << Device::Gamepad << "Left stick Walk";
    }

    void theFirstQuestIsFinishedWithOneDevice()
    {
        QFETCH(Device, device);
        QFETCH(QString, lesson);
        open(island());
        const std::unique_ptr<Hands> hands = handsOn(device);
        hands->chooseRow("Play");
        if (device != Device::Keys)
            hands->chooseRow("Name");
        hands->spell("ivy");
        hands->chooseRow("Skin");
        hands->chooseRow("Begin");
        QCOMPARE(runtime().client().identity().name, "Ivy");
        QVERIFY(runtime().client().identity().look != Look());
        const Hud& hud = viewport().hud();
        QTRY_COMPARE((hud.lessonKeys.value() + QStringList{hud.lesson}).join(' '), lesson);

        const Quest& quest = island()->story.quests.at(0);
        NavGrid ways(m_window->game().world(), 64);
        ways.setFlags(runtime().story().flags());
        const QDeadlineTimer limit(std::chrono::seconds(120));
        while (const Quest::Step* step = quest.stepAt(runtime().story().flags()[quest.flag])) {
            QVERIFY2(!limit.hasExpired(), step->text.c_str());
            workTowards(runtime().waypoint().point.value(), *hands, ways);
            QTest::qWait(40);
        }
        QCOMPARE(runtime().story().flags()[quest.flag], Quest::kDone);
        QVERIFY(runtime().story().conversation() && hud.moment.value().isEmpty());
        hands->answer();
        QTRY_COMPARE_WITH_TIMEOUT(hud.moment.value(), stringOf(quest.title), 15'000);
        QVERIFY(m_window->settings().preferences.learnt.contains("use"));
        QCOMPARE(hud.byTouch.value(), device == Device::Touch);
        QCOMPARE(hud.byGamepad.value(), device == Device::Gamepad);
    }

private:
    void open(const WorldPtr& world)
    {
        m_window = std::make_unique<MainWindow>(
            world, RuntimeOptions{.preset = Preset::Low}, probeGraphics().value(),
            Settings{.layout = Layout::Play, .welcomeDue = true}, QSize(700, 460));
        m_window->show();
        m_window->showWelcome();
        QVERIFY(settle(m_window->game()));
        viewport().requestActivate();
        QTRY_COMPARE(QGuiApplication::applicationState(), Qt::ApplicationActive);
    }

    std::unique_ptr<Hands> handsOn(Device device)
    {
        if (device == Device::Keys)
            return std::make_unique<HandsOnKeys>(viewport());
        if (device == Device::Gamepad)
            return std::make_unique<HandsOnGamepad>(viewport());
        return std::make_unique<HandsOnScreen>(viewport());
    }

    /// Does what a player would next: answers, uses what is offered at the mark, or walks on.
    void workTowards(Vec3 mark, Hands& hands, NavGrid& ways)
    {
        constexpr float kAtTheMark = 2.2F;
        const Vec3 feet = runtime().player().pose().avatar.feet;
        const int revision = runtime().story().revision();
        const bool talking = runtime().story().conversation().has_value();
        if (talking || (runtime().offer().kind == Interaction::Use &&
                        glm::distance(flat(feet), flat(mark)) < kAtTheMark)) {
            hands.walk({});
            if (!talking &&
                (!playFrames(m_window->game(), 3) || runtime().offer().kind != Interaction::Use))
                return;
            talking ? hands.answer() : hands.use();
            std::ignore =
                QTest::qWaitFor([&] { return runtime().story().revision() != revision; }, 1000);
            return;
        }
        const Vec2 way = ways.nextTowards(feet, mark, {.radius = 0.4F}) - flat(feet);
        const Vec2 ahead = directionOf(runtime().orbit().heading);
        hands.walk(Vec2(glm::dot(way, rightOf(ahead)), glm::dot(way, ahead)) /
                   std::max(glm::length(way), 0.01F));
    }

    const Runtime& runtime() { return m_window->game().runtime(); }
    Viewport& viewport() { return m_window->game().viewport(); }

    std::unique_ptr<MainWindow> m_window;
};

const Suite kFirstMinuteSuite = Suite::of<FirstMinuteTest>();

} // namespace sf::test

#include "tst_FirstMinute.moc"
