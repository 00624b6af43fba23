#include "analysis/Comparison.h"
#include "analysis/Predictors.h"
#include "analysis/StudentsT.h"
#include "support/Recordings.h"
#include "support/Suite.h"

namespace sf::test {
namespace {

using Measure = Comparison::Measure;
using Verdict = Comparison::Verdict;

/// Each value is `memory` of the last and a random step, as neighbouring frames are.
std::vector<double> wander(Random& random, int count, double memory)
{
    std::vector<double> values(count);
    double value = 0;
    for (double& next : values)
        next = value = value * memory + random.between(-1, 1);
    return values;
}

const Predictor& predictorIn(const Predictors& found, Half half, std::string_view key)
{
    return *std::ranges::find_if(found.all, [&](const Predictor& predictor) {
        return predictor.half == half && predictor.counter->key == key;
    });
}

Comparison compareTwo(const Recording& before, const Recording& after)
{
    return compare({&before, 1}, {&after, 1});
}

/// `triangles` are a statue's, in the square, beside the houses that are always there.
Recording withStatue(int triangles, Seed seed)
{
    Recording recording = inventRecording(1000, seed, [&](FrameRecord& frame, int) {
        frame.triangles += triangles;
        frame.swapMs += static_cast<float>(triangles) / 5000;
    });
    using enum Subject::Kind;
    recording.header.subjects = {{Region, "square"}, {Prefab, "house"}, {Prefab, "statue"}};
    for (const Seconds time : {Seconds(1), Seconds(2)}) {
        const int houses = 20'000 + static_cast<int>(seed) * 100;
        recording.sights.append_range(std::array<TriangleSample, 3>{
            {{time, 0, houses + triangles}, {time, 1, houses}, {time, 2, triangles}}});
    }
    return recording;
}

/// Three seconds on a shared machine, whose speed drifts and which stalls a run about once in two.
/// Half of its stalls look like the program's own. `stallMs` is added to Physics every 2 s.
Recording noisyRun(Random& random, float stallMs)
{
    const float swapMs = random.between(18.5F, 19.5F);
    const int first = static_cast<int>(random.between(0, 90));
    return inventRecording(135, 1, [&](FrameRecord& frame, int index) {
        frame.swapMs = swapMs + random.between(-2, 2);
        if (random.between(0, 270) < 1)
            (random.between(0, 1) < 0.5F ? frame.frameMs : frame.swapMs) +=
                20 / random.between(0.1F, 1);
        frame.ms(Phase::Physics) += index % 90 == first ? stallMs : 0;
    });
}

/// As compare --run does it. `run` is given 0 for before and 1 for after.
Comparison compareInPairs(const std::function<Recording(int side)>& run)
{
    std::array<std::vector<Recording>, 2> runs;
    for (int pairs = 1;; ++pairs) {
        for (const int side : {0, 1})
            runs[side].push_back(run(side));
        if (pairs < 4)
            continue;
        Comparison comparison = comparePaired(runs[0], runs[1]);
        if (comparison.settled() || pairs == 16)
            return comparison;
    }
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void theAverageAndTheLowAreAsDefined()
    {
        Recording recording = inventRecording(1002);
        for (int index = 0; index < 1002; ++index)
            recording.frames[index].frameMs = index < 990 ? 10 : index < 999 ? 20 : 200;
        recording.frames[1000].kind = FrameKind::WarmUp;
        recording.frames[1001].kind = FrameKind::Idle;
        const Summary summary = summarise(recording.timeline()).value();
        QCOMPARE(summary.frames, 1000);
        QCOMPARE(summary.leftOut, 2);
        QCOMPARE(qRound(summary.averageFps * 100), 9728);
        QCOMPARE(qRound(summary.lowFps * 10), 263);
        QCOMPARE(summary.frameMs.p99, 10);
        QCOMPARE(summary.frameMs.max, 200);
    }

    void eachFrameIsLimitedByItsSlowerHalf()
    {
        Recording recording = inventRecording(400, 1, [](FrameRecord& frame, int index) {
            frame.gpuMs = index < 100 ? 1 : 6;
            frame.swapMs = *frame.gpuMs;
        });
        QCOMPARE(summarise(recording.timeline())->cpuShare, 0.25);
        QCOMPARE(summarise(recording.timeline())->gpuShare, 0.75);

        for (FrameRecord& frame : recording.frames) {
            frame.gpuMs = 0.2F;
            frame.frameMs = 10 * (frame.cpuMs() + 1);
        }
        QCOMPARE(summarise(recording.timeline())->cpuShare, 0);
        QCOMPARE(summarise(recording.timeline())->gpuShare, 0);
    }

    void aPhaseThatWaitedForACoreStillLimitsItsFrame()
    {
        FrameRecord frame{.frameMs = 332, .mainMs = 95, .swapMs = 120};
        frame.ms(Phase::Physics) = 204;
        QCOMPARE(frame.limit(), Half::Cpu);
    }

    void theDriversWorkIsTheCpus()
    {
        const FrameRecord frame{
            .frameMs = 33, .mainMs = 2, .swapMs = 30, .gpuMs = 6, .driverMs = 18};
        QCOMPARE(frame.limit(), Half::Cpu);
    }

    void theMapFindsTheSlowPlace()
    {
        const Recording recording = inventRecording(1000, 1, [](FrameRecord& frame, int) {
            frame.swapMs += frame.standpoint.x > 80 && frame.standpoint.x < 85 ? 30 : 0;
        });
        const FrameTimeMap map = mapOf(recording.timeline());
        QCOMPARE(map.places.at(0).place, "east");
        QCOMPARE(std::ranges::max(map.cells, {}, &FrameTimeMap::Area::meanMs).centre.x, 82.5F);
    }

    void unrelatedDriftsAreRarelyAFinding()
    {
        Random random(5);
        int found = 0;
        int foundNaively = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const Correlation correlation =
                correlate(wander(random, 3000, 0.98), wander(random, 3000, 0.98)).value();
            found += correlation.found();
            foundNaively += Correlation{correlation.r, 3000}.found();
        }
        QCOMPARE_LE(found, 16);
        QCOMPARE_GT(foundNaively, 120);
    }

