#include "analysis/Comparison.h"
#include "base/Task.h"
#include "core/Allocations.h"
#include "perf/FrameParts.h"
#include "perf/Hitch.h"
#include "support/Recordings.h"
#include "support/Suite.h"

namespace sf::test {
namespace {

constexpr float kLongEnoughMs = 0.02F;

FrameZones drained(ZoneLog& log)
{
    ZonePacker packer(ZoneLog::Clock::now());
    packer.add(ZoneThread::Gui, log);
    return unpackZones(packer.bytes());
}

struct InventedZone {
    Zone zone;
    int depth;
    double ms;
    std::string subject;
};

/// Packs zones of invented lengths, parents first.
void addInvented(ZonePacker& packer, ZoneThread thread, const std::vector<InventedZone>& zones)
{
    ZoneLog log;
    std::vector<ZoneLog::Entry*> open;
    const auto closeTo = [&](int depth) {
        for (; std::ssize(open) > depth; open.pop_back())
            log.close(open.back(), true);
    };
    for (const auto& [zone, depth, ms, subject] : zones) {
        closeTo(depth);
        ZoneLog::Entry& entry = *open.emplace_back(log.open(zone));
        entry.end = entry.begin + std::chrono::microseconds(std::lround(ms * 1000));
        entry.subject << subject;
    }
    closeTo(0);
    packer.add(thread, log);
}

void giveZones(Recording& recording, const std::function<void(ZonePacker&, int index)>& invent)
{
    auto details = std::make_shared<DetailLog>();
    ZonePacker packer(ZoneLog::Clock::now());
    for (const auto& [index, frame] : std::views::enumerate(recording.frames)) {
        packer.clear();
        invent(packer, static_cast<int>(index));
        details->add({frame.time, {packer.bytes()}});
    }
    recording.details = details;
}

/// Frame 50 takes 60 ms longer in Draw lists, which two batches share as given.
Hitch hitchWith(double millMs, double barnMs)
{
    Recording recording = inventRecording(100, 1, [](FrameRecord& frame, int index) {
        frame.ms(Phase::DrawLists) += index == 50 ? 60 : 0;
    });
    giveZones(recording, [&](ZonePacker& packer, int index) {
        const double share = index == 50 ? 1 : 0;
        addInvented(packer, ZoneThread::Gui,
                    {{Zone::Physics, 0, 0.2},
                     {Zone::DrawLists, 0, 0.2 + 60 * share},
                     {Zone::CullPieces, 1, 0.05 + millMs * share, "mill"},
                     {Zone::CullPieces, 1, 0.05 + barnMs * share, "barn"},
                     {Zone::Actors, 1, 0.05}});
    });
    return findHitches(recording.timeline()).at(0);
}

} // namespace

class ZonesTest : public QObject {
    Q_OBJECT

private slots:
    void zonesNestWithTheirSubjectsAndAllocateNothing()
    {
        ZoneLog log;
        ZoneLog::attach(&log);
        const std::string wide = std::string(ZoneSubject::kCapacity - 1, 'a') + "é";
        const std::size_t before = allocationsSoFar();
        {
            const ZoneScope outer(Zone::Build,
                                  [](ZoneSubject& text) { text << "cell " << Vec2(-64.5F, 32); });
            const ZoneScope inner(Zone::Merge, wide);
            spinFor(2);
        }
        QCOMPARE(allocationsSoFar(), before);

        const FrameZones zones = drained(log);
        QCOMPARE(zones.size(), 2);
        QCOMPARE(zones[0].subject, "cell -64, 32");
        QVERIFY(zones[1].zone == Zone::Merge && zones[1].depth == 1 && zones[1].ms >= 1.99);
        QCOMPARE(zones[1].subject, wide.substr(0, ZoneSubject::kCapacity - 1));
        QVERIFY(zones[1].begin >= zones[0].begin && zones[1].ms <= zones[0].ms);
        QVERIFY(drained(log).empty());
    }

    void aZoneIsNotSeenUntilItsOutermostHasEnded()
    {
        ZoneLog log;
        ZoneLog::attach(&log);
        const ZoneScope outer(Zone::Build);
        {
            const ZoneScope inner(Zone::Merge);
            spinFor(kLongEnoughMs);
        }
        QVERIFY(drained(log).empty());
    }

