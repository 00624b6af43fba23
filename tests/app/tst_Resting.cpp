#include "app/Frames.h"
#include "app/Rest.h"
#include "play/MenuPages.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

using namespace std::chrono_literals;

constexpr QSize kRestingSize{580, 364};

} // namespace

class RestingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<RenderMode>("mode");
        QTest::newRow("underlay") << RenderMode::Underlay;
        if (exhaustive())
            QTest::newRow("offscreen") << RenderMode::Offscreen;
    }

    void init() { QTest::failOnWarning(); }

    void cleanup() { m_run.reset(); }

    EXHAUSTIVE void thePictureIsNeverStale()
    {
        open(island());
        FrameLoop& game = m_run->game;
        const Commands commands = game.commands();

        Viewport& viewport = m_run->viewport;
        Preferences preferences;
        QWidget window;
        Session session(game, {});
        const MenuPages pages(game, session, preferences, window);
        viewport.setMaximumSize(kRestingSize * 2);
        const Changes changes{
            {"freezing", [&] { game.setFrozen(true); }},
            {"camera", [&] { commands.turnCamera(2, 0.2F); }},
            {"zoom", [&] { commands.setOrbit({0, 0.3F, 14}); }},
            {"resize", [&] { viewport.resize(kRestingSize + QSize(40, 30)); }},
            {"lower setting", [&] { commands.pinRung(rungOf(Preset::Low)); }},
            {"higher setting", [&] { commands.pinRung(rungOf(Preset::Medium) + 1); }},
            {"hour", [&] { commands.setClock({17.5F, true}); }},
            {"night", [&] { commands.setClock({22, true}); }},
            {"streaming", [&] { commands.travelTo(island()->places[1]); }},
            {"a short move", [&] { commands.travelTo({.at = island()->places[1].at + 12.0F}); }},
            {"selected goal", [&] { commands.trackGoal(3); }},
            {"overlay", [&] { viewport.hud().diagnosticsShown = true; }},
            {"menu", [&] { viewport.menu().open(Menu::Page::Avatar); }},
            {"selected row", [&] { viewport.menu().select(2); }},
            {"colour", [&] { viewport.menu().adjust(1); }}};
        verifyNeverStale(game, changes);
    }

    void aPausedGameDrawsNothingAndItsTimeStandsStill()
    {
        open(worldWith(""));
        const Runtime& runtime = m_run->game.runtime();
        m_run->viewport.menu().open(Menu::Page::Game);
        QVERIFY(comesToRest(m_run->game));
        int swaps = 0;
        const QObject context;
        connect(&m_run->viewport, &QQuickWindow::frameSwapped, &context, [&] { ++swaps; });
        const std::int64_t steps = runtime.simulation().steps();
        const float hour = runtime.clock().hour;
        QTest::qWait(2 * kQuiet);
        QCOMPARE(swaps, 0);
        QCOMPARE(runtime.simulation().steps(), steps);
        QCOMPARE(runtime.clock().hour, hour);

        m_run->viewport.menu().close();
        QTRY_VERIFY(swaps > 2 && runtime.simulation().steps() > steps);
    }

    EXHAUSTIVE void anIdleGapIsNoSlowFrame()
    {
        open(worldWith(""));
        const RingBuffer<FrameRecord>& history = m_run->game.runtime().history();
        m_run->game.setFrozen(true);
        QVERIFY(comesToRest(m_run->game));
        QTest::qWait(2s);
        const Seconds restedFrom = history.newest().time;
        m_run->game.setFrozen(false);
        QVERIFY(playFrames(m_run->game, 1));
        QVERIFY(!history.newest().judged());
        QCOMPARE_GT((history.newest().time - restedFrom).count() - history.newest().frameMs / 1000,
                    2);
        QVERIFY(play(m_run->game, [&] { return history.newest().judged(); }));
    }

private:
    void open(const WorldPtr& world)
    {
        QFETCH_GLOBAL(RenderMode, mode);
        Launch launch{.options = {.size = kRestingSize}, .world = world};
        launch.runtime.preset = Preset::Medium;
        m_run = std::make_unique<BareGame>(launch, probeGraphics(mode).value());
        QVERIFY(settle(m_run->game));
    }

    std::unique_ptr<BareGame> m_run;
};

const Suite kRestingSuite = Suite::of<RestingTest>();

} // namespace sf::test

#include "tst_Resting.moc"
