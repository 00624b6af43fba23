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

} // namespace

class HitchTest : public QObject {
    Q_OBJECT

private slots:
    void theEvidenceNamesTheCause_data()
    {
        QTest::addColumn<Cause>("cause");
        QTest::addColumn<QString>("title");
        QTest::addColumn<Stall>("stall");
        const auto row = [](const char* name, Cause cause, const char* title, const Stall& stall) {
            QTest::newRow(name) << cause << title << stall;
        };
        row("phase", Cause::Phase, "Lights phase", [](auto& f) { f.ms(Phase::Lights) = 60; });
        row("catching up", Cause::CatchUp, "Physics catching up", [](auto& f) {
            f.ms(Phase::Physics) = 60;
            f.steps = 300;
        });
        row("one slow step, and the steps that it held up", Cause::Phase, "Physics phase",
            [](auto& f) {
                f.ms(Phase::Physics) = 60;
                f.steps = 5;
            });
        row("burst", Cause::NetworkBurst, "Network burst", [](auto& f) {
            f.ms(Phase::Network) = 60;
            f.messagesIn = 400;
        });
        row("the messages of any long frame", Cause::Phase, "Network phase", [](auto& f) {
            f.ms(Phase::Network) = 60;
            f.messagesIn = 6;
        });
        row("pipeline", Cause::Pipeline, "New pipeline", [](auto& f) {
            f.ms(Phase::Render) = 60;
            f.newPipelines = 1;
        });
        row("pipeline built in the swap", Cause::Pipeline, "New pipeline", [](auto& f) {
            f.swapMs = 60;
            f.newPipelines = 1;
        });
        row("upload", Cause::Upload, "Upload", [](auto& f) {
            f.ms(Phase::Scene) = 60;
            f.uploadBytes = 9'000'000;
        });
        row("a small upload by chance", Cause::Gpu, "GPU", [](auto& f) {
            f.swapMs = 60;
            f.uploadBytes = 9000;
        });
        row("bystanders", Cause::Phase, "Camera phase", [](auto& f) {
            f.ms(Phase::Camera) = 60;
            f.uploadBytes = 9'000'000;
            f.newPipelines = f.steps = f.messagesIn = 90;
        });
        row("stopped in the swap", Cause::Outside, "Outside the program", [](auto& f) {
            f.swapMs = 60;
            f.awayMs = 45;
        });
        row("stopped between frames", Cause::Outside, "Outside the program",
            [](auto& f) { f.frameMs = 60; });
        row("stopped in a phase", Cause::Outside, "Outside the program", [](auto& f) {
            f.ms(Phase::Lights) = 60;
            f.mainMs = -60;
            f.frameMs = 60;
        });
        row("a little everywhere", Cause::Unknown, "Unknown", [](auto& f) { f.phaseMs.fill(6); });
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
            recording.happenings.push_back(
                {recording.frames[kStalled + offset].time, {}, ShortText(text)});
        QCOMPARE(findHitches(recording.timeline()).at(0).title, "castle");
    }

    void aSoftwareRendererIsBlamedOnlyWhileItWorks()
    {
        for (const auto& [rasterMs, cause] : {std::pair(110, Cause::Gpu), {13, Cause::Outside}}) {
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

    void aLongTextIsCutBetweenLetters()
    {
        std::string accents = "a";
        for (int count = 0; count < 200; ++count)
            accents += "é";
        QCOMPARE(ShortText(accents).view(), accents.substr(0, ShortText::kCapacity - 1));
    }
};

const Suite kHitchSuite = Suite::of<HitchTest>();

} // namespace sf::test

#include "tst_Hitch.moc"