    void eachHalfGetsItsOwnPredictor()
    {
        Random random(3);
        const Recording recording = inventRecording(2000, 1, [&](FrameRecord& frame, int) {
            frame.drawCalls = static_cast<int>(random.between(20, 80));
            frame.thingsInView = 20 * frame.drawCalls;
            frame.triangles = static_cast<int>(random.between(20'000, 90'000));
            frame.ms(Phase::Render) = 0.02F * frame.drawCalls;
            frame.gpuMs = frame.triangles / 1e4F + random.between(0, 1);
        });
        const Predictors found = findPredictors(recording.timeline());
        const Predictor& draws = predictorIn(found, Half::Cpu, "draw_calls");
        QCOMPARE_LT(std::abs(draws.msPerUnit - 0.02), 0.001);
        QCOMPARE(draws.inseparableFrom, std::vector{&columnNamed("things_in_view")});
        QVERIFY(predictorIn(found, Half::Gpu, "triangles").correlation.found());
        QVERIFY(predictorIn(found, Half::Gpu, "triangles").inseparableFrom.empty());
        QVERIFY(!predictorIn(found, Half::Cpu, "triangles").correlation.found());
        QVERIFY(std::ranges::contains(found.constant, &columnNamed("players")));
        QCOMPARE(found.drawCallsPerThing, 0.05);
    }

    void intervalsFromBlocksHoldTheTruth_data()
    {
        QTest::addColumn<Statistic>("statistic");
        QTest::newRow("mean") << Statistic();
        QTest::newRow("median") << kMedian;
    }

