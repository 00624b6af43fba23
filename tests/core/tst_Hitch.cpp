#include "perf/Hitch.h"
#include "support/Recordings.h"
#include "support/Suite.h"

namespace sf::test {
namespace {

using Stall = std::function<void(FrameRecord&)>;

constexpr int kStalled = 50;

Recording stalledBy(const Stall& stall, bool software = false)
{
    return inventRecording(100, 1, [&](FrameRecord& frame, int index) {
        if (software)
            frame.rasterMs = 12;
        if (index == kStalled)
            stall(frame);
    });
}

/// A graphics card under vsync: the swap waits for the next refresh after all the work is done.
Recording underVsync(float hertz, const Shaping& shape)
{
    return inventRecording(100, 1, [&](FrameRecord& frame, int index) {
        frame.driverMs = 0.5F;
        frame.gpuMs = 2;
        frame.swapMs = 0;
        shape(frame, index);
        const float refreshMs = 1000 / hertz;
        const float workMs = frame.cpuMs() + *frame.gpuMs + frame.swapMs;
        frame.swapMs = std::ceil(workMs / refreshMs) * refreshMs - frame.cpuMs() + *frame.driverMs;
    });
}

/// Spends `ms` in a phase, of which the thread has a core for only a `share`.
void starve(FrameRecord& frame, Phase phase, float ms, float share)
{
    frame.ms(phase) = ms;
    frame.mainMs = -ms * (1 - share);
    frame.awayMs = std::max(ms * (1 - share) - 16, 0.0F);
}

void addCause(const char* name, Cause cause, const char* title, const Stall& stall)
{
    QTest::newRow(name) << cause << title << stall;
}

void addRowsOfABusyMachine()
{
    addCause("stopped in the swap", Cause::Outside, "Outside the program", [](auto& f) {
        f.swapMs = 60;
        f.awayMs = 45;
    });
    addCause("stopped between frames", Cause::Outside, "Outside the program",
             [](auto& f) { f.frameMs = 60; });
    addCause("stopped in a phase", Cause::Outside, "Outside the program", [](auto& f) {
        f.ms(Phase::Lights) = 60;
        f.mainMs = -60;
    });
    addCause("a large upload on a third of a core", Cause::Upload, "Upload", [](auto& f) {
        starve(f, Phase::Render, 100, 0.3F);
        f.uploadBytes = 20'000'000;
    });
    addCause("a small upload while stopped", Cause::Outside, "Outside the program", [](auto& f) {
        starve(f, Phase::Render, 100, 0.02F);
        f.uploadBytes = 1'000'000;
    });
    addCause("work on half a core", Cause::Phase, "Streaming phase",
             [](auto& f) { starve(f, Phase::Streaming, 100, 0.45F); });
    addCause("work on a seventh of a core", Cause::Phase, "Streaming phase",
             [](auto& f) { starve(f, Phase::Streaming, 100, 0.14F); });
    addCause("a panel's work on a third of a core", Cause::Phase, "Interface phase", [](auto& f) {
        f.ms(Phase::Interface) = 33;
        f.frameMs = 67;
    });
    addCause("a panel's usual work while stopped", Cause::Outside, "Outside the program",
             [](auto& f) {
                 f.ms(Phase::Interface) = 5;
                 f.frameMs = 95;
             });
}

} // namespace

class HitchTest : public QObject {
    Q_OBJECT

private slots:
    void theEvidenceNamesTheCause_data()
    {
        QTest::addColumn<Cause>("cause");
        QTest::addColumn<QString>("title");
        QTest::addColumn<Stall>("stall");
        addCause("phase", Cause::Phase, "Lights phase", [](auto& f) { f.ms(Phase::Lights) = 60; });
        addCause("catching up", Cause::CatchUp, "Physics catching up", [](auto& f) {
            f.ms(Phase::Physics) = 60;
            f.steps = 300;
        });
        addCause("one slow step, and the steps that it held up", Cause::Phase, "Physics phase",
                 [](auto& f) {
                     f.ms(Phase::Physics) = 60;
                     f.steps = 5;
                 });
        addCause("burst", Cause::NetworkBurst, "Network burst", [](auto& f) {
            f.ms(Phase::Network) = 60;
            f.messagesIn = 400;
        });
        addCause("the messages of any long frame", Cause::Phase, "Network phase", [](auto& f) {
            f.ms(Phase::Network) = 60;
            f.messagesIn = 6;
        });
        addCause("pipeline", Cause::Pipeline, "New pipeline", [](auto& f) {
            f.ms(Phase::Render) = 60;
            f.newPipelines = 1;
        });
        addCause("pipeline built in the swap", Cause::Pipeline, "New pipeline", [](auto& f) {
            f.swapMs = 60;
            f.newPipelines = 1;
        });
        addCause("upload", Cause::Upload, "Upload", [](auto& f) {
            f.ms(Phase::Scene) = 60;
            f.uploadBytes = 9'000'000;
        });
        addCause("a small upload by chance", Cause::Gpu, "GPU", [](auto& f) {
            f.swapMs = 60;
            f.uploadBytes = 9000;
        });
        addCause("bystanders", Cause::Phase, "Camera phase", [](auto& f) {
            f.ms(Phase::Camera) = 60;
            f.uploadBytes = 9'000'000;
            f.newPipelines = f.steps = f.messagesIn = 90;
        });
        addRowsOfABusyMachine();
        addCause("an upload too small for the stall in Streaming", Cause::Phase, "Streaming phase",
                 [](auto& f) {
                     f.ms(Phase::Streaming) = 100;
                     f.uploadBytes = 400'000;
                 });
        addCause("a shader warmed in play", Cause::Pipeline, "New pipeline", [](auto& f) {
            f.swapMs = 224;
            f.warming = true;
        });
        addCause("a little everywhere", Cause::Unknown, "Unknown",
                 [](auto& f) { f.phaseMs.fill(6); });
    }

