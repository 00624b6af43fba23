#include "base/Text.h"
#include "core/Playing.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

constexpr VehicleInput kFullPower{.throttle = 1};

const Place& stand()
{
    return island()->parking[std::to_underlying(VehicleKind::Plane)].value();
}

/// Metres to the right of the runway's centre line, and along it from the parked plane.
Vec2 onRunway(Vec3 point)
{
    return turned(flat(point) - stand().at, -stand().heading) * Vec2(1, -1);
}

Place overRunway(float along, float height, float turn = 0)
{
    return {.at = stand().at + directionOf(stand().heading) * along,
            .heading = stand().heading + turn,
            .y = island()->onGround(stand().at).y + height,
            .by = VehicleKind::Plane};
}

constexpr float kRunwayLength = 325;

} // namespace

class PlaneTest : public QObject {
    Q_OBJECT

private slots:
    void takesOffFromItsStandOnTheThrottleAlone()
    {
        Playing game(island());
        game.goTo(*findNamed(island()->places, "airfield"));
        QVERIFY(game.walkThrough({stand().at - rightOf(directionOf(stand().heading)) * 2.5F}));
        QCOMPARE(game.player.offer(), Interaction::Fly);
        game.player.use();
        QVERIFY(game.holdUntil({.vehicle = kFullPower}, 10, [&] {
            return !game.player.vehicle(VehicleKind::Plane).grounded();
        }));
        QCOMPARE_LT(onRunway(game.feet()).y, kRunwayLength / 2);
        game.hold(kFullPower, 8);
        QCOMPARE_GT(game.feet().y, island()->onSurface(flat(game.feet())).y + 10);
        QCOMPARE(game.player.offer(), Interaction::Nothing);
        QCOMPARE(game.count(GameEvent::Wrecked), 0);
    }

    void aWingDoesNotPassThroughAPost()
    {
        const auto wrecksPassing = [](float gap) {
            Playing game(
                worldWith("[prefab.post]\nparts = [{ shape = 'box', size = [0.1, 90, 0.1], "
                          "colour = '#888888' }]" +
                          piece("post", {gap, -60})));
            game.goTo({.y = 30, .by = VehicleKind::Plane});
            game.hold(kFullPower, 4);
            return game.count(GameEvent::Wrecked);
        };
        QCOMPARE(wrecksPassing(3.4F), 1);
        QCOMPARE(wrecksPassing(-2), 1);
        QCOMPARE(wrecksPassing(5), 0);
    }

    void landsOnTheRunway_data()
    {
        QTest::addColumn<float>("along");
        QTest::addColumn<float>("height");
        QTest::addColumn<float>("climb");
        QTest::newRow("gliding in from the sea") << 560.0F << 25.0F << 0.0F;
        QTest::newRow("diving in from the sea") << 590.0F << 55.0F << -1.0F;
        QTest::newRow("gliding in from the beach") << -120.0F << 18.0F << 0.0F;
    }

    void landsOnTheRunway()
    {
        QFETCH(float, along);
        QFETCH(float, height);
        QFETCH(float, climb);
        Playing game(island());
        game.goTo(overRunway(along, height, along > 0 ? kPi : 0));
        QVERIFY(game.holdUntil({.vehicle = {.throttle = -1, .climb = climb}}, 30,
                               [&] { return game.player.offer() == Interaction::Leave; }));
        QCOMPARE(game.count(GameEvent::Wrecked), 0);
        QCOMPARE_NEAR(onRunway(game.feet()).x, 0, 1);
        QCOMPARE_NEAR(onRunway(game.feet()).y, kRunwayLength / 2, kRunwayLength / 2);
        game.player.use();
        game.hold(MoveInput{}, 1);
        QCOMPARE(game.player.activity(), Activity::Walking);
        QCOMPARE(game.player.offer(), Interaction::Fly);
    }

    void banksIntoATurnAndLevelsItself()
    {
        Playing game(worldWith(""));
        game.goTo({.y = 100, .by = VehicleKind::Plane});
        game.hold(VehicleInput{.steer = 1, .climb = 1}, 2);
        const VehiclePose& pose = game.player.vehicle(VehicleKind::Plane).pose();
        QCOMPARE_LT(pose.roll, -0.6F);
        QCOMPARE_LT(pose.heading, -0.5F);
        QCOMPARE_GT(pose.position.y, 110.0F);
        game.hold(VehicleInput{}, 3);
        QCOMPARE_NEAR(pose.roll, 0, 0.01F);
        QCOMPARE_NEAR(pose.pitch, 0, 0.01F);
    }

