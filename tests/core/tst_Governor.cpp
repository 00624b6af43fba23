#include "perf/Percentiles.h"
#include "quality/Governor.h"
#include "support/Suite.h"

namespace sf::test {
namespace {

using Kind = Decision::Kind;

struct Cost {
    float frameMs;
    float cpuMs = 2;
    std::optional<float> gpuMs;
    std::optional<float> rasterMs;
    bool warming = false;
};

using Costs = std::function<Cost(const Quality&)>;

Costs always(float frameMs)
{
    return [frameMs](const Quality&) { return Cost{frameMs}; };
}

/// A governor on a machine whose frame times are invented.
struct Governed {
    explicit Governed(Machine machine = Machine::DesktopGpu, bool scalesMildly = true)
        : governor(machine, scalesMildly)
    {
    }

    void play(double seconds, const Costs& costs, bool judged = true)
    {
        for (const Seconds end = now + Seconds(seconds); now < end;) {
            const Cost cost = costs(governor.quality());
            now += Seconds(cost.frameMs / 1000);
            governor.observe({.time = now,
                              .frameMs = cost.frameMs,
                              .mainMs = cost.cpuMs,
                              .gpuMs = cost.gpuMs,
                              .rasterMs = cost.rasterMs,
                              .warming = cost.warming,
                              .kind = judged ? FrameKind::Play : FrameKind::Idle});
            leastScale = std::min(leastScale, governor.quality().renderScale);
        }
    }

    int count(Kind kind) const
    {
        int found = 0;
        for (std::size_t index = 0; index < governor.log().size(); ++index)
            found += governor.log()[index].kind == kind;
        return found;
    }

    Governor governor;
    Seconds now{};
    float leastScale = 1;
};

} // namespace

class GovernorTest : public QObject {
    Q_OBJECT

private slots:
    void judgesNothingForSixSeconds()
    {
        Governed run;
        run.play(6, always(100));
        QCOMPARE(run.governor.slowRun(), 0);
        QCOMPARE(run.governor.rung(), 0);
    }

    void stepsDownAfterThreeSlowWindowsInARow()
    {
        Governed run;
        run.play(6 + 2.5, always(25));
        QCOMPARE(run.governor.slowRun(), 2);
        QCOMPARE(run.governor.rung(), 0);
        run.play(0.7, always(25));
        QCOMPARE(run.governor.rung(), 1);
        QVERIFY(!run.governor.quality().has(Feature::AmbientOcclusion));
    }

    void givesUpHighsEffectsBeforeAnythingElse()
    {
        const FeatureSet effects =
            setOf({Feature::AmbientOcclusion, Feature::Reflection, Feature::Refraction,
                   Feature::Bloom, Feature::SoftShadow, Feature::AntiAliasing});
        Governed run;
        run.play(40, [](const Quality& quality) { return Cost{35.0F - 3 * quality.off.count()}; });
        QCOMPARE(run.governor.quality(), Quality{.off = effects});
    }

    void oneHealthyWindowEndsASlowRun()
    {
        Governed run;
        run.play(6, always(10));
        for (int round = 0; round < 20; ++round) {
            run.play(1.5, always(25));
            run.play(2.5, always(10));
        }
        QCOMPARE(run.governor.rung(), 0);
    }

    void stepsUpAfterTwentyFiveHealthyWindows()
    {
        Governed run(Machine::Software);
        run.play(6 + 24.5, always(10));
        QCOMPARE(run.governor.rung(), rungOf(Preset::Low));
        run.play(1, always(10));
        QCOMPARE(run.governor.rung(), rungOf(Preset::Low) - 1);
    }

    void settlesBetweenRungsOf15And19MsForTenMinutes()
    {
        Governed run;
        run.play(600, [](const Quality& quality) {
            return Cost{quality.has(Feature::AmbientOcclusion) ? 19.0F : 15.0F};
        });
        QCOMPARE(run.governor.rung(), 1);
        QCOMPARE(run.count(Kind::SteppedDown), 2);
        QCOMPARE(run.count(Kind::SteppedUp), 1);
        QCOMPARE(run.count(Kind::StoppedSteppingUp), 1);
    }

