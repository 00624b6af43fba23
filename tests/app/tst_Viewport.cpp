#include "app/Frames.h"
#include "base/Text.h"
#include "pilots/RoutePilot.h"
#include "profiling/Census.h"
#include "support/Models.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QQuickItem>
#include <QtQuick3D/private/qquick3dmodel_p.h>
#include <QtQuick3D/private/qquick3dviewport_p.h>

namespace sf::test {
namespace {

constexpr QSize kSize{400, 224};

std::unique_ptr<BareGame> start(Preset preset, const WorldPtr& world = island())
{
    QFETCH_GLOBAL(RenderMode, mode);
    Launch launch;
    launch.options.size = kSize;
    launch.world = world;
    launch.runtime.preset = preset;
    return std::make_unique<BareGame>(launch, probeGraphics(mode).value());
}

} // namespace

class ViewportTest : public QObject {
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

    void eachFramesRecordIsWhatTheDriverWasGiven()
    {
        const auto run = start(Preset::High);
        QVERIFY(settle(run->game));
        for (const int rung : {0, 4, 10, 13}) {
            run->game.commands().pinRung(rung);
            for (const float hour : {12.0F, 18.6F, 23.0F}) {
                run->game.commands().setClock({hour, false});
                QVERIFY(settle(run->game));
                // The next frame may be prepared already, but is not handed over before this ends.
                int frames = 0;
                const auto matches = [&] {
                    const FrameRecord& frame = run->game.runtime().history().newest();
                    QCOMPARE_GT(frame.drawCalls, 20);
                    QCOMPARE(run->game.report().drawCalls, frame.drawCalls);
                    QCOMPARE(run->viewport.scene().triangles(), frame.triangles);
                };
                QVERIFY(play(run->game, [&] {
                    matches();
                    run->game.commands().turnCamera(0.5F, 0);
                    return ++frames == 4;
                }));
            }
        }
        QCOMPARE_LE(run->viewport.scene().nodes(), 500);
    }

