#include "base/Text.h"
#include "core/Playing.h"
#include "pilots/RoutePilot.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

constexpr VehicleInput kAhead{.throttle = 1};
constexpr VehicleInput kDrift{.throttle = 1, .steer = 1, .handbrake = true};
constexpr VehicleInput kNitro{.throttle = 1, .boost = true};
const CarHandling& kCar = standard()[VehicleKind::Car].car;

Playing drivingIn(const std::string& body)
{
    return Playing(worldWith(body), VehicleKind::Car);
}

VehicleInput anyKeys(Random& random)
{
    return {.throttle = random.unit() < 0.85F ? 1.0F : -1.0F,
            .steer = random.unit() < 0.6F ? 0 : random.between(-1, 1),
            .handbrake = random.unit() < 0.15F,
            .boost = true};
}

} // namespace

class CarTest : public QObject {
    Q_OBJECT

private slots:
    void reachesTopSpeedBrakesAndReverses()
    {
        Playing game = drivingIn("");
        game.hold(kAhead, 3);
        QCOMPARE_NEAR(game.speed(), kCar.topSpeed, 0.01F);
        game.hold(VehicleInput{.throttle = -1}, 3);
        QCOMPARE_NEAR(game.player.car().pose().velocity.z, kCar.reverseSpeed, 0.01F);
        game.hold(VehicleInput{}, 3);
        QCOMPARE(game.speed(), 0.0F);
    }

    void wheelsTurnAsFarAsTheyRoll()
    {
        Playing game = drivingIn("");
        const VehiclePose& pose = game.player.car().pose();
        float turned = 0;
        for (int step = 0; step < 180; ++step) {
            const float before = pose.spin;
            game.step({.vehicle = kAhead});
            turned += turnBetween(before, pose.spin);
        }
        QCOMPARE_GT(-game.feet().z, 30.0F);
        QCOMPARE_NEAR(turned * kCar.wheelRadius, -game.feet().z, 0.05F);
    }

    void wheelsSteerAtRestButOnlyAMovingCarTurns()
    {
        Playing game = drivingIn("");
        game.hold(VehicleInput{.steer = 1}, 1);
        QCOMPARE_LT(game.player.car().pose().steer, -0.4F);
        QCOMPARE(game.heading(), 0.0F);
        game.hold(VehicleInput{.throttle = 1, .steer = 1}, 1);
        QCOMPARE_LT(game.heading(), -0.4F);
        QCOMPARE_GT(game.feet().x, 1.0F);
    }

    void theBodyLiesAlongASlopeFacingAnyWay()
    {
        Playing game = drivingIn(
            "[terrain]\nhill = [{ at = [0, -100], radius = 200, height = 50, rough = 0 }]");
        const Vec3 normal =
            game.player.collisionScene().castRay({1, 99, 1}, {1, -9, 1}).value().triangle.normal();
        QCOMPARE_LT(normal.y, std::cos(0.2F));
        for (int eighth = 0; eighth < 8; ++eighth) {
            game.goTo({.heading = eighth * kPi / 4, .by = VehicleKind::Car});
            game.hold(VehicleInput{}, 1);
            const Mat4 body = game.player.car().pose().matrix();
            QCOMPARE_GT(glm::dot(Vec3(body[1]), normal), std::cos(0.04F));
            for (const Vec2 wheel : kCar.wheels()) {
                const Vec3 tyre = transformed(body, lifted(wheel, 0));
                QCOMPARE_NEAR(tyre.y, game.world->onGround(flat(tyre)).y, 0.08F);
            }
            QCOMPARE(flat(game.feet()), Vec2(0));
        }
    }

    void everyTwentyMetresOfDriftEarnsABottleUpToThree()
    {
        Playing game = drivingIn("");
        const Car& car = game.player.car();
        game.hold(kAhead, 2);
        float drifted = 0;
        for (int step = 0; step < 600; ++step) {
            const Vec3 before = game.feet();
            game.step({.vehicle = kDrift});
            drifted += car.drifting() ? glm::distance(before, game.feet()) : 0;
            QCOMPARE(car.bottles(), std::min(static_cast<int>(drifted / 20), 3));
        }
        QCOMPARE_GT(drifted, 100.0F);
        QCOMPARE(game.count(GameEvent::BottleEarned), 3);
    }

    void threeKeysEarnABottleFromAStandInUnderFourSeconds()
    {
        Playing game = drivingIn("");
        QVERIFY(game.holdUntil({.vehicle = kDrift}, 4,
                               [&] { return game.player.car().bottles() == 1; }));
    }