    void intervalsFromBlocksHoldTheTruth()
    {
        QFETCH(Statistic, statistic);
        Random random(9);
        std::vector<double> cuts;
        for (int block = 1; block <= 20; ++block)
            cuts.push_back(block / 20.0);
        int missed = 0;
        int sawShift = 0;
        for (int trial = 0; trial < 100; ++trial) {
            const std::vector<double> before = wander(random, 1200, 0.9);
            std::vector<double> after = wander(random, 1200, 0.9);
            for (double& value : after)
                value += 1;
            const Difference difference =
                differenceByBlocks({before, cuts}, {after, cuts}, statistic);
            missed += difference.low > 1 || difference.high < 1;
            sawShift += difference.certain() > 0;
        }
        QCOMPARE_LE(missed, 10);
        QCOMPARE_GE(sawShift, 85);
    }

    void aRegressionIsBeyondBothNoiseAndTheThreshold()
    {
        const auto longerBy = [](float ms, float noise) {
            return inventRecording(400, 2, [=](FrameRecord& frame, int index) {
                frame.swapMs += ms + (index / 50 % 2 == 0 ? noise : -noise);
            });
        };
        const Recording before = inventRecording(400);
        QCOMPARE(compareTwo(before, longerBy(1, 0)).verdict(), Verdict::Slower);
        QCOMPARE(compareTwo(before, longerBy(-1, 0)).verdict(), Verdict::Faster);
        QCOMPARE(compareTwo(before, longerBy(0.3F, 0)).verdict(), Verdict::Same);
        QCOMPARE(compareTwo(longerBy(0, -5), longerBy(1, 5)).verdict(), Verdict::Inconclusive);
        QCOMPARE(compareTwo(inventRecording(3), longerBy(9, 0)).verdict(), Verdict::Inconclusive);
    }

    void theUpsAndDownsOfASharedWayAreNotNoise()
    {
        const auto walk = [](float slowdown, bool located) {
            Seconds time{};
            Recording run =
                inventRecording(qRound(1000 / slowdown), 1, [&](FrameRecord& frame, int) {
                    frame.standpoint.x = static_cast<float>(10 * time.count());
                    frame.swapMs = (time < Seconds(8) ? 10 : 40) * slowdown - 3;
                    time += Seconds((frame.swapMs + 3) / 1000);
                });
            run.header.known[columnIndex("x")] = located;
            return run;
        };
        QCOMPARE(compareTwo(walk(1, true), walk(1.1F, true)).verdict(), Verdict::Slower);
        QCOMPARE(compareTwo(walk(1, false), walk(1.1F, false)).verdict(), Verdict::Inconclusive);
    }

    void pairedRunsTakeTheirNoiseFromBetweenThem()
    {
        Random random(4);
        const auto verdictAt = [&](float slowdown) {
            const auto run = [&](int side) {
                const float extraMs = random.between(-0.8F, 0.8F) + side * 10 * slowdown;
                return inventRecording(20, 1,
                                       [=](FrameRecord& frame, int) { frame.swapMs += extraMs; });
            };
            return compareInPairs(run).verdict();
        };
        int falseAlarms = 0;
        int caught = 0;
        for (int trial = 0; trial < 100; ++trial) {
            falseAlarms += verdictAt(0) == Verdict::Slower;
            caught += verdictAt(0.15F) == Verdict::Slower;
        }
        QCOMPARE_LE(falseAlarms, 3);
        QCOMPARE_GE(caught, 98);
    }

    void studentsTIsAsTheTablesHaveIt()
    {
        QCOMPARE_NEAR(studentsT(1, 0.01), 63.657, 0.001);
        QCOMPARE_NEAR(studentsT(4, 0.05), 2.776, 0.001);
        QCOMPARE_NEAR(studentsT(24, 0.01), 2.797, 0.001);
        QCOMPARE_NEAR(studentsT(120, 0.05), 1.980, 0.001);
    }

    void intervalsFromUnequalRunsHoldTheTruth()
    {
        Random random(8);
        for (const auto& [before, after] : {std::pair{3, 3}, {8, 4}, {1, 5}, {4, 1}}) {
            const auto runsOf = [&](int count) {
                std::vector<double> runs(count);
                for (double& run : runs)
                    run = wander(random, 12, 1).back();
                return runs;
            };
            int missed = 0;
            for (int trial = 0; trial < 1000; ++trial) {
                const std::vector<double> earlier = runsOf(before);
                missed += differenceByRuns(earlier, runsOf(after)).certain() != 0;
            }
            QVERIFY2(missed >= 20 && missed <= 70, qPrintable(QString::number(missed)));
        }
    }

