#include "base/Text.h"
#include "core/Allocations.h"
#include "core/Solo.h"
#include "pilots/ReplayPilot.h"
#include "pilots/RoutePilot.h"
#include "profiling/Recorder.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

RuntimeOptions keepingAll(RuntimeOptions options)
{
    options.framesKept = Recorder::kFrames;
    return options;
}

struct Recorded : Solo {
    Recorded(const WorldPtr& world, RuntimeOptions options)
        : Solo(world, keepingAll(std::move(options))), recorder(runtime)
    {
    }

    void record(double seconds, double hertz = 60)
    {
        for (long count = std::lround(seconds * hertz); count > 0; --count) {
            frame(hertz);
            recorder.notePresented();
            recorder.noteHandedOver();
            recorder.observe();
        }
    }

    bool said(FrameEvent::Source source, std::string_view words) const
    {
        return std::ranges::any_of(recorder.timeline().events.copy(), [&](const FrameEvent& one) {
            return one.source == source && one.text.view().contains(words);
        });
    }

    Recorder recorder;
};

} // namespace

class RecorderTest : public QObject {
    Q_OBJECT

private slots:
    void aRingIsSeenOldestFirstHoweverItHasWrapped()
    {
        RingBuffer<int> ring(5);
        std::vector<int> expected;
        for (int item = 0; item < 13; ++item) {
            ring.push(item);
            expected.push_back(item);
            if (expected.size() > 5)
                expected.erase(expected.begin());
            QCOMPARE(ring.all().copy(), expected);
            QCOMPARE(ring.all().slice(1, 9).copy(),
                     std::vector(expected.begin() + 1, expected.end()));
            QCOMPARE(ring.all().countWhile([&](int held) { return held < item; }),
                     expected.size() - 1);
        }
    }

    void itKeepsFiveMinutesWithoutAllocating()
    {
        Recorded game(worldWith(piece("lamp", {2, 2}), 64), {});
        game.record(5, 20);
        const std::size_t before = allocationsSoFar();
        game.commands.pinRung(0);
        game.record(1, 20);
        const std::size_t afterDecision = allocationsSoFar();
        QCOMPARE_GT(afterDecision, before);
        game.record(400, 20);
        QCOMPARE(allocationsSoFar(), afterDecision);
        const Timeline timeline = game.recorder.timeline();
        QCOMPARE(std::round((timeline.frames.back().time - timeline.frames.front().time).count()),
                 300);
        QVERIFY(timeline.events.empty());
        QCOMPARE_GT(timeline.sights.size(), 500);

        game.runtime.finishFrame({.time = game.now + Seconds(900), .kind = FrameKind::Idle});
        game.recorder.noteHandedOver();
        game.recorder.observe();
        QCOMPARE(game.recorder.timeline().frames.size(), timeline.frames.size() + 1);

        // Nor does going on after that pause lose what came before it.
        game.runtime.finishFrame({.time = game.now + Seconds(901), .frameMs = 50}, {});
        game.recorder.observe();
        QCOMPARE_GE(game.recorder.timeline().frames.size(), timeline.frames.size());
    }

    void aGpuTimeIsKeptWithTheFrameThatItMeasured()
    {
        Recorded game(worldWith("", 64), {});
        for (const float reading : {1.0F, 2.0F, 95.0F, 4.0F})
            game.runtime.finishFrame({.gpuMs = reading});
        const RingBuffer<FrameRecord>& history = game.runtime.history();
        QCOMPARE(history[0].gpuMs, 95.0F);
        QCOMPARE(history[1].gpuMs, 4.0F);
        QVERIFY(!history[2].gpuMs && !history[3].gpuMs);
    }

    void itNamesWhatWasUploadedLitAndDecided()
    {
        Recorded game(worldWith(piece("hut", {900, 0}, "name = 'boathouse'") +
                                piece("lamp", {905, 5}, "name = 'beacon'")),
                      {});
        game.commands.travelTo({.at = {560, 0}});
        game.record(1);
        QVERIFY(!game.said(FrameEvent::Source::Streaming, "boathouse"));
        game.commands.travelTo({.at = {900, 10}});
        game.commands.pinRung(11);
        game.record(1);
        QVERIFY(game.said(FrameEvent::Source::Streaming, "Upload of "));
        QVERIFY(game.said(FrameEvent::Source::Lights, "beacon"));
        QVERIFY(game.said(FrameEvent::Source::Governor, "Vertex lighting"));
    }

    void sightsCountThePrefabsInViewAndNoOthers()
    {
        Recorded game(
            worldWith(piece("hut", {0, -20}) + piece("hut", {6, -20}) + piece("lamp", {0, 150})),
            {});
        game.record(2);
        const Timeline timeline = game.recorder.timeline();
        std::map<std::string, int> seen;
        for (const TriangleSample& sight : timeline.sights)
            seen[timeline.header->subjects[sight.subject].name] = sight.triangles;
        QCOMPARE(seen["hut"], 2 * findNamed(game.runtime.world().prefabs, "hut")->triangles.near);
        QVERIFY(!seen.contains("lamp"));
    }

    void aStandpointGivesTheSameViewAgain()
    {
        Recorded game(island(), {.startAt = *findNamed(island()->places, "harbour")});
        game.record(1);
        game.commands.setOrbit({5, 0.4F, 11});
        game.record(2);
        const Camera before = game.runtime.frame().camera;
        const Standpoint standpoint = game.runtime.history().newest().standpoint;
        for (const Vec2 away : {Vec2(0, 22), flat(standpoint.feet()) + 3.0F}) {
            game.commands.travelTo({.at = away}, Orbit());
            game.record(1);
            game.commands.travelTo(placeOf(standpoint), orbitOf(standpoint));
            game.record(2);
            QCOMPARE_LT(glm::distance(game.runtime.frame().camera.position, before.position),
                        0.05F);
        }
    }

    void aReplayFollowsThePathAtAnotherFrameRate_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<float>("slack");
        QTest::newRow("walking") << "village" << 0.6F;
        QTest::newRow("running") << "hills" << 1.5F;
        QTest::newRow("stairs") << "stairs" << 1.0F;
        QTest::newRow("driving") << "tour" << 8.0F;
        QTest::newRow("flying") << "flight" << 15.0F;
    }

    EXHAUSTIVE void aReplayFollowsThePathAtAnotherFrameRate()
    {
        QFETCH(QString, name);
        QFETCH(float, slack);
        const Route& route = *findNamed(island()->routes, name.toStdString());
        Recorded first(island(),
                       {.startAt = RoutePilot::startOf(route), .clock = message::Clock{19}});
        first.settle();
        const Seconds began = first.now;
        RoutePilot pilot(route);
        first.commands.setPilot(&pilot);
        first.record(15, 40);
        const Timeline path = first.recorder.timeline().between(began);

        Solo second(island());
        second.settle();
        ReplayPilot replay(second.runtime, path.frames);
        second.commands.setPilot(&replay);
        for (int frame = 0; frame < 25 * 20 && !replay.finished(); ++frame)
            second.frame(25);
        QVERIFY(replay.finished());
        QCOMPARE(replay.journeys(), 1);
        QCOMPARE_LT(glm::distance(second.feet(), first.feet()), slack);
        QCOMPARE_LT(std::abs(second.runtime.clock().hour - first.runtime.clock().hour), 0.03F);
        QCOMPARE_LT(std::abs(turnBetween(second.runtime.frame().camera.heading,
                                         first.runtime.frame().camera.heading)),
                    0.1F);
    }
};

const Suite kRecorderSuite = Suite::of<RecorderTest>();

} // namespace sf::test

#include "tst_Recorder.moc"
