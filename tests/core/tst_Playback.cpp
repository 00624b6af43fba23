#include "capture/CaptureReader.h"
#include "core/Allocations.h"
#include "core/Solo.h"
#include "core/Together.h"
#include "profiling/Recorder.h"
#include "support/Recordings.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QTemporaryDir>

namespace sf::test {
namespace {

/// A crate that falls in front of the spawn, a lamp, and monsters.
WorldPtr livelyWorld(const std::string& more = {})
{
    return worldWith("[prefab.crate]\nbody = { mass = 5 }\nparts = [{ shape = 'box', size = [1, 1, "
                     "1], colour = '#b98a4e' }]\n"
                     "[[wilds]]\nname = 'w'\ngate = [0, 0]\npoints = [[8, -40], [60, 0], [8, "
                     "40]]\nmonsters = 5\n" +
                         piece("crate", {-2, -8}, "above = 12") + piece("lamp", {2, -6}) +
                         piece("hut", {-9, -20}) + more,
                     256);
}

/// What a frame showed of all that moves.
struct Glimpse {
    Vec3 camera{};
    std::vector<Vec3> things;
    std::vector<DrawRecord> draws;

    static Glimpse of(const Runtime& runtime)
    {
        const Frame& frame = runtime.frame();
        Glimpse seen{frame.camera.position, {frame.player.avatar.feet}};
        for (const RemotePlayer& other : frame.others)
            seen.things.push_back(other.avatar.feet);
        for (const MonsterView& monster : frame.combatView->monsters)
            seen.things.push_back(monster.state.feet);
        seen.things.push_back(runtime.entities().entityOf(0)->transform.position);
        seen.draws.assign_range(runtime.lists() | std::views::join |
                                std::views::transform(&DrawRecord::of));
        return seen;
    }
};

/// Two players in a lively world, of whom the first is recorded.
struct RecordedPair {
    explicit RecordedPair(int frames)
    {
        both.second.commands.setControls({.forward = 0.4F});
        for (int count = 0; count < frames; ++count) {
            frame();
            seen.push_back(Glimpse::of(runtime));
        }
    }

    void frame()
    {
        both.frame();
        record();
    }

    void record()
    {
        recorder.notePresented();
        recorder.noteHandedOver();
        runtime.finishFrame({.time = both.gathering.now, .frameMs = 1000 * kStepSeconds});
        recorder.observe();
    }

    Recording recording() const
    {
        Recording all = recorder.timeline().copy();
        all.header.facts["world"] = runtime.world().name;
        return all;
    }

    Together both{livelyWorld(), {.at = {0, 0}}, {.at = {1, -3}}};
    Runtime& runtime = both.first.runtime;
    Recorder recorder{runtime};
    std::vector<Glimpse> seen;
};

std::shared_ptr<const PastFrame> showFrame(Solo& viewer, const Timeline& timeline,
                                           std::size_t index)
{
    auto past = std::make_shared<const PastFrame>(
        PastFrame::at(timeline, index, viewer.runtime.simulation().world()));
    viewer.runtime.showPast(past);
    viewer.settle();
    viewer.frame();
    return past;
}

} // namespace

class PlaybackTest : public QObject {
    Q_OBJECT

private slots:
    void aReopenedCaptureDrawsThePlayersMonstersAndBodiesThatWereThere()
    {
        const RecordedPair game(240);
        QVERIFY(writeCapture(path("both"), game.recording().timeline()));
        const Recording capture = readCapture(path("both")).value();
        QCOMPARE_GE(game.seen.back().things.size(), 4);
        QCOMPARE_GT(game.seen[10].things.back().y - game.seen.back().things.back().y, 3);

        Solo viewer(livelyWorld());
        Random random(5);
        for (int trial = 0; trial < 20; ++trial) {
            const std::size_t index = 10 + random.below(230);
            const auto past = showFrame(viewer, capture.timeline(), index);
            const Glimpse& then = game.seen[index];
            const Glimpse now = Glimpse::of(viewer.runtime);
            QCOMPARE(past->fit, PastFrame::Fit::Same);
            QVERIFY(past->state->draws == then.draws);
            QCOMPARE(now.draws.size(), then.draws.size());
            QCOMPARE_LT(glm::distance(now.camera, then.camera), 0.01F);
            QCOMPARE(now.things.size(), then.things.size());
            // A body is recorded at its last step, and was drawn up to one before.
            for (const auto& [is, was] : std::views::zip(now.things, then.things))
                QCOMPARE_LT(glm::distance(is, was), &is == &now.things.back() ? 0.3F : 0.01F);
        }
    }

