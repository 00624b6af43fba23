#include "base/Text.h"
#include "core/Islander.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

RuntimeOptions startingAt(Vec2 at, Vec2 towards = {}, std::optional<VehicleKind> by = {})
{
    return {.startAt = Place{.at = at, .heading = headingOf(towards - at), .by = by},
            .preset = Preset::Low};
}

/// Calls the race at whose line the player stands, and waits for its start.
bool callRace(Islander& it, const Goal& race)
{
    const auto& entry = it.solo.runtime.journal().entries()[&race - it.world().goals.data()];
    return it.actor.use() == race.title && it.actor.until([&] { return entry.racing; }, 10);
}

/// Of the time that the race allows; 0 if it has not been finished.
double shareTaken(const Islander& it, const Goal& race)
{
    return it.actor.flag(race.name + ".best") / 10.0 / Seconds(race.limit.value()).count();
}

} // namespace

class IslandPastimesTest : public QObject {
    Q_OBJECT

private slots:
    void aRaceWithNoVehicleLeavesTimeToSpare_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("running") << "isle-lap";
        QTest::newRow("swimming") << "isle-regatta";
    }

    EXHAUSTIVE void aRaceWithNoVehicleLeavesTimeToSpare()
    {
        QFETCH(QString, name);
        const Goal& race = *findNamed(island()->goals, name.toStdString());
        Islander it(startingAt(flat(race.points.front()) + Vec2(3, 0)));
        QVERIFY(it.actor.walkTo(flat(race.points.front())));
        QVERIFY(callRace(it, race));
        for (const Vec3 point : race.points | std::views::drop(1)) {
            QVERIFY(it.actor.until([&] {
                const Vec2 way = flat(point - it.solo.feet());
                it.actor.input = {glm::normalize(way), true};
                return glm::length(way) < race.radius / 2;
            }));
        }
        it.actor.wait(1);
        QCOMPARE_NEAR(shareTaken(it, race), 0.65, 0.15);
    }

    EXHAUSTIVE void theRallyLeavesTimeToSpareAndWinsAPaint()
    {
        const Goal& race = *findNamed(island()->goals, "isle-rally");
        Islander it(startingAt(flat(race.points[0]), flat(race.points[1]), VehicleKind::Car));
        std::vector<Vec2> way = findNamed(island()->roads, "wood-track")->path.points();
        way.append_range(findNamed(island()->roads, "estates-lane")->path.points());
        std::erase_if(way, [&](Vec2 point) { return point.x > race.points[0].x; });
        QVERIFY(callRace(it, race));
        QVERIFY(it.steerAlong(way, 22));
        it.actor.wait(1);
        QCOMPARE_NEAR(shareTaken(it, race), 0.65, 0.15);
        QCOMPARE(it.actor.flag("racing-paint.owned"), 1);
    }

    void aGoalCountsOnceAndTheBallComesBack()
    {
        Islander it(startingAt({-57, 354}));
        const Vec3 spot = it.whereIs("isle-football");
        it.actor.until([&] {
            const Vec2 way = flat(it.whereIs("isle-football") - it.solo.feet());
            it.actor.input.direction = glm::normalize(way);
            return it.actor.flag("blue_goals") > 0;
        });
        it.actor.input = {};
        it.actor.wait(3);
        QCOMPARE(it.actor.flag("blue_goals"), 1);
        QCOMPARE(it.actor.flag("red_goals"), 0);
        QCOMPARE_LT(glm::distance(it.whereIs("isle-football"), spot), 0.1F);
    }

    void theLeverPutsThePuzzleBackAndShutsThePen()
    {
        Islander it(startingAt({195, -11}));
        const Vec3 home = it.whereIs("isle-weight");
        QVERIFY(it.pickUp("isle-weight") && it.actor.walkTo({197, -14}) &&
                it.putDownAt({197, -17}));
        QCOMPARE(it.actor.flag("plate_pressed"), 1);
        QVERIFY(it.actor.walkTo({187, -6}));
        QCOMPARE(it.actor.use(), "Put everything back");
        it.actor.wait(1);
        QCOMPARE_LT(glm::distance(it.whereIs("isle-weight"), home), 0.1F);
        QCOMPARE(it.actor.flag("plate_pressed"), 0);
        QVERIFY(it.actor.walkTo({204, -16}));
        QVERIFY(!it.actor.walkTo({204, -21}, 3));
    }

    void aHutKeepsItsKeepsakeUntilItsDoorIsOpened()
    {
        Islander it(startingAt({-16, -38}));
        QVERIFY(!it.actor.walkTo({-22.6F, -38}, 3));
        QCOMPARE(it.actor.flag("keepsakes"), 0);
        QCOMPARE(it.actor.use(), "Open the door");
        QVERIFY(it.actor.walkTo({-22.6F, -38}));
        QCOMPARE(it.actor.flag("keepsakes"), 1);
    }

    void theFirstQuestPaysForAHat()
    {
        Islander it({.preset = Preset::Low});
        QVERIFY(it.talkTo("Odile"));
        for (int letter = 0; letter < 3; ++letter)
            QVERIFY(it.actor.walkTo(flat(it.compass("letters"))));
        QVERIFY(it.talkTo("Odile") && it.talkTo("Marisol"));
        QVERIFY(it.solo.runtime.story().shop());
        it.solo.commands.buy(0);
        it.actor.wait(0.5);
        QCOMPARE(it.actor.flag("beret.owned"), 1);
        QCOMPARE(it.actor.flag("shells"), 0);
    }

    EXHAUSTIVE void theGreatRampThrowsTheCarThroughItsShells()
    {
        Islander it(startingAt({545, 377}, {570, 352}, VehicleKind::Car));
        it.steerAlong(std::array{Vec2(570, 352), Vec2(610, 312)}, 22);
        QCOMPARE_GE(it.actor.flag("shells"), 2);
    }
};

const Suite kIslandPastimesSuite = Suite::of<IslandPastimesTest>();

} // namespace sf::test

#include "tst_IslandPastimes.moc"