    void aDropLongAfterAStepUpDoesNotEndSteppingUp()
    {
        Governed run;
        const auto heavy = [](const Quality& quality) {
            return Cost{quality.has(Feature::AmbientOcclusion) ? 25.0F : 15.0F};
        };
        run.play(12, heavy);
        run.play(25 + 70, always(10));
        QCOMPARE(run.governor.rung(), 0);
        run.play(5, heavy);
        QCOMPARE(run.governor.rung(), 1);
        QVERIFY(run.governor.stepsUp());
    }

    void aimsAtTheLeastOfDisplayCapAndSixty()
    {
        QCOMPARE(targetFps(144, 0), 60.0F);
        QCOMPARE(targetFps(30, 0), 30.0F);
        QCOMPARE(targetFps(144, 40), 40.0F);
        QCOMPARE(targetFps(0, 0), 60.0F);

        Governed run;
        run.governor.setTargetFps(targetFps(30, 0));
        run.play(120, always(1000.0F / 30));
        QCOMPARE(run.governor.rung(), 0);
        QCOMPARE(run.governor.healthyRun(), 25);
    }

    void unjudgedTimeCountsForNothing()
    {
        Governed run;
        run.play(300, always(500), false);
        QCOMPARE(run.governor.state(), Governor::State::Waiting);
        QCOMPARE(run.governor.rung(), 0);
    }

    void framesThatWarmAShaderSayNothingOfTheRung()
    {
        Governed run;
        run.play(60, [](const Quality&) { return Cost{.frameMs = 224, .warming = true}; });
        QCOMPARE(run.governor.rung(), 0);
    }

    void staysWhereItIsWhileSomethingElseHoldsFramesBack()
    {
        // A limiter at 30 fps, and then a covered window on a card and on a software renderer.
        for (const Cost cost : {Cost{33.3F, 2, 4}, {1000, 9, 30}, {1000, 2, {}, 60}}) {
            Governed run;
            run.play(120, [&](const Quality&) { return cost; });
            QCOMPARE(run.count(Kind::SteppedDown), 0);
            QCOMPARE(run.count(Kind::HeldBack), 1);
        }
    }

    void stepsDownWhenWorkJustMissesEachRefresh()
    {
        Governed run;
        run.play(30, [](const Quality& quality) {
            return quality.has(Feature::AmbientOcclusion) ? Cost{33.3F, 2, 15} : Cost{16.7F, 2, 13};
        });
        QCOMPARE(run.governor.rung(), 1);
    }

    void keepsResolutionWhenTheCpuIsTheLimit()
    {
        Governed run;
        run.play(50, [](const Quality& quality) {
            const float ms = quality.shadowSize < 2048 ? 16 : 24;
            return Cost{ms, ms - 1};
        });
        QCOMPARE(run.leastScale, 1.0F);
        QCOMPARE(run.governor.quality().shadowSize, 1024);
        QVERIFY(run.count(Kind::SkippedResolution) >= 2);

        const Quality chosen = run.governor.quality();
        run.governor.pin(run.governor.rung());
        QCOMPARE(run.governor.quality(), chosen);
        run.governor.unpin();
        QCOMPARE(run.governor.quality(), chosen);
    }

    void takesBackAStepThatDidNotHelpAndTriesTheNext()
    {
        Governed run;
        run.play(50, [](const Quality& quality) {
            return Cost{(quality.shadowSize < 2048 ? 16.0F : 24.0F) +
                        (quality.renderScale < 1 ? 9 : 0)};
        });
        QCOMPARE(run.count(Kind::TookBack), 7);
        QCOMPARE(run.governor.quality(), Quality{.shadowSize = 1024});
    }

    void returnsToTheTopAndRestsWhenNoStepHelps()
    {
        Governed run;
        run.play(600, always(40));
        QCOMPARE(run.governor.quality(), Quality{});
        QCOMPARE(run.count(Kind::SteppedDown), kRungCount - 1);
    }