    void corneringWithoutTheHandbrakeEarnsNothing()
    {
        Playing game = drivingIn("");
        game.hold(VehicleInput{.throttle = 1, .steer = -1, .boost = true}, 10);
        QCOMPARE(game.player.car().nextBottle(), 0.0F);
        QCOMPARE(game.count(GameEvent::Boosted), 0);
    }

    void aBottleTriplesTheSpeedForThreeSeconds()
    {
        Playing game = drivingIn("");
        game.hold(kAhead, 3);
        game.player.car().fillBottles();
        game.step({.vehicle = kNitro});
        game.hold(kAhead, 2.9F);
        QCOMPARE(game.player.activity(), Activity::Boosting);
        QCOMPARE_NEAR(game.speed(), 3 * kCar.topSpeed, 0.01F);
        game.hold(kAhead, 0.2F);
        QCOMPARE(game.player.activity(), Activity::Driving);
        game.hold(kAhead, 2);
        QCOMPARE_NEAR(game.speed(), kCar.topSpeed, 0.01F);
        QCOMPARE(game.player.car().bottles(), 2);
    }

    void nitroNeverCarriesItThroughAThinWall()
    {
        Playing game = drivingIn(thinWall(60));
        Random random(3);
        for (int run = 0; run < 60; ++run) {
            game.goTo({.at = {0, random.between(0, 2)},
                       .heading = random.between(-1, 1),
                       .by = VehicleKind::Car});
            game.player.car().fillBottles();
            float fastest = 0;
            for (int step = 0; step < 170; ++step) {
                game.step({.vehicle = kNitro});
                fastest = std::max(fastest, game.speed());
                QCOMPARE_GT(game.feet().z, -59.3F);
            }
            QCOMPARE_NEAR(fastest, 3 * kCar.topSpeed, 0.1F);
        }
    }

    EXHAUSTIVE void recklessDrivingNeverEndsUnderTheGroundOrStranded()
    {
        Playing game(island());
        Random random(4);
        for (int trip = 0; trip < 120; ++trip) {
            const Place& place = island()->places[trip % island()->places.size()];
            game.goTo(
                {.at = place.at, .heading = random.between(0, 2 * kPi), .by = VehicleKind::Car});
            for (int spell = 0; spell < 12; ++spell) {
                const VehicleInput input = anyKeys(random);
                game.player.car().fillBottles();
                for (int step = 0; step < 50; ++step) {
                    game.step({.vehicle = input});
                    QCOMPARE_GT(game.feet().y, island()->onGround(flat(game.feet())).y - 0.2F);
                }
            }
            QVERIFY2(
                game.holdUntil({}, 15, [&] { return game.player.offer() == Interaction::Leave; }),
                qPrintable(QString("trip %1 ends at %2,%3")
                               .arg(trip)
                               .arg(game.feet().x)
                               .arg(game.feet().z)));
        }
    }

    EXHAUSTIVE void thePilotKeepsToTheNitroRouteLapAfterLap()
    {
        const Route& route = *findNamed(island()->routes, "nitro");
        Playing game(island());
        game.goTo(RoutePilot::startOf(route));
        RoutePilot pilot(route);
        while (pilot.laps() < 20 && !pilot.stuck()) {
            const float before = game.speed();
            game.step(pilot.steer(game.player));
            QVERIFY2(game.speed() > before - 2, "it hit something");
        }
        QCOMPARE(pilot.laps(), 20);
        QCOMPARE_GE(game.count(GameEvent::Boosted), 40);
    }

    void drivenIntoTheSeaItComesBackOnDryLand_data()
    {
        QTest::addColumn<float>("x");
        QTest::addColumn<float>("z");
        QTest::addColumn<float>("throttle");
        QTest::newRow("off the quay") << 114.0F << 752.0F << 1.0F;
        QTest::newRow("crawling off the quay") << 114.0F << 752.0F << 0.1F;
        QTest::newRow("down the beach") << 150.0F << 768.0F << 1.0F;
    }

    void drivenIntoTheSeaItComesBackOnDryLand()
    {
        QFETCH(float, x);
        QFETCH(float, z);
        QFETCH(float, throttle);
        Playing game(island());
        game.goTo({.at = {x, z}, .heading = kPi, .y = 3.5F, .by = VehicleKind::Car});
        QVERIFY(game.holdUntil({.vehicle = {.throttle = throttle}}, 30,
                               [&] { return game.player.car().wrecked(); }));
        game.hold(VehicleInput{}, 8);
        QCOMPARE(game.count(GameEvent::Wrecked), 1);
        QCOMPARE(game.player.activity(), Activity::Driving);
        QVERIFY(game.player.car().standsFree(game.player.collisionScene()));
    }
};

const Suite kCarSuite = Suite::of<CarTest>();

} // namespace sf::test

#include "tst_Car.moc"