    void whatDiffersBetweenWholeRunsIsNoise()
    {
        const auto runsWith = [](std::initializer_list<float> extras) {
            std::vector<Recording> runs;
            for (const float ms : extras)
                runs.push_back(
                    inventRecording(400, 1, [=](FrameRecord& frame, int) { frame.swapMs += ms; }));
            return runs;
        };
        QCOMPARE(compare(runsWith({0}), runsWith({1})).verdict(), Verdict::Slower);
        QVERIFY(!compare(runsWith({0}), runsWith({1})).noiseKnown());
        QCOMPARE(compare(runsWith({0, 1.5F, -1.5F}), runsWith({1, 2.5F, -0.5F, 1})).verdict(),
                 Verdict::Inconclusive);
        QCOMPARE(compare(runsWith({0, 0.1F, -0.1F}), runsWith({1, 1.1F, 0.9F, 1})).verdict(),
                 Verdict::Slower);
        QCOMPARE(compare(runsWith({0, 1.5F, -1.5F}), runsWith({1})).verdict(),
                 Verdict::Inconclusive);
        std::vector<Recording> mixed = runsWith({0, 0});
        mixed[1].header.facts["size"] = "64x64";
        QCOMPARE(compare(mixed, runsWith({0})).warnings.at(0),
                 "Before: the runs' sizes differ: 1280x720, 64x64.");
    }

    void aSlowStretchIsFoundByDistanceWhateverTheFrameRate()
    {
        // Both go north-east, and their positions are stored to a centimetre.
        const auto walk = [](int frames, Seed seed, float extraMs) {
            return inventRecording(frames, seed, [=](FrameRecord& frame, int) {
                const float metres = frame.standpoint.x;
                frame.standpoint.x = std::round(metres * 80) / 100;
                frame.standpoint.z = std::round(metres * -60) / 100;
                frame.swapMs += metres >= 80 && metres < 82 ? extraMs : 0;
            });
        };
        const Comparison comparison = compare(std::array{walk(20'000, 1, 0), walk(19'000, 2, 0)},
                                              std::array{walk(900, 3, 6), walk(1000, 4, 6)});
        QCOMPARE(comparison.places.at(0).place, "east");
        QCOMPARE(comparison.route.size(), 50);
        for (const StretchDifference& stretch : comparison.route)
            QCOMPARE_NEAR(stretch.frameMs.change(), stretch.fromMetres == 80 ? 6 : 0, 0.5);
    }

    void theRouteEndsWhereTheRunsPartAndLeavesOutJumps()
    {
        const auto walk = [](float southAtHalfway) {
            return inventRecording(1000, 1, [=](FrameRecord& frame, int index) {
                frame.standpoint.z = index >= 500 ? southAtHalfway : 0;
            });
        };
        QCOMPARE_NEAR(compareTwo(walk(500), walk(500)).route.back().toMetres, 100, 0.5);
        QCOMPARE_NEAR(compareTwo(walk(0), walk(500)).route.back().toMetres, 50, 0.5);
        Recording log = walk(0);
        log.header.known[columnIndex("x")] = false;
        const Comparison unlocated = compareTwo(walk(0), log);
        QVERIFY(unlocated.route.empty() && unlocated.places.empty());
    }

