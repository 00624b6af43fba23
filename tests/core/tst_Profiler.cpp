#include "core/Solo.h"
#include "profiling/HeavyMeshes.h"
#include "profiling/Profiler.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

using FrameCost = std::function<float(const Quality&)>;

/// The verdict on a feature, on a machine whose frame times are invented.
std::string profiled(Feature feature, const FrameCost& cost, Preset preset = Preset::High)
{
    Solo solo(worldWith(piece("hut", {0, -20})), {.preset = preset});
    solo.settle();
    Profiler profiler(solo.runtime, setOf({feature}));
    while (!profiler.done()) {
        solo.frame();
        profiler.observe(cost(solo.runtime.frame().quality), solo.runtime.streamer().settled());
    }
    return verdictOn(profiler.experiments().front());
}

} // namespace

class ProfilerTest : public QObject {
    Q_OBJECT

private slots:
    void findsACostAndASaving()
    {
        const auto cost = [](const Quality& quality) {
            return 30.0F + 4 * quality.has(Feature::Shadow) - 12 * quality.has(Feature::Culling);
        };
        QCOMPARE(profiled(Feature::Shadow, cost), "costs 4.00 ms");
        QCOMPARE(profiled(Feature::Culling, cost), "saves 12.0 ms");
        QCOMPARE(profiled(Feature::Hud, cost), "no measurable difference");
    }

    void aMachineThatSlowsDownIsNoFinding()
    {
        float ms = 20;
        QCOMPARE(profiled(Feature::Shadow, [&](const Quality&) { return ms += 0.2F; }),
                 "no measurable difference");
    }

    void theFrameAfterASwitchIsNotCounted()
    {
        Quality last;
        const auto cost = [&](const Quality& quality) {
            return std::exchange(last, quality) != quality && quality.off.any() ? 900.0F : 60.0F;
        };
        QCOMPARE(profiled(Feature::Shadow, cost), "no measurable difference");
    }

    void saysWhyItCannotTrySomething()
    {
        const auto cost = [](const Quality&) { return 20.0F; };
        QCOMPARE(profiled(Feature::Shadow, cost, Preset::Low), "off at this quality");
        QCOMPARE(profiled(Feature::Reflection, cost), "no water in view");
    }

    void noiseAloneIsSeldomAFinding()
    {
        Random random(3);
        int findings = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            std::array<std::array<double, 10>, 2> sides{};
            for (double& ms : sides | std::views::join)
                ms = 20 + 1 / random.between(0.02F, 1);
            findings += medianOfPairs(sides[0], sides[1]).measurable();
        }
        QCOMPARE_GT(findings, 0);
        QCOMPARE_LE(findings, 100);
    }

    void aTrialHoldsTheCameraAndTheHourAndThenLetsGo()
    {
        Solo solo(worldWith(""), {.clock = message::Clock{12, true}});
        solo.play(1);
        const Frame before = solo.runtime.frame();
        {
            const Profiler profiler(solo.runtime, setOf({Feature::Shadow}));
            solo.commands.setControls({.forward = 1});
            solo.commands.turnCamera(1, 0);
            solo.play(3);
            QVERIFY(solo.runtime.frame().camera == before.camera);
            QCOMPARE(solo.runtime.frame().hour, before.hour);
            QVERIFY(!solo.runtime.history().newest().judged());
        }
        solo.play(1);
        QVERIFY(solo.runtime.frame().camera != before.camera);
        QCOMPARE_GT(solo.runtime.frame().hour, before.hour);
    }

    void eachTechniqueSavesWorkOnTheIsland()
    {
        const auto work = [](FeatureSet without) {
            Solo solo(island(), {.preset = Preset::Low, .without = without});
            solo.settle();
            return std::tuple(solo.runtime.lists().budgeted(),
                              solo.runtime.streamer().counters().piecesBuilt);
        };
        const auto [usual, built] = work({});
        for (const Feature feature :
             {Feature::Culling, Feature::OcclusionCulling, Feature::DetailLevels})
            QCOMPARE_GT(std::get<DrawLoad>(work(setOf({feature}))).triangles,
                        usual.triangles * 1.2);
        QCOMPARE_GT(std::get<DrawLoad>(work(setOf({Feature::Merging}))).drawCalls,
                    usual.drawCalls + 20);
        QCOMPARE_GT(std::get<int>(work(setOf({Feature::Streaming}))), built);
    }

    void listsTheFifteenHeaviestMeshes()
    {
        Solo solo(island(), {.preset = Preset::High});
        solo.settle();
        const std::vector<HeavyMesh> meshes = heaviestMeshes(solo.runtime);
        QCOMPARE(meshes.size(), 15U);
        QVERIFY(std::ranges::is_sorted(meshes, std::greater(), &HeavyMesh::total));
        QCOMPARE(meshes[0].total(), std::ranges::max(solo.runtime.lists()[Pass::Main] |
                                                     std::views::transform(&Draw::allTriangles)));
        QVERIFY(std::ranges::contains(meshes, true, &HeavyMesh::castsShadow));
        QVERIFY(std::ranges::contains(meshes, false, &HeavyMesh::castsShadow));
    }
};

const Suite kProfilerSuite = Suite::of<ProfilerTest>();

} // namespace sf::test

#include "tst_Profiler.moc"