    EXHAUSTIVE void theCensusIsWhatIsDrawnAtTwentyViews()
    {
        const auto run = start(Preset::High);
        const Commands commands = run->game.commands();
        const Runtime& runtime = commands.runtime();
        // Villagers stay where the census has them.
        run->game.setFrozen(true);
        QTRY_VERIFY_WITH_TIMEOUT(run->game.settled(), 30'000);
        Random random(6);
        for (int view = 0; view < 20; ++view) {
            const Place place{.at = island()->places[view % island()->places.size()].at +
                                    random.within(Rect::around({}, 40))};
            const Orbit orbit{random.between(0, 2 * kPi)};
            const message::Clock clock{random.between(0, 24), false};
            const Census census = takeCensus(
                island(),
                {.startAt = place, .clock = clock, .orbit = orbit, .preset = Preset::High},
                run->viewport.aspect());
            commands.setClock(clock);
            commands.travelTo(place, orbit);
            QTRY_VERIFY_WITH_TIMEOUT(glm::distance(runtime.frame().focus, place.at) < 3 &&
                                         run->game.settled() && run->game.resting(),
                                     30'000);
            insideOf(run->game).forgetLastView();
            // Any change wakes a frozen world for a frame.
            commands.inspect(
                [&](Inspection& inspection) { inspection.overrides.kilobytesAFrame = 400 + view; });
            QVERIFY(playFrames(run->game, 1));
            QCOMPARE(run->game.report().drawCalls, census.drawCalls);
            QCOMPARE(run->viewport.scene().triangles(), census.counts.triangles);
        }
    }

    void showsATextureTheRightWayUpAndCutsItsHoles()
    {
        // Red and green above; blue and a hole below.
        const std::string pixels("\xFF\0\0\xFF\0\xFF\0\xFF\0\0\xFF\xFF\xFF\xFF\xFF\0", 16);
        const WorldPtr world = worldWith(
            "[prefab.wall]\nmodel = 'a.gltf'\nscale = 8" + piece("wall", {-4, -4}), 4096,
            {{"a.gltf", gltfOf(squareCorners(), texturedBy("a.png", "MASK"))}, {"a.png", pixels}});
        for (const Preset preset : {Preset::High, Preset::Low}) {
            const auto run = start(preset, world);
            run->viewport.hud().shown = false;
            run->game.commands().inspect(
                [](Inspection& inspection) { inspection.freeCamera = Camera{{0, 4, 5}}; });
            QVERIFY(settle(run->game));
            const QImage picture = run->viewport.grabWindow();
            const auto at = [&](int right, int down) {
                return picture.pixelColor(picture.rect().center() + QPoint(right, down) * 51);
            };
            QVERIFY(at(-1, -1).red() > 2 * at(-1, -1).green());
            QVERIFY(at(1, -1).green() > 2 * at(1, -1).red());
            QVERIFY(at(-1, 1).blue() > 2 * at(-1, 1).red());
            // Grass shows through.
            QVERIFY(at(1, 1).green() > at(1, 1).blue() + 20);
        }
    }

    void aChangedTextureShowsFromAfar()
    {
        const auto painted = [](std::array<char, 4> pixel) {
            return worldWith("[prefab.wall]\nmodel = 'a.gltf'\nscale = 8" + piece("wall", {-4, -4}),
                             4096,
                             {{"a.gltf", gltfOf(squareCorners(), texturedBy("a.png", "MASK"))},
                              {"a.png", std::views::repeat(pixel, 256 * 256) | std::views::join |
                                            std::ranges::to<std::string>()}});
        };
        const WorldPtr red = painted({'\xFF', 0, 0, '\xFF'});
        const auto run = start(Preset::Low, red);
        run->viewport.hud().shown = false;
        run->game.commands().inspect(
            [](Inspection& inspection) { inspection.freeCamera = Camera{{0, 4, 60}}; });
        QVERIFY(settle(run->game));
        run->game.replaceWorld(PreparedWorld::after(*red, painted({0, 0, '\xFF', '\xFF'})));
        QVERIFY(settle(run->game));
        const QImage picture = run->viewport.grabWindow();
        const QColor middle = picture.pixelColor(picture.rect().center());
        QVERIFY(middle.blue() > 2 * middle.red());
    }

    EXHAUSTIVE void makesNoPipelineOrTargetOnceWarm()
    {
        const auto run = start(Preset::High);
        const Commands commands = run->game.commands();
        const Runtime& runtime = commands.runtime();
        QVERIFY(settle(run->game));
        const int pipelines = run->game.report().pipelines;
        const int targets = run->game.renderTargetsMade();
        QCOMPARE_GT(pipelines, 0);

        float hour = 0;
        for (const Place& place : island()->places | std::views::reverse) {
            commands.travelTo(place);
            QVERIFY(settle(run->game));
        }
        RoutePilot pilot(*findNamed(island()->routes, "hills"));
        commands.setPilot(&pilot);
        const int handOffs = runtime.lights().handOffs();
        QVERIFY(play(run->game, [&] {
            hour += 0.4F;
            commands.setClock({std::fmod(hour, 24.0F), true});
            return hour > 24 && runtime.lights().handOffs() > handOffs + 8;
        }));
        commands.setPilot(nullptr);
        QCOMPARE(run->game.report().pipelines, pipelines);
        QCOMPARE(run->game.renderTargetsMade(), targets);
    }

    EXHAUSTIVE void fiftyTripsLeaveTheSameMeshesAndTextures()
    {
        const WorldPtr world = worldWith(piece("hut", {0, -20}) + piece("lamp", {3, -9}), 16384);
        const auto run = start(Preset::Low, world);
        QVERIFY(settle(run->game));
        const RenderReport before = run->game.report();
        QCOMPARE_GE(before.meshes, run->game.runtime().meshes().count());
        for (int trip = 0; trip < 50; ++trip) {
            for (const Vec2 to : {Vec2(6000, 500), Vec2(0)}) {
                run->game.commands().travelTo({{}, to});
                QVERIFY(settle(run->game));
            }
        }
        QCOMPARE_GT(run->game.runtime().streamer().counters().drops, 50 * before.meshes);
        QCOMPARE(run->game.report().meshes, before.meshes);
        QCOMPARE(run->game.report().textures, before.textures);
    }

    void noSizeOrRungMakesAPipeline()
    {
        const auto run = start(Preset::High, worldWith(piece("hut", {0, -9})));
        QVERIFY(settle(run->game));
        const int pipelines = run->game.report().pipelines;
        run->viewport.setMaximumSize({900, 900});
        for (int rung = 0; rung < kRungCount; ++rung) {
            run->viewport.resize(kSize + QSize(0, rung * rung * 2));
            run->game.commands().pinRung(rung);
            QVERIFY(playFrames(run->game, 2));
        }
        QVERIFY(play(run->game, [&] { return run->viewport.height() > 600; }) && settle(run->game));
        QCOMPARE_LE(run->viewport.scene().mainPass().job().size.height(), 540);
        QCOMPARE(run->game.report().pipelines, pipelines);
    }

    void framesAfterAHiddenSpellAreNotJudged()
    {
        const auto run = start(Preset::Low);
        const RingBuffer<FrameRecord>& history = run->game.runtime().history();
        QVERIFY(settle(run->game) && playFrames(run->game, 2));
        QVERIFY(history.newest().judged());
        run->viewport.hide();
        QTRY_VERIFY(!run->viewport.isExposed());
        const std::size_t frames = history.pushed();
        const std::int64_t steps = run->game.runtime().simulation().steps();
        QTRY_VERIFY(run->game.runtime().simulation().steps() > steps + 20);
        QCOMPARE(history.pushed(), frames);
        run->viewport.show();
        QVERIFY(playFrames(run->game, 1));
        QVERIFY(!history.newest().judged());
        QVERIFY(play(run->game, [&] { return history.newest().judged(); }));
    }

    void theSunCastsAShadow()
    {
        // A hut to the east shades the spawn in the morning, and not in the afternoon.
        const auto run = start(Preset::High, worldWith(piece("hut", {5, 3}, "scale = 1.5")));
        run->viewport.hud().shown = false;
        const auto groundAt = [&](float hour) {
            run->game.commands().setClock({hour, false});
            return settle(run->game) ? qGray(run->viewport.grabWindow().pixel(
                                           kSize.width() * 2 / 5, kSize.height() * 5 / 6))
                                     : 0;
        };
        const int morning = groundAt(8);
        QCOMPARE_GT(morning, 40);
        QCOMPARE_LT(morning, groundAt(17) * 0.9);
    }

    EXHAUSTIVE void aFrameCapHoldsTheRateAndTheTarget()
    {
        const auto run = start(Preset::Low, worldWith(""));
        run->game.setFrameCap(30);
        QVERIFY(settle(run->game));
        const RingBuffer<FrameRecord>& history = run->game.runtime().history();
        const Seconds from = history.newest().time;
        QVERIFY(playFrames(run->game, 30));
        QCOMPARE_GT((history.newest().time - from).count(), 0.9);
        QCOMPARE(run->game.runtime().governor().targetMs(), 1000.0F / 30);
    }
};

const Suite kViewportSuite = Suite::of<ViewportTest>();

} // namespace sf::test

#include "tst_Viewport.moc"