    void aFewStallsAreARegressionThoughTheMeanHolds()
    {
        const auto stalling = [](int every, Seed seed) {
            return inventRecording(3600, seed, [=](FrameRecord& frame, int index) {
                frame.ms(Phase::Lights) += index % every == 100 ? 160 : 0;
            });
        };
        const Recording before = inventRecording(3600);
        const Comparison comparison = compareTwo(before, stalling(360, 2));
        QCOMPARE(comparison.verdictOn(Measure::Mean), Verdict::Same);
        QCOMPARE(comparison.verdictOn(Measure::Tail), Verdict::Slower);
        QCOMPARE(comparison.verdictOn(Measure::Hitches), Verdict::Slower);
        QCOMPARE(comparison.verdict(), Verdict::Slower);
        QCOMPARE(compareTwo(before, stalling(3600, 2)).verdict(), Verdict::Inconclusive);
        QCOMPARE(compareTwo(stalling(360, 1), stalling(360, 2)).verdict(), Verdict::Same);

        // The stalls are drawn where they are.
        const Histogram& times = comparison.frameTimes[1];
        const std::size_t last = times.shares.size() - 1;
        QVERIFY(times.startOf(last) > 160 && times.startOf(last + 1) < 182);
        QCOMPARE_GT(times.shares[last], 0);
    }

    void pairedRunsCatchStallsAndPassAMachinesOwn()
    {
        Random random(6);
        constexpr int kTrials = 100;
        int falseAlarms = 0;
        int caught = 0;
        std::size_t pairs = 0;
        for (int trial = 0; trial < kTrials; ++trial) {
            const Comparison same = compareInPairs([&](int) { return noisyRun(random, 0); });
            falseAlarms += same.verdict() == Verdict::Slower;
            pairs += same.runs[0];
            caught += compareInPairs([&](int side) {
                          return noisyRun(random, side * 150.0F);
                      }).verdict() == Verdict::Slower;
        }
        qInfo("%d false alarms and %d caught in %d; %.1f pairs to pass", falseAlarms, caught,
              kTrials, 1.0 * pairs / kTrials);
        QCOMPARE_LE(falseAlarms, kTrials / 50);
        QCOMPARE_GE(caught, kTrials - kTrials / 50);
        QCOMPARE_LE(pairs, 6U * kTrials);
    }

    void whatChangedIsRankedFirst()
    {
        const Recording before = withStatue(0, 1);
        const auto first = [&](const Recording& after) {
            const Comparison::Change change = compareTwo(before, after).changes.at(0);
            return formatted("{} {}", change.kind, change.name);
        };
        const auto changed = [](const std::function<void(FrameRecord&)>& change) {
            Recording after = withStatue(0, 2);
            std::ranges::for_each(after.frames, change);
            return after;
        };
        QCOMPARE(first(withStatue(15'000, 2)), "prefab statue");
        QCOMPARE(compareTwo(before, withStatue(15'000, 2)).changes.at(1).name, "square");
        QCOMPARE(first(changed([](auto& frame) { frame.ms(Phase::Lights) += 1; })), "phase Lights");
        QCOMPARE(first(changed([](auto& frame) { frame.swapMs += 2; })), "gpu Drawing");
        QCOMPARE(first(changed([](auto& frame) { frame.swapMs -= (frame.rung = 3); })),
                 "rung 0 to 3");
        QCOMPARE(compareTwo(before, withStatue(0, 2)).changes.size(), 0);
        Recording unsighted = before;
        unsighted.sights.clear();
        QCOMPARE(compareTwo(unsighted, before).changes.size(), 0);
    }

    void otherConditionsAreWarnedOf()
    {
        const Recording before = inventRecording(50);
        Recording after = before;
        after.header.facts["build"] = "newer";
        QCOMPARE(compareTwo(before, after).warnings.size(), 0);
        after.header.facts["size"] = "640x360";
        QCOMPARE(compareTwo(before, after).warnings.at(0),
                 "The sizes differ: 1280x720, then 640x360.");
    }

    void otherGamesAndOptionsAreWarnedOf()
    {
        Recording before = inventRecording(50);
        Recording after = before;
        before.header.facts.insert({{"game", "one.exe"}, {"without", "none"}});
        after.header.facts.insert({{"game", "two.exe"}, {"without", "bloom"}, {"inject", "none"}});
        QCOMPARE(compareTwo(before, after).warnings,
                 (std::vector<std::string>{"The games differ: one.exe, then two.exe.",
                                           "The values of --without differ: none, then bloom."}));
    }
};

const Suite kAnalysisSuite = Suite::of<AnalysisTest>();

} // namespace sf::test

#include "tst_Analysis.moc"