    void aFullLogKeepsTheFirstZonesAndThenGoesOn()
    {
        ZoneLog log;
        for (std::size_t count = 0; count < ZoneLog::kCapacity + 10; ++count)
            log.close(log.open(Zone::Step), true);
        std::size_t kept = 0;
        log.drain([&](const ZoneLog::Entry&) { ++kept; });
        QCOMPARE(kept, ZoneLog::kCapacity);
        ZoneLog::Entry* entry = log.open(Zone::Step);
        QVERIFY(entry && entry->depth == 0);
    }

    void anotherThreadsZonesArriveWhole()
    {
        ZoneLog log;
        Task<> thread([&] {
            ZoneLog::attach(&log);
            for (int count = 0; count < 1000; ++count) {
                const ZoneScope outer(Zone::Build, [=](ZoneSubject& text) { text << count; });
                const ZoneScope inner(Zone::Merge);
                spinFor(kLongEnoughMs);
            }
        });
        FrameZones all;
        while (!thread.ready())
            all.append_range(drained(log));
        all.append_range(drained(log));
        QCOMPARE(all.size(), 2000);
        for (std::size_t index = 0; index < all.size(); index += 2)
            QVERIFY(all[index].subject == std::to_string(index / 2) && all[index + 1].depth == 1);
    }

    void aStallGoesOnlyToItsZoneAndSubject()
    {
        ZoneLog log;
        log.inject({Zone::Pass, "shadow", 30});
        ZoneLog::attach(&log);
        const auto timeOf = [](Zone zone, const char* subject) {
            const auto began = ZoneLog::Clock::now();
            const ZoneScope scope(zone, subject);
            return FloatMs(ZoneLog::Clock::now() - began).count();
        };
        QCOMPARE_GE(timeOf(Zone::Pass, "shadow"), 30);
        QCOMPARE_LT(std::min({timeOf(Zone::Pass, "bloom"), timeOf(Zone::Pass, "bloom"),
                              timeOf(Zone::Pass, "bloom")}),
                    30);
        QCOMPARE_LT(std::min({timeOf(Zone::Draws, "shadow"), timeOf(Zone::Draws, "shadow"),
                              timeOf(Zone::Draws, "shadow")}),
                    30);
    }

    void aHitchNamesTheDeepestZoneThatHoldsMostOfIt()
    {
        const Hitch one = hitchWith(2, 55);
        QCOMPARE(one.title, "Draw lists phase");
        QCOMPARE(one.zone.value().name(), "Draw lists › Cull pieces (barn)");
        QVERIFY2(one.evidence.contains("(barn) took 55."), one.evidence.c_str());
        // The time is the parent's own.
        QCOMPARE(hitchWith(5, 5).zone.value().name(), "Draw lists");
    }

    void aComparisonNamesTheDeepestZoneThatChanged()
    {
        const auto runWith = [](float moreMs, double drawingMs) {
            Recording run = inventRecording(
                300, 1, [=](FrameRecord& frame, int) { frame.ms(Phase::Render) += moreMs; });
            giveZones(run, [=](ZonePacker& packer, int) {
                addInvented(packer, ZoneThread::Render,
                            {{Zone::Render, 0, 1.2 + moreMs + drawingMs},
                             {Zone::Pass, 1, 0.5 + moreMs, "shadow"},
                             {Zone::Pipelines, 2, 0.3 + moreMs},
                             {Zone::Pass, 1, drawingMs, "colour"},
                             {Zone::Finish, 2, drawingMs}});
            });
            return run;
        };
        const Recording quick = runWith(0, 5);
        const Recording slow = runWith(2, 15);
        const Comparison::Change worse = compare({&quick, 1}, {&slow, 1}).changes.at(0);
        QCOMPARE(worse.name, "Render");
        QVERIFY2(worse.detail.ends_with("Render › Pass › Pipelines (shadow) from 0.30 to 2.30"),
                 worse.detail.c_str());
        QVERIFY(compare({&slow, 1}, {&quick, 1})
                    .changes.at(0)
                    .detail.ends_with("(shadow) from 2.30 to 0.30"));
    }