    void theCameraIsFreeInThePastAndThePresentIsAsItWasLeft()
    {
        const RecordedPair game(30);
        Solo viewer(livelyWorld(), {.startAt = Place{.at = {-60, 60}}});
        viewer.settle();
        const Vec3 feet = viewer.feet();
        const Orbit orbit = viewer.runtime.orbit();

        showFrame(viewer, game.recorder.timeline(), 20);
        QVERIFY(!viewer.runtime.wantsFrame());
        viewer.commands.setControls({.forward = 1});
        viewer.play(0.5);
        viewer.commands.turnCamera(0.5F, 0);
        viewer.play(0.5);
        QCOMPARE_GT(glm::distance(viewer.runtime.frame().camera.position, game.seen[20].camera), 3);
        QCOMPARE(viewer.runtime.frame().others.size(), 1);

        viewer.commands.setControls({});
        viewer.runtime.showPast(nullptr);
        viewer.settle();
        QVERIFY(viewer.runtime.frame().others.empty() && !viewer.runtime.inspection().freeCamera);
        QVERIFY(viewer.feet() == feet && viewer.runtime.orbit() == orbit);
    }

    void aCaptureOfAnEditedOrAnotherWorldShowsWhatItCan()
    {
        Recording capture = RecordedPair(30).recording();
        Solo edited(livelyWorld(piece("hut", {30, 30})));
        QCOMPARE(showFrame(edited, capture.timeline(), 20)->fit, PastFrame::Fit::Edited);
        QCOMPARE(edited.runtime.frame().others.size(), 1);

        capture.header.facts["world"] = "Atlantis";
        const auto elsewhere = showFrame(edited, capture.timeline(), 20);
        QVERIFY(elsewhere->fit == PastFrame::Fit::Other && elsewhere->state->roster.size() == 1);
        QVERIFY(edited.runtime.frame().others.empty());
    }

    void anOlderCaptureShowsWhereThePlayerStood()
    {
        Solo viewer(worldWith(""));
        Recording old = inventRecording(100);
        old.header.facts["world"] = viewer.runtime.world().name;
        const auto past = showFrame(viewer, old.timeline(), 50);
        QVERIFY(!past->state && past->lack.starts_with("An older capture"));
        QCOMPARE(viewer.runtime.frame().player.avatar.feet.x, 50);
        QCOMPARE_NEAR(viewer.runtime.frame().camera.position.z, 7, 0.1);
    }

    void recordingAllocatesNothing()
    {
        RecordedPair game(120);
        const auto log = std::make_shared<ZoneLog>();
        ZoneLog::attach(log.get());
        game.recorder.watch(ZoneThread::Gui, log);
        for (int count = 0; count < 120; ++count) {
            game.both.frame();
            const std::size_t before = allocationsSoFar();
            game.record();
            QCOMPARE(allocationsSoFar(), before);
        }
        QVERIFY(!zonesOf(game.recorder.timeline(), 200, 201).at(0).empty());
    }