    void theEvidenceNamesTheCause()
    {
        QFETCH(Stall, stall);
        const Recording recording = stalledBy(stall);
        const std::vector<Hitch> hitches = findHitches(recording.timeline());
        QCOMPARE(hitches.size(), 1);
        QCOMPARE(hitches[0].frame.time, recording.frames[kStalled].time);
        QTEST(hitches[0].cause, "cause");
        QTEST(QString::fromStdString(hitches[0].title), "title");
    }

    void anUploadIsNamedByTheEventOfItsOwnFrame()
    {
        Recording recording = stalledBy([](FrameRecord& frame) {
            frame.ms(Phase::Render) = 60;
            frame.uploadBytes = 500'000;
        });
        for (const auto& [offset, text] : {std::pair(-1, "hut"), {0, "castle"}, {1, "fence"}})
            recording.events.push_back(
                {recording.frames[kStalled + offset].time, {}, FixedString(text)});
        QCOMPARE(findHitches(recording.timeline()).at(0).title, "castle");
    }

    void anUploadLikeItsNeighboursIsInnocent()
    {
        const Recording recording = inventRecording(100, 1, [](FrameRecord& frame, int index) {
            frame.uploadBytes = 400'000;
            frame.ms(Phase::Scene) += index == kStalled ? 40 : 0;
        });
        QCOMPARE(findHitches(recording.timeline()).at(0).title, "Scene phase");
    }

    void evidenceFitsInItsFrame()
    {
        // Each began while the frame before was being drawn.
        Recording phase = stalledBy([](FrameRecord& frame) { frame.ms(Phase::Physics) = 118; });
        phase.frames[kStalled].frameMs = 100;
        QCOMPARE(findHitches(phase.timeline()).at(0).evidence,
                 "Physics took all of the frame's 100.0 ms, against a usual 0.2.");
        Recording away = stalledBy([](FrameRecord& frame) { frame.awayMs = 118; });
        away.frames[kStalled].frameMs = 100;
        const Hitch hitch = findHitches(away.timeline()).at(0);
        QVERIFY2(hitch.evidence.starts_with(
                     formatted("For about {:.0f} ms", std::floor(100 - hitch.usualMs))),
                 hitch.evidence.c_str());
    }