    void afterACrashItIsBackOnItsStandAndFliesAgain()
    {
        Playing game(island());
        game.goTo({.at = {50, -480}, .y = 90, .by = VehicleKind::Plane});
        QVERIFY(game.holdUntil({.vehicle = kFullPower}, 10,
                               [&] { return game.player.vehicle(VehicleKind::Plane).wrecked(); }));
        QCOMPARE(game.player.offer(), Interaction::Nothing);
        game.hold(VehicleInput{}, 2);
        QCOMPARE(flat(game.feet()), stand().at);
        game.hold(kFullPower, 10);
        QVERIFY(!game.player.vehicle(VehicleKind::Plane).grounded());
        QCOMPARE(game.count(GameEvent::Wrecked), 1);
    }

    void neverFliesThroughAThinWall()
    {
        Playing game(worldWith(thinWall(60)));
        Random random(5);
        for (int run = 1; run <= 60; ++run) {
            game.goTo({.at = {0, random.between(0, 2)},
                       .heading = random.between(-1, 1),
                       .y = random.between(15, 50),
                       .by = VehicleKind::Plane});
            const VehicleInput input{.throttle = 1, .climb = random.between(-1, 1)};
            QVERIFY(game.holdUntil({.vehicle = input}, 3, [&] {
                return game.player.vehicle(VehicleKind::Plane).wrecked();
            }));
            // At an angle, a wing's tip meets the wall before the nose does.
            const float tip =
                4.3F * std::abs(std::sin(game.heading())) + 0.8F * std::cos(game.heading());
            QCOMPARE_NEAR(game.feet().z, -59.8F + std::max(tip + 0.35F, 1.0F), 0.5F);
        }
    }

    void neverDivesThroughTheGround()
    {
        Playing game(island());
        Random random(6);
        for (int run = 0; run < 60; ++run) {
            const Vec2 at = random.within(Rect::around({}, 600));
            game.goTo({.at = at,
                       .heading = random.between(0, 2 * kPi),
                       .y = island()->onSurface(at).y + 30,
                       .by = VehicleKind::Plane});
            for (int step = 0; step < 600 && !game.player.vehicle(VehicleKind::Plane).wrecked();
                 ++step) {
                game.step({.vehicle = {.throttle = 1, .climb = -1}});
                QCOMPARE_GT(game.feet().y, island()->onSurface(flat(game.feet())).y - 0.3F);
            }
        }
        QCOMPARE_GT(game.count(GameEvent::Wrecked), 30);
    }

    void isTurnedBackAtTheBoundaryWhateverThePilotDoes()
    {
        for (int eighth = 0; eighth < 8; ++eighth) {
            Playing game(island());
            const float outward = eighth * kPi / 4;
            game.goTo({.at = directionOf(outward) * 900.0F,
                       .heading = outward,
                       .y = 300,
                       .by = VehicleKind::Plane});
            for (int step = 0; step < 1800; ++step) {
                game.step(
                    {.vehicle = game.keysTowards(lifted(directionOf(outward) * 5000.0F, 300))});
                QCOMPARE_LT(glm::length(flat(game.feet())), island()->size / 2 + 150);
            }
            QCOMPARE_GT(game.count(GameEvent::TurnedBack), 0);
            QVERIFY(game.holdUntil({.vehicle = kFullPower}, 20, [&] {
                return island()->beyondBoundary(flat(game.feet())) == 0;
            }));
        }
    }

    void aPilotWhoDoesNothingIsBroughtBackOverTheIsland()
    {
        Playing game(island());
        game.goTo({.at = {0, 900}, .heading = kPi, .y = 100, .by = VehicleKind::Plane});
        QVERIFY(game.holdUntil({.vehicle = kFullPower}, 20,
                               [&] { return glm::length(flat(game.feet())) < 800; }));
        QCOMPARE(game.count(GameEvent::TurnedBack), 1);
    }
};

const Suite kPlaneSuite = Suite::of<PlaneTest>();

} // namespace sf::test

#include "tst_Plane.moc"
