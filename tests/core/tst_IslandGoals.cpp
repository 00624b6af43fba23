#include "base/Text.h"
#include "core/Playing.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

/// A person sees, decides and moves a finger this many steps apart.
constexpr int kReaction = 9;

const Goal& goalNamed(std::string_view name)
{
    return *findNamed(island()->goals, name);
}

const Journal::Entry& entryOf(const Playing& game, std::string_view name)
{
    return game.journal.entries()[&goalNamed(name) - island()->goals.data()];
}

Playing arrivingAt(std::string_view place)
{
    Playing game(island());
    game.goTo(*findNamed(island()->places, place));
    return game;
}

const std::vector<Vec2>& pointsOf(std::string_view route)
{
    return findNamed(island()->routes, route)->path.points();
}

Playing boarding(VehicleKind kind)
{
    Playing game(island());
    const Place& parking = island()->parking[std::to_underlying(kind)].value();
    game.goTo({.at = parking.at + rightOf(directionOf(parking.heading)) * 2.0F});
    game.player.use();
    return game;
}

} // namespace

class IslandGoalsTest : public QObject {
    Q_OBJECT

private slots:
    void thereAreElevenAndThreeRaces()
    {
        QCOMPARE(std::ranges::count(island()->goals, false, &Goal::race), 11);
        QCOMPARE(std::ranges::count(island()->goals, true, &Goal::race), 3);
    }

    void wavingInTheSquare()
    {
        Playing game = arrivingAt("village");
        QVERIFY(game.walkThrough({{0, 16}}));
        QCOMPARE(game.journal.reached(), 0U);
        game.player.gesture(Gesture::Wave);
        game.step({});
        QVERIFY(entryOf(game, "wave").best);
    }

    void sittingInTheHills()
    {
        Playing game = arrivingAt("hills");
        const Vec2 bench = flat(goalNamed("rest").points.front());
        QVERIFY(game.holdUntil({glm::normalize(bench - flat(game.feet()))}, 20,
                               [&] { return game.player.offer() == Interaction::Sit; }));
        game.player.use();
        game.hold(MoveInput{}, 1);
        QVERIFY(entryOf(game, "rest").best);
    }

    void climbingToTheTopFloor()
    {
        Playing game = arrivingAt("apartments");
        QVERIFY(game.walkThrough({{2, 355}, {-10, 355}}));
        QVERIFY(game.walkThrough(pointsOf("stairs")));
        QVERIFY(entryOf(game, "top-floor").best);
        QCOMPARE_NEAR(game.feet().y, goalNamed("top-floor").points.front().y, 0.1F);
    }

    void climbingTheLighthouse()
    {
        Playing game(island());
        const Path& path = findNamed(island()->roads, "lighthouse-path")->path;
        game.goTo({.at = path.points().front()});
        QVERIFY(game.walkThrough(path.points()));
        QVERIFY(game.walkThrough(pointsOf("lighthouse")));
        QVERIFY(entryOf(game, "lighthouse").best);
        QCOMPARE_GT(game.feet().y, 21.0F);
    }

    void climbingToTheCacheOnThePeak()
    {
        Playing game(island());
        game.goTo({.at = {60, -545}});
        const Vec3 cache = island()->wilds.front().caches.back().at;
        QVERIFY(game.walkThrough({{90, -544}, {92, -540}, {212, -540}, flat(cache)}));
        QCOMPARE_LT(glm::distance(game.feet(), cache), 1.5F);
        QCOMPARE_GT(cache.y, 115.0F);
    }

    void swimmingToTheBuoy()
    {
        Playing game = arrivingAt("harbour");
        const Vec2 buoy = flat(goalNamed("buoy").points.front());
        QVERIFY(game.holdUntil({glm::normalize(buoy - flat(game.feet()))}, 30,
                               [&] { return entryOf(game, "buoy").best.has_value(); }));
    }

    void earningAndFiringNitroOnTheRunway()
    {
        Playing game(island());
        game.goTo({.at = {480, 530}});
        game.player.summon();
        game.player.use();
        game.hold(VehicleInput{.throttle = 1, .steer = 1, .handbrake = true}, 4);
        QVERIFY(!entryOf(game, "nitro").best);
        game.step({.vehicle = {.boost = true}});
        QVERIFY(entryOf(game, "nitro").best);
    }

    void drivingTheDashByKeyboardWithTimeToSpare()
    {
        Playing game = boarding(VehicleKind::Car);
        const Path& road = findNamed(island()->routes, "tour")->path;
        float along = 0;
        for (int look = 0; look < 600 && !entryOf(game, "dash").best; ++look) {
            while (glm::distance(road.pointAt(along), flat(game.feet())) < 16)
                along += 1;
            game.hold(game.keysTowards(lifted(road.pointAt(along), 0)), kReaction / 60.0F);
        }
        QVERIFY(entryOf(game, "dash").best);
        const double share = *entryOf(game, "dash").best / goalNamed("dash").limit.value();
        QCOMPARE_NEAR(share, 0.7, 0.1);
    }

    void flyingTheRingsByKeyboard()
    {
        Playing game = boarding(VehicleKind::Plane);
        QVERIFY(game.holdUntil({.vehicle = {.throttle = 1}}, 10, [&] {
            return !game.player.vehicle(VehicleKind::Plane).grounded();
        }));
        const Journal::Entry& entry = entryOf(game, "rings");
        // Too little time to go round again for a ring that was missed.
        for (int look = 0; look < 45 * 60 / kReaction && !entry.best; ++look)
            game.hold(game.keysTowards(goalNamed("rings").points[entry.next]), kReaction / 60.0F);
        QCOMPARE(game.count(GameEvent::Wrecked), 0);
        QVERIFY(entry.best);
    }
};

const Suite kIslandGoalsSuite = Suite::of<IslandGoalsTest>();

} // namespace sf::test

#include "tst_IslandGoals.moc"