    void aStallOfTheWorkerIsListedThoughNoFrameWasSlow()
    {
        Recording recording = inventRecording(
            100, 1, [](FrameRecord& frame, int index) { frame.workerMs = index == 20 ? 300 : 4; });
        giveZones(recording, [](ZonePacker& packer, int index) {
            const double ms = index == 20 ? 300 : 4;
            addInvented(
                packer, ZoneThread::Worker,
                {{Zone::Build, 0, ms, "square at 0, 0"}, {Zone::Merge, 1, ms - 1, "fountain"}});
        });
        QVERIFY(findHitches(recording.timeline()).empty());
        const std::vector<Hitch> stalls = findStalls(recording.timeline());
        QCOMPARE(stalls.size(), 1);
        QVERIFY(stalls[0].cause == Cause::Worker && stalls[0].ms() == 300);
        QCOMPARE(stalls[0].zone.value().name(), "Build › Merge (fountain)");
    }

    void theGpusZonesGoToTheFrameThatTheyTimed()
    {
        Recording recording = inventRecording(10);
        giveZones(recording, [](ZonePacker& packer, int index) {
            addInvented(packer, ZoneThread::Gpu, {{Zone::Pass, 0, 1, std::to_string(index)}});
        });
        QCOMPARE(zonesOf(recording.timeline(), 3, 4).at(0).at(0).subject,
                 std::to_string(3 + kGpuTimerDelay));
    }

    void selfTimesAddUpToTheOutermostZones()
    {
        ZonePacker packer(ZoneLog::Clock::now());
        addInvented(packer, ZoneThread::Render,
                    {{Zone::Render, 0, 10},
                     {Zone::Pass, 1, 6, "shadow"},
                     {Zone::Draws, 2, 5},
                     {Zone::Pass, 1, 3, "bloom"}});
        const ZoneProfile profile(unpackZones(packer.bytes()));
        const std::vector<ZoneProfile::Key> keys = profile.bySelfTime(9);
        QCOMPARE(keys.at(0).first.name(), "Render › Pass › Draws");
        QCOMPARE(keys[0].second, "shadow");
        QCOMPARE_NEAR(
            std::ranges::fold_left(
                keys, 0.0, [&](double sum, const auto& key) { return sum + profile[key].selfMs; }),
            10, 0.001);
    }

    void aLogOfDetailsGivesBackWhatItKeptAndStaysBounded()
    {
        Random random(7);
        DetailLog log(3);
        std::vector<std::array<std::string, 3>> all(4000);
        for (const auto& [index, parts] : std::views::enumerate(all)) {
            for (std::size_t part = 0; part < parts.size(); ++part)
                parts[part] = index > 0 && random.below(3) > 0
                                  ? all[index - 1][part]
                                  : std::string(random.below(4000), static_cast<char>(index));
        }
        const std::size_t before = allocationsSoFar();
        for (const auto& [index, parts] : std::views::enumerate(all))
            log.add({Seconds(index), {parts[0], parts[1], parts[2]}});
        QCOMPARE(allocationsSoFar(), before);
        QCOMPARE(log.bytes(), 3 * DetailBlock::kMostBytes);

        std::size_t seen = 0;
        const auto check = [&](const FrameDetail& detail) {
            seen += std::ranges::equal(all[std::lround(detail.time.count())],
                                       std::span(detail.parts).first(3));
        };
        QVERIFY(log.visit(Seconds(0), Seconds(100), check) && seen == 0);
        QVERIFY(log.keep(Seconds(3100), Seconds(3999))->visit(Seconds(0), Seconds(9999), check));
        QCOMPARE(seen, 900);
        for (int first = 3850; first < 4000; ++first)
            QVERIFY(log.visit(Seconds(first), Seconds(first), check));
        QCOMPARE(seen, 1050);
    }

    void theFramesPartsAddUpToIt()
    {
        Random random(3);
        for (int trial = 0; trial < 500; ++trial) {
            FrameRecord frame{.frameMs = random.between(1, 40), .swapMs = random.between(0, 20)};
            for (float& ms : frame.phaseMs)
                ms = random.between(0, 3);
            const FrameParts parts = FrameParts::of(frame);
            const float phases = std::reduce(parts.phaseMs.begin(), parts.phaseMs.end());
            QCOMPARE_NEAR(phases + parts.swapMs + parts.waitingMs, frame.frameMs, 0.001);
            QCOMPARE_NEAR(phases + parts.overlapMs,
                          std::reduce(frame.phaseMs.begin(), frame.phaseMs.end()), 0.001);
            QVERIFY(parts.waitingMs >= 0 && (parts.waitingMs < 0.001F || parts.overlapMs < 0.001F));
        }
    }
};

const Suite kZonesSuite = Suite::of<ZonesTest>();

} // namespace sf::test

#include "tst_Zones.moc"
