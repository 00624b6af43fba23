#include "app/Frames.h"
#include "app/Hands.h"
#include "shell/MainWindow.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {

/// The interface of shops, finds, places, races and gestures.
class RewardsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QTest::failOnWarning(); }
    void cleanup() { m_window.reset(); }

    void aWareIsTriedOnAndBoughtOnlyWithEnoughMoney()
    {
        const auto hat = [](const std::string& name) {
            return formatted("[wear.{0}]\nslot = 'hat'\ntitle = '{0}'\nparts = [{{ shape = 'box', "
                             "size = [0.4, 0.2, 0.4], colour = '#ff0000' }}]\n",
                             name);
        };
        open(hat("fez") + hat("tiara") +
             "[flag.coins]\ntitle = 'Coins'\nstart = 12\n[[shop]]\nname = 'hats'\ncurrency = "
             "'coins'\n"
             "wares = [{ wear = 'tiara', price = 50 }, { wear = 'fez', price = 10 }]\n" +
             piece("hut", {0, -2.8F}, "actions = [{ label = 'Browse', shop = 'hats' }]"));
        HandsOnScreen hands(viewport());
        const auto hatIn = [&](const Outfit& outfit) {
            return stringOf((*world().content)[outfit[WearSlot::Hat]].name);
        };
        hands.use();
        QTRY_VERIFY(menu().isOpen() && menu().page() == Menu::Page::Shop);
        QCOMPARE(hatIn(runtime().wardrobe().shown(world())), "tiara");
        const QImage picture = menu().rows()[0].picture;
        QCOMPARE_GT(picture.pixelColor(picture.rect().center()).red(), 150);
        hands.chooseRow("tiara");
        hands.chooseRow("fez");
        QCOMPARE(hatIn(runtime().wardrobe().shown(world())), "fez");
        QCOMPARE(menu().rows()[1].value, "10");
        hands.chooseRow("fez");
        QTRY_COMPARE(hud().purse.value(), "2");
        hands.chooseRow("tiara");
        menu().back();
        QVERIFY(!runtime().story().shop());
        QCOMPARE(hatIn(runtime().wardrobe().shown(world())), "fez");
        QCOMPARE(m_window->settings().preferences.outfit[std::to_underlying(WearSlot::Hat)], "fez");
    }

    void aFindHasItsMomentAndAPlaceIsOfferedOnceFound()
    {
        open("[flag.gems]\ntitle = 'Gems'\nmost = 40\nicon = 'hut'\n[[place]]\nname = 'cove'\nat = "
             "[300, 0]\ndiscover = 20\n" +
             piece("hut", {0, -2.8F}, "actions = [{ label = 'Search', add = { gems = 1 } }]"));
        HandsOnKeys(viewport()).use();
        QTRY_COMPARE(hud().moment.value(), "Gems: 1 of 40");
        QVERIFY(!hud().momentPicture.value().isNull());
        menu().open(Menu::Page::Map);
        QCOMPARE(menu().rows().size(), 1);
        menu().close();
        m_window->game().commands().travelTo(world().places[1]);
        QTRY_COMPARE_WITH_TIMEOUT(hud().moment.value(), "Cove", 15'000);
        menu().open(Menu::Page::Map);
        QCOMPARE(menu().rows().size(), 2);
    }

    EXHAUSTIVE void aRaceCountsDownAndShowsItsResult()
    {
        open("[[goal]]\nname = 'dash'\ntitle = 'Dash'\npoints = [[0, 0], [0, -8]]\nradius = "
             "3\nwhile = 'walking'\nseconds = 30\nrace = true\n");
        HandsOnKeys hands(viewport());
        QTRY_COMPARE(hud().prompt.value(), "Race: Dash");
        hands.use();
        QTRY_COMPARE(hud().countdown.value(), "2");
        QCOMPARE(hud().raceClock.value(), "0:00.0");
        hands.walk({0, 1});
        QTRY_COMPARE_WITH_TIMEOUT(hud().raceResults.value().mid(0, 2), (QStringList{"1", "You"}),
                                  15'000);
        QTRY_COMPARE(hud().moment.value(), hud().raceResults.value().value(2));
    }

    void theStickPicksAGestureFromTheWheel()
    {
        open("");
        const VirtualPad pad;
        QTRY_VERIFY(hud().notice.value().contains("Test pad"));
        pad.tap(SDL_GAMEPAD_BUTTON_DPAD_DOWN);
        QTRY_VERIFY(menu().isOpen());
        pad.push(SDL_GAMEPAD_AXIS_LEFTY, 1);
        QTRY_COMPARE(menu().rows()[menu().current()].label, "Bow");
        pad.tap(SDL_GAMEPAD_BUTTON_SOUTH);
        QTRY_VERIFY(!menu().isOpen());
        QTRY_VERIFY(runtime().player().pose().avatar.waving > 0.9F);
        QCOMPARE(runtime().player().pose().avatar.gesture, Gesture::Bow);
    }

private:
    void open(const std::string& body)
    {
        m_window = std::make_unique<MainWindow>(
            worldWith(body), RuntimeOptions{.preset = Preset::Low}, probeGraphics().value(),
            Settings{.layout = Layout::Play}, QSize(700, 420));
        m_window->show();
        QVERIFY(settle(m_window->game()));
        viewport().requestActivate();
        QTRY_COMPARE(QGuiApplication::applicationState(), Qt::ApplicationActive);
    }

    const Runtime& runtime() { return m_window->game().runtime(); }
    const World& world() { return runtime().world(); }
    Viewport& viewport() { return m_window->game().viewport(); }
    Menu& menu() { return viewport().menu(); }
    Hud& hud() { return viewport().hud(); }

    std::unique_ptr<MainWindow> m_window;
};

const Suite kRewardsSuite = Suite::of<RewardsTest>();

} // namespace sf::test

#include "tst_Rewards.moc"
