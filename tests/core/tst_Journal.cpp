#include "game/Journal.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

struct Progress {
    void visit(float x, Activity activity, double seconds = 0)
    {
        journal.observe({x, 0, 0}, activity, Seconds(seconds), events);
    }

    /// Passes the three points of the race.
    void race(double seconds)
    {
        visit(100, Activity::Driving);
        visit(200, Activity::Boosting, seconds / 2);
        visit(300, Activity::Driving, seconds / 2);
    }

    const Journal::Entry& entry(std::size_t goal) const { return journal.entries()[goal]; }

    Journal journal{worldWith(R"(
        [[goal]]
        name = "rest"
        title = "Rest"
        points = [[10, 0]]
        radius = 2
        while = "sitting"
        [[goal]]
        name = "race"
        title = "Race"
        points = [[100, 0], [200, 0], [300, 0]]
        while = "driving"
        seconds = 20)")};
    GameEvents events{16};
};

constexpr std::size_t kRest = 0;
constexpr std::size_t kRace = 1;

} // namespace

class JournalTest : public QObject {
    Q_OBJECT

private slots:
    void aGoalNeedsItsPlaceAndItsActivityAndCountsOnce()
    {
        Progress progress;
        progress.visit(10, Activity::Walking);
        progress.visit(12.1F, Activity::Sitting);
        QCOMPARE(progress.journal.reached(), 0U);
        progress.visit(11.9F, Activity::Sitting);
        progress.journal.track(kRest);
        progress.visit(10, Activity::Sitting);
        QCOMPARE(progress.journal.reached(), 1U);
        QCOMPARE(progress.events.size(), 1U);
        QCOMPARE(progress.events.pop(), GameEvent::GoalReached);
    }

    void pointsCountOnlyInOrderAndStartingACourseTracksIt()
    {
        Progress progress;
        progress.visit(200, Activity::Driving);
        QCOMPARE(progress.entry(kRace).next, 0U);
        QCOMPARE(progress.journal.tracked(), kRest);
        progress.visit(100, Activity::Driving);
        progress.visit(300, Activity::Driving);
        QCOMPARE(progress.entry(kRace).next, 1U);
        QCOMPARE(progress.journal.tracked(), kRace);
    }

    void theClockRunsFromTheFirstPoint()
    {
        Progress progress;
        progress.visit(0, Activity::Driving, 500);
        progress.race(18);
        QCOMPARE(progress.entry(kRace).best, Seconds(18));
        QCOMPARE(progress.journal.lastReached(), kRace);
        QCOMPARE(progress.journal.tracked(), kRest);
    }

    void aCourseStartsAgainWhenTimeRunsOut()
    {
        Progress progress;
        progress.race(21);
        QVERIFY(!progress.entry(kRace).best);
        QCOMPARE(progress.entry(kRace).next, 0U);
        QCOMPARE(progress.events.newest(), GameEvent::TimeRanOut);
    }

    void gettingOutOrTravellingGivesUpACourse()
    {
        Progress progress;
        progress.visit(100, Activity::Driving);
        progress.visit(150, Activity::Walking);
        QCOMPARE(progress.entry(kRace).next, 0U);
        progress.visit(100, Activity::Driving);
        progress.journal.interrupt();
        QCOMPARE(progress.entry(kRace).next, 0U);
    }

    void aTrackedCourseCanBeRunAgainAndKeepsItsBestTime()
    {
        Progress progress;
        progress.race(16);
        progress.race(10);
        QCOMPARE(progress.entry(kRace).best, Seconds(16));
        for (const double seconds : {12.0, 14.0}) {
            progress.journal.track(kRace);
            progress.race(seconds);
            QCOMPARE(progress.entry(kRace).best, Seconds(12));
        }
    }

    void restoringMovesTheMarkerOnWithoutAnEvent()
    {
        Progress progress;
        progress.journal.restore(kRest, {});
        QCOMPARE(progress.journal.tracked(), kRace);
        progress.journal.restore(kRace, Seconds(9));
        QVERIFY(!progress.journal.tracked());
        QCOMPARE(progress.journal.reached(), 2U);
        QVERIFY(progress.events.empty());
    }
};

const Suite kJournalSuite = Suite::of<JournalTest>();

} // namespace sf::test

#include "tst_Journal.moc"