    void damagedDetailsAreRefusedOrShownButHarmNothing()
    {
        const Recording sound = RecordedPair(60).recording();
        std::array<std::string, FrameDetail::kParts> parts;
        QVERIFY(sound.details->visit(
            sound.frames[50].time, sound.frames[50].time,
            [&](const FrameDetail& detail) { std::ranges::copy(detail.parts, parts.begin()); }));

        Solo viewer(livelyWorld());
        Random random(9);
        int refused = 0;
        for (int trial = 0; trial < 600; ++trial) {
            auto damaged = parts;
            std::string& part = damaged[1 + random.below(FrameDetail::kParts - 1)];
            part.resize(trial % 4 == 0 ? random.below(part.size() + 1) : part.size() + 1);
            for (int count = trial % 4; count > 0; --count)
                part[random.below(part.size())] = static_cast<char>(random.below(256));
            part.resize(part.size() - (trial % 4 == 0 ? 0 : 1));

            FrameDetail detail{sound.frames[50].time};
            std::ranges::copy(damaged, detail.parts.begin());
            DetailLog log;
            log.add(detail);
            Timeline timeline = sound.timeline();
            timeline.details = &log;
            const auto past = std::make_shared<const PastFrame>(
                PastFrame::at(timeline, 50, viewer.runtime.simulation().world()));
            refused += past->lack.contains("damaged");
            viewer.runtime.showPast(past);
            viewer.frameWithoutBuilds();
        }
        QVERIFY(refused > 100 && refused < 550);
    }

    void aGlanceReadsOnlyTheFramesRoundATime()
    {
        const Recording all = inventRecording(20'000);
        QVERIFY(writeCapture(path("long"), all.timeline()));
        for (const std::size_t index : {0UZ, 11'111UZ, 19'999UZ}) {
            const CaptureReader::Glance seen =
                CaptureReader(path("long")).glance(all.frames[index].time).value();
            const Timeline stretch = seen.recording.timeline();
            QVERIFY(!seen.whole && stretch.frames.size() == CaptureReader::kGlanceFrames);
            QCOMPARE_NEAR(stretch.frames[stretch.frameAt(all.frames[index].time - Seconds(1e-5))]
                              .time.count(),
                          all.frames[index].time.count(), 1e-5);
            QCOMPARE_NEAR(seen.last.count(), all.frames.back().time.count(), 1e-5);
        }
    }

    void aCaptureIsReadOnAsItGrowsAndAgainWhenItIsReplaced()
    {
        Recording all = RecordedPair(200).recording();
        const Seconds middle = all.frames[99].time;
        all.markers = {{all.frames[5].time, "first"}};
        CaptureFile writer = CaptureFile::create(path("growing"), all.header).value();
        CaptureReader reader(path("growing"));
        Recording read = reader.readOn().value();
        QVERIFY(read.frames.empty() && writer.append(all.timeline().between(Seconds(-1), middle)));
        extend(read, reader.readOn().value());

        all.markers[0].note = "second";
        Timeline rest = all.timeline().between(middle);
        rest.markers = all.markers;
        QVERIFY(writer.append(rest));
        extend(read, reader.readOn().value());
        QVERIFY(!reader.replaced() && reader.readOn()->frames.empty());
        QCOMPARE(read.frames.size(), 200);
        QCOMPARE(read.sights.size(), all.sights.size());
        QCOMPARE(read.header.subjects[read.sights.back().subject].name,
                 all.header.subjects[all.sights.back().subject].name);
        QVERIFY(read.markers.size() == 1 && read.markers[0].note == "second");
        QVERIFY(PastFrame::at(read.timeline(), 150, livelyWorld()).whole());

        QVERIFY(writeCapture(path("growing"), inventRecording(300).timeline()));
        QCOMPARE(reader.readOn()->frames.size(), 300);
        QVERIFY(reader.replaced());
    }

private:
    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }

    QTemporaryDir m_folder;
};

const Suite kPlaybackSuite = Suite::of<PlaybackTest>();

} // namespace sf::test

#include "tst_Playback.moc"
