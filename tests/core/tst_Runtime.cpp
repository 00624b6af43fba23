#include "base/Text.h"
#include "core/Allocations.h"
#include "core/Solo.h"
#include "pilots/RoutePilot.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {

class RuntimeTest : public QObject {
    Q_OBJECT

private slots:
    void walksTheSameDistanceAtAnyFrameRate()
    {
        const auto walked = [](double hertz) {
            Solo solo(worldWith(""));
            solo.commands.setControls({.forward = 1});
            solo.play(10, hertz);
            return -solo.feet().z;
        };
        QCOMPARE_NEAR(walked(60), 10 * Gait().walkSpeed, 0.2F);
        QCOMPARE(walked(30), walked(60));
        QCOMPARE(walked(144), walked(60));
    }

    void theCameraMovesEvenlyBetweenSteps()
    {
        Solo solo(worldWith(""));
        solo.commands.setControls({.forward = 1});
        solo.play(1, 144);
        for (int frame = 0; frame < 144; ++frame) {
            const float before = solo.runtime.frame().camera.position.z;
            solo.frame(144);
            QCOMPARE_NEAR(before - solo.runtime.frame().camera.position.z, Gait().walkSpeed / 144,
                          0.001F);
        }
    }

    void theCameraStopsShortOfAWall()
    {
        Solo solo(worldWith(piece("hut", {0, 5})));
        solo.frame();
        QCOMPARE_NEAR(solo.runtime.frame().camera.position.z, 2.7F, 0.1F);
    }

    void catchesUpOnlySoFarAfterAStall()
    {
        Solo solo(worldWith(""));
        solo.frame(0.1);
        QCOMPARE(solo.runtime.simulation().steps(), Simulation::kMostCatchUpSteps);
        QCOMPARE(solo.runtime.simulation().stepsGivenUp(), 600 - Simulation::kMostCatchUpSteps);
    }

    void doesNotFallAfterATeleportWithBuildsDelayed()
    {
        Solo solo(island());
        solo.settle();
        for (const Place& place : island()->places | std::views::reverse) {
            solo.commands.travelTo(place);
            for (int frame = 0; frame < 180; ++frame) {
                solo.frameWithoutBuilds();
                QCOMPARE_LT(glm::distance(solo.feet(), island()->onGround(place.at)), 0.05F);
            }
            QVERIFY(solo.runtime.loading());
        }
        solo.settle();
        QVERIFY(!solo.runtime.loading());
    }

    void wallsStopThePlayerBeforeTheyAreBuilt()
    {
        Solo solo(worldWith(piece("hut", {0, -6})));
        solo.commands.setControls({.forward = 1});
        for (int frame = 0; frame < 180; ++frame)
            solo.frameWithoutBuilds();
        QCOMPARE(solo.runtime.streamer().counters().built, 0);
        QCOMPARE_NEAR(solo.feet().z, -3.65F, 0.02F);
    }

    void aSteadyFrameAllocatesNothing_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("travels");
        QTest::newRow("among villagers") << "village" << false;
        QTest::newRow("indoors") << "stairs" << false;
        QTest::newRow("running") << "hills" << true;
        QTest::newRow("driving") << "tour" << true;
        QTest::newRow("on nitro") << "nitro" << true;
        QTest::newRow("flying") << "flight" << true;
    }

    void aSteadyFrameAllocatesNothing()
    {
        QFETCH(QString, name);
        QFETCH(bool, travels);
        const Route& route = *findNamed(island()->routes, name.toStdString());
        Solo solo(island(), {.startAt = RoutePilot::startOf(route), .clock = message::Clock{21}});
        solo.settle();
        RoutePilot pilot(route);
        solo.commands.setPilot(&pilot);
        const std::size_t atStart = allocationsSoFar();
        int steadyFrames = 0;
        for (int frame = 0; frame < 1800; ++frame) {
            const std::size_t before = allocationsSoFar();
            solo.frameWithoutBuilds();
            if (solo.runtime.streamer().counters().arrived == 0) {
                QCOMPARE(allocationsSoFar(), before);
                ++steadyFrames;
            }
            solo.runner.finishAll();
        }
        QCOMPARE_GT(steadyFrames, 1000);
        if (!travels)
            return;
        QCOMPARE_GT(solo.runtime.streamer().counters().drops, 0);
        QVERIFY2(allocationsSoFar() > atStart, "builds allocate, so the counter must have moved");
    }

    void qualityNeverChangesWhereThePlayerGoes()
    {
        const auto ending = [](Preset preset) {
            Solo solo(island(), {.startAt = Place{{}, {60, -200}}, .preset = preset});
            solo.commands.setControls({.forward = 1, .run = true});
            solo.play(20);
            return solo.feet();
        };
        QVERIFY(ending(Preset::High) == ending(Preset::Low));
    }

    void redrawsTheShadowAsOftenAsTheRungSays()
    {
        Solo solo(island());
        solo.settle();
        for (const auto& [rung, expected] : {std::pair{0, 12}, {9, 6}, {10, 4}, {11, 0}}) {
            solo.commands.pinRung(rung);
            int redraws = 0;
            for (int frame = 0; frame < 12; ++frame) {
                solo.frame();
                redraws += !solo.runtime.lists()[Pass::Shadow].empty();
            }
            QCOMPARE(redraws, expected);
        }
    }

    void whatIsOutOfViewCostsNoDrawCall()
    {
        const auto draws = [](const std::string& body) {
            Solo solo(worldWith(body), {.preset = Preset::Low});
            solo.settle();
            return solo.runtime.lists().drawCalls();
        };
        QCOMPARE(draws(piece("hut", {0, 60})), draws(""));
        QCOMPARE(draws(piece("hut", {0, -60})), draws("") + 1);
        QCOMPARE(draws(piece("hut", {5, -60}) + piece("hut", {20, -50})), draws("") + 1);
    }
};

const Suite kRuntimeSuite = Suite::of<RuntimeTest>();

} // namespace sf::test

#include "tst_Runtime.moc"