    void underVsyncTheWaitIsNotTheGpus_data()
    {
        QTest::addColumn<float>("hertz");
        QTest::addColumn<QString>("title");
        QTest::addColumn<Stall>("stall");
        const auto row = [](const char* name, float hertz, const char* title, const Stall& stall) {
            QTest::newRow(name) << hertz << title << stall;
        };
        row("the driver", 60, "Driver", [](auto& f) { f.driverMs = 40; });
        row("the display", 60, "Waiting for the display", [](auto& f) { f.swapMs = 40; });
        row("the GPU", 60, "GPU", [](auto& f) { f.gpuMs = 90; });
        row("one refresh missed at 144 Hz", 144, "Waiting for the display",
            [](auto& f) { f.swapMs = 4; });
        row("a little work that misses one", 144, "Lights phase",
            [](auto& f) { f.ms(Phase::Lights) = 2; });
    }

    void underVsyncTheWaitIsNotTheGpus()
    {
        QFETCH(float, hertz);
        QFETCH(Stall, stall);
        const Recording recording = underVsync(hertz, [&](FrameRecord& frame, int index) {
            if (index == kStalled)
                stall(frame);
        });
        const std::vector<Hitch> hitches = findHitches(recording.timeline());
        QCOMPARE(hitches.size(), 1);
        QTEST(QString::fromStdString(hitches[0].title), "title");
    }

    void aSoftwareRendererIsBlamedOnlyWhileItWorks()
    {
        for (const auto& [rasterMs, cause] :
             {std::pair(110, Cause::Gpu), {32, Cause::Gpu}, {13, Cause::Outside}}) {
            const auto stall = [&](FrameRecord& frame) {
                frame.swapMs = 60;
                frame.rasterMs = rasterMs;
            };
            QCOMPARE(findHitches(stalledBy(stall, true).timeline()).at(0).cause, cause);
        }
    }

    void restsAndSmallWobblesAreNoHitches()
    {
        const std::array<Shaping, 3> shapes{
            [](FrameRecord& frame, int index) { frame.swapMs += index == 100 ? 6 : 0; },
            [](FrameRecord& frame, int index) { frame.swapMs = index == 100 ? 7 : 0; },
            [](FrameRecord& frame, int index) {
                frame.swapMs += index == 100 ? 900 : 0;
                frame.kind = index == 100 ? FrameKind::Idle : FrameKind::Play;
            }};
        for (const Shaping& shape : shapes)
            QCOMPARE(findHitches(inventRecording(200, 2, shape).timeline()).size(), 0);
    }

    void aLongStallIsListedOnceWhereItBegins()
    {
        const Recording recording = inventRecording(200, 2, [](FrameRecord& frame, int index) {
            frame.swapMs += index >= 100 && index < 150 ? 90 : 0;
        });
        const std::vector<Hitch> hitches = findHitches(recording.timeline());
        QCOMPARE(hitches.size(), 1);
        QCOMPARE(hitches[0].frame.time, recording.frames[100].time);
        QCOMPARE(hitches[0].cause, Cause::Gpu);
    }

    void aStallStraightAfterLoadingIsListedWhereItEnds()
    {
        const Recording recording = inventRecording(200, 2, [](FrameRecord& frame, int index) {
            frame.kind = index < 20 ? FrameKind::WarmUp : FrameKind::Play;
            frame.swapMs += index < 40 ? 214 : 0;
        });
        const std::vector<Hitch> hitches = findHitches(recording.timeline());
        QCOMPARE(hitches.size(), 1);
        QCOMPARE(hitches[0].frame.time, recording.frames[39].time);
    }

    void aLongTextIsCutBetweenLetters()
    {
        std::string accents = "a";
        for (int count = 0; count < 200; ++count)
            accents += "é";
        QCOMPARE(FixedString(accents).view(), accents.substr(0, FixedString::kCapacity - 1));
    }
};

const Suite kHitchSuite = Suite::of<HitchTest>();

} // namespace sf::test

#include "tst_Hitch.moc"