    void limitsTheLinesOnlyWhereThatSavesMuch()
    {
        const auto linesAfter = [](int window, float msForEachLine) {
            Governed run(Machine::Software, false);
            run.governor.setWindowLines(window);
            run.play(60, [&](const Quality& quality) {
                return Cost{20 +
                            msForEachLine * static_cast<float>(window * quality.scaleFor(window))};
            });
            return std::lround(window * run.governor.quality().scaleFor(window));
        };
        QCOMPARE(linesAfter(1080, 0.1F), 540);
        QCOMPARE(linesAfter(1080, 0.002F), 1080);
        QCOMPARE(linesAfter(720, 0.1F), 720);
    }

    void passesOverRungsThatTheRendererLacks()
    {
        Governed run(Machine::DesktopGpu, false);
        run.governor.pin(5);
        run.governor.unpin();
        run.play(10, always(25));
        QCOMPARE(kLadder[run.governor.rung()].lever, Lever::ShadowSize);
        QCOMPARE(run.leastScale, 1.0F);
    }

    void startsAccordingToTheMachine()
    {
        const auto start = [](const char* renderer, unsigned threads) {
            return Governor(classifyMachine(renderer, threads), true).rung();
        };
        QCOMPARE(start("NVIDIA GeForce RTX 3060/PCIe/SSE2", 12), 0);
        QCOMPARE(start("NVIDIA GeForce RTX 3060/PCIe/SSE2", 2), rungOf(Preset::Medium));
        QCOMPARE(start("Mesa Intel(R) UHD Graphics 620", 8), rungOf(Preset::Medium));
        QCOMPARE(start("AMD Radeon 780M (radeonsi, phoenix)", 16), rungOf(Preset::Medium));
        QCOMPARE(start("AMD Radeon RX 6700 XT (radeonsi, navi22)", 16), 0);
        QCOMPARE(start("Mesa Intel(R) Arc(tm) Graphics (MTL)", 16), rungOf(Preset::Medium));
        QCOMPARE(start("Mesa Intel(R) Arc(tm) A770 Graphics (DG2)", 16), 0);
        QCOMPARE(start("llvmpipe (LLVM 15.0.6, 256 bits)", 64), rungOf(Preset::Low));
    }

    void presetsAndPinsHoldTheirRung()
    {
        Governed run;
        run.governor.setPreset(Preset::Medium);
        run.play(60, always(100));
        QCOMPARE(run.governor.rung(), rungOf(Preset::Medium));
        run.governor.pin(2);
        run.play(60, always(5));
        QCOMPARE(run.governor.rung(), 2);
        run.governor.unpin();
        QCOMPARE(run.governor.rung(), rungOf(Preset::Medium));
    }

    void explainsAStepWithItsFigures()
    {
        Governed run;
        run.play(10, always(25));
        QCOMPARE(run.governor.describe(run.governor.log().newest()),
                 "Down to “No ambient occlusion”: 3 slow windows at 25.0 ms, target 16.7");
    }

    void distrustsImplausibleGpuTimes()
    {
        GpuTimer timer;
        QCOMPARE(timer.check(5, 16), 5.0F);
        QVERIFY(!timer.check(0, 16));
        QVERIFY(!timer.check(4000, 16));
        QVERIFY(!timer.check(std::nanf(""), 16));
    }

    void trustsTheLateGpuTimeOfALongFrame()
    {
        GpuTimer timer;
        timer.check(5, 100);
        timer.check(5, 7);
        QCOMPARE(timer.check(95, 7), 95.0F);
    }

    void spreadsGoByNearestRank()
    {
        std::vector<double> values;
        for (int value = 200; value > 0; --value)
            values.push_back(value);
        QCOMPARE(percentilesOf(values)->p50, 100);
        QCOMPARE(percentilesOf(values)->p99, 198);
        QCOMPARE(percentilesOf(values)->max, 200);
        QVERIFY(!percentilesOf({}));
    }
};

const Suite kGovernorSuite = Suite::of<GovernorTest>();

} // namespace sf::test

#include "tst_Governor.moc"
