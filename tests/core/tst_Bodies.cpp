#include "core/Actor.h"
#include "core/Allocations.h"
#include "core/Playing.h"
#include "core/Solo.h"
#include "core/Together.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

const std::string kLooseThings = R"(
    [prefab.box]
    body = { mass = 12, returns = 5 }
    parts = [{ shape = "box", size = [0.8, 0.8, 0.8], colour = "#b98a4e" }]
    [prefab.anvil]
    body = { mass = 900, floats = false }
    parts = [{ shape = "box", size = [1, 1, 1], colour = "#333333" }]
    [prefab.ball]
    body = { mass = 1 }
    parts = [{ shape = "ball", size = [0.4, 0.4, 0.4], colour = "#ffffff" }]
    [prefab.cone]
    body = { mass = 3 }
    parts = [{ shape = "cylinder", size = [0.4, 0.7, 0.4], taper = 0.1, colour = "#ff8800" }]
)";

std::string stackOf(int count, Vec2 at, float gap = 0)
{
    std::string text;
    for (int level = 0; level < count; ++level)
        text += piece("box", at + Vec2(level % 2 * 0.05F, 0),
                      formatted("above = {}", level * 0.8F + (level + 1) * gap));
    return text;
}

/// One player among bodies, at the origin and facing north.
struct Yard {
    explicit Yard(const std::string& body, const RuntimeOptions& options = {})
        : solo(worldWith(kLooseThings + body), options)
    {
    }

    Vec3 at(std::size_t body) const { return player.bodies()[body].pose.position; }
    bool rests()
    {
        return player.until([&] { return player.bodies().moving().empty(); });
    }

    Solo solo;
    Actor player{solo.commands, [this] { solo.frame(); }};
};

RuntimeOptions inTheCar()
{
    return {.startAt = Place{.by = VehicleKind::Car}};
}

} // namespace

class BodiesTest : public QObject {
    Q_OBJECT

private slots:
    void aStackOfFiveStandsForAMinute()
    {
        Yard yard(stackOf(5, {0, -6}, 0.1F));
        QVERIFY(!yard.player.bodies().moving().empty());
        QVERIFY(yard.rests());
        const std::int64_t steps = yard.player.bodies().steps();
        yard.player.wait(60);
        QCOMPARE(yard.player.bodies().steps(), steps);
        for (std::size_t level = 0; level < 5; ++level)
            QCOMPARE_LT(glm::distance(yard.at(level), Vec3(0, 0.4F + level * 0.8F, -6)), 0.12F);
    }

    void aStackThatIsKeptAwakeStandsToo()
    {
        const WorldPtr world = worldWith(kLooseThings + stackOf(5, {0, -6}));
        BodyWorld dynamics(world, 5);
        for (std::size_t body = 0; body < 5; ++body)
            dynamics.add(*findNamed(world->prefabs, "box")->body, 1, homeOfBody(*world, body));
        for (int step = 0; step < 3600; ++step) {
            dynamics.setVelocity(4, dynamics.poseOf(4).velocity);
            dynamics.step({}, kStepSeconds);
        }
        QVERIFY(dynamics.awake(0));
        QCOMPARE_NEAR(dynamics.poseOf(4).position.y, 3.6F, 0.03F);
    }

    void aPlayerPushesWhatIsLightEnough()
    {
        for (const std::string name : {"box", "anvil", "ball", "cone"}) {
            Yard yard(piece(name, {0, -2}));
            yard.player.walkTo({0, -5}, 4);
            QVERIFY(yard.rests());
            QCOMPARE(glm::distance(flat(yard.at(0)), Vec2(0, -2)) > 0.3F, name != "anvil");
            QCOMPARE(yard.player.feet().z < -3, name != "anvil");
        }
    }

    void aPlayerKicksCarriesAndThrows()
    {
        Yard yard(piece("box", {0, -1.2F}));
        QCOMPARE(yard.solo.runtime.offer().kind, Interaction::PickUp);
        yard.player.use();
        QVERIFY(yard.player.walkTo({0, -6}));
        QCOMPARE_LT(glm::distance(yard.at(0), Vec3(0, 1, -7)), 0.6F);
        yard.player.perform(Action::Strike);
        QVERIFY(yard.rests());
        const Vec3 landed = yard.at(0);
        QCOMPARE_LT(landed.z, -12);
        QCOMPARE_NEAR(landed.y, 0.4F, 0.03F);
        yard.player.approach([&] { return flat(landed); }, 1.4F);
        yard.player.perform(Action::Strike);
        QVERIFY(yard.rests());
        QCOMPARE_GT(glm::distance(yard.at(0), landed), 3);
    }

    void whatIsLeftBehindReturnsHome()
    {
        Yard yard(piece("box", {0, -1.2F}));
        const Vec3 home = yard.at(0);
        yard.player.perform(Action::Strike);
        yard.player.wait(12);
        QCOMPARE_GT(glm::distance(yard.at(0), home), 2);
        yard.solo.commands.travelTo({.at = {900, 900}});
        yard.player.wait(10);
        yard.solo.commands.travelTo({});
        yard.player.wait(2);
        QCOMPARE_LT(glm::distance(yard.at(0), home), 0.01F);
    }

    void aPlateIsDownWhileAnyBodyLiesOnIt()
    {
        Yard yard(
            "[flag.down]\nshared = true\n[[trigger]]\nat = [0, -2]\nsize = [6, 1, 3]\nby = 'box'\n"
            "set.down = true\nleave.set.down = false" +
            piece("box", {0, -1.2F}) + piece("box", {2, -1.2F}));
        for (const float east : {0.0F, 2.0F}) {
            QCOMPARE(yard.player.flag("down"), 1);
            QVERIFY(yard.player.walkTo({east, 1}) && yard.player.walkTo({east, -0.2F}));
            yard.player.perform(Action::Strike, 3);
        }
        QCOMPARE(yard.player.flag("down"), 0);
        SoloLink next(yard.solo.runtime.simulation().world());
        next.resume(yard.solo.link.resumeState());
        QCOMPARE(next.resumeState().sharedFlags.at("down"), 1);
    }

    void aBoxFloatsAndAnAnvilSinks()
    {
        Yard yard(
            "[terrain]\ncoast = { radius = 99 }\n[[piece]]\nprefab = 'box'\nat = [400, 2, 0]\n"
            "[[piece]]\nprefab = 'anvil'\nat = [404, 2, 0]",
            {.startAt = Place{.at = {400, 9}}});
        QVERIFY(yard.rests());
        QCOMPARE_NEAR(yard.at(0).y, 0, 0.2F);
        QCOMPARE_LT(yard.at(1).y, -3);
    }

    void nothingTunnelsAtNitroSpeed()
    {
        for (const char* name : {"box", "ball", "cone"}) {
            for (const float gap : {0.6F, 3.0F, 9.0F}) {
                Yard yard(piece(name, {0, gap - 220}) + thinWall(220), inTheCar());
                const Vec3 home = yard.at(0);
                yard.player.input.vehicle = {.throttle = 1, .boost = true};
                float fastest = 0;
                yard.player.until(
                    [&] {
                        yard.solo.commands.fillNitro();
                        fastest = std::max(
                            fastest,
                            glm::length(yard.solo.runtime.player().pose().avatar.velocity));
                        return std::min(yard.at(0).z, yard.player.feet().z) < -220 ||
                               yard.at(0).y < 0;
                    },
                    12);
                QCOMPARE_GT(fastest, 35);
                QCOMPARE_GT(glm::distance(yard.at(0), home), 0.1F);
                QCOMPARE_GT(std::min(yard.at(0).z, yard.player.feet().z), -220);
                QCOMPARE_GT(yard.at(0).y, 0);
            }
        }
    }

    void aCarScattersAStackAndIsHeldUpByAnAnvil()
    {
        const auto reachedPast = [](const std::string& things) {
            Yard yard(things, inTheCar());
            yard.player.input.vehicle = {.throttle = 1};
            yard.player.wait(5);
            return std::pair(-yard.player.feet().z, -yard.at(0).z);
        };
        const auto [car, box] = reachedPast(stackOf(3, {0, -30}));
        QCOMPARE_GT(box, 35);
        QCOMPARE_LT(reachedPast(piece("anvil", {0, -30})).first, car - 5);
    }

    void aCarJumpsOffARampAndStopsForPeopleAndParkedVehicles()
    {
        Yard jump(
            "[prefab.ramp]\nparts = [{ shape = 'gable', size = [8, 2, 20], colour = '#888888' }]" +
                piece("ramp", {0, -70}),
            inTheCar());
        jump.player.input.vehicle = {.throttle = 1};
        QVERIFY(jump.player.until([&] { return jump.player.feet().z < -80; }));
        QCOMPARE_GT(jump.player.feet().y, 0.7F);
        Yard parked("[[vehicle]]\nkind = 'plane'\nat = [0, -60]", inTheCar());
        parked.player.input.vehicle = {.throttle = 1};
        QVERIFY(!parked.player.until(
            [&] { return glm::distance(flat(parked.player.feet()), Vec2(0, -60)) < 1; }, 8));
        QCOMPARE_LT(parked.player.feet().z, -50);

        Yard guarded("[prefab.guard]\nperson = {}" + piece("guard", {0, -60}), inTheCar());
        guarded.player.input.vehicle = {.throttle = 1};
        QVERIFY(!guarded.player.until(
            [&] {
                return glm::distance(guarded.player.feet(),
                                     guarded.player.entityOf("guard").transform.position) < 1;
            },
            8));
        QCOMPARE_LT(guarded.player.feet().z, -50);
    }

    void aPlayerRidesAPlatform()
    {
        for (const Vec3 way : {Vec3(12, 0, 0), Vec3(0, 9, 0)}) {
            Yard yard(
                formatted("[prefab.raft]\nmoves = [{{ slide = [{}, {}, 0], pause = 3 }}]\n"
                          "parts = [{{ shape = 'box', size = [3, 0.2, 3], colour = '#888888' }}]",
                          way.x, way.y) +
                piece("raft", {0, -2.5F}));
            QVERIFY(yard.player.walkTo({0, -2.5F}));
            const Vec3 start = yard.player.feet();
            for (const Vec3 end : {start + way, start})
                QVERIFY(yard.player.until(
                    [&] { return glm::distance(yard.player.feet(), end) < 0.15F; }, 9));
        }
    }

    void twoPlayersSeeItRestInOnePlaceAndThenNothingIsSent()
    {
        Together both(worldWith(kLooseThings + stackOf(3, {0, -1.2F})), {}, {.at = {6, -4}});
        for (Together::Client* client : {&both.first, &both.second})
            client->wire.delay = [] { return Seconds(0.15); };
        Actor kicker(both.first.commands, [&] { both.frame(); });
        const Bodies& theirs = both.second.runtime.entities().bodies();
        kicker.perform(Action::Strike, 2 * kStep.count());
        QCOMPARE_LT(kicker.bodies()[0].pose.position.z, -1.25F);
        kicker.wait(15);
        for (std::size_t body = 0; body < 3; ++body) {
            QCOMPARE_LT(theirs[body].pose.position.y, 1.3F);
            QVERIFY(theirs[body].pose == kicker.bodies()[body].pose);
        }
        QVERIFY(!both.second.wire.all<message::BodyMoves>().empty());
        both.first.wire.forget();
        both.second.wire.forget();
        kicker.wait(5);
        QVERIFY(both.second.wire.all<message::BodyMoves>().empty());
        QVERIFY(std::ranges::none_of(both.first.wire.sent, [](const Message& sent) {
            return sent.size() >= BodyRecord::kBytes;
        }));
        Together::Client late(both.gathering, {.at = {-6, 0}});
        kicker.until(
            [&] {
                late.runtime.simulate(both.gathering.now);
                return false;
            },
            2);
        QVERIFY(late.runtime.entities().bodies()[0].pose == theirs[0].pose);
    }

    void farBodiesAreNeitherAwakeNorStepped()
    {
        Yard yard("[[row]]\nprefab = 'box'\npoints = [[-1500, 900], [1500, 900]]\nevery = 1\nabove "
                  "= 3\n" +
                  piece("box", {0, -9}));
        const std::int64_t steps = yard.player.bodies().steps();
        yard.player.wait(3);
        QCOMPARE(yard.solo.runtime.presentedRecord().awake, 1);
        QCOMPARE(yard.player.bodies().steps(), steps);
    }

    void tumblingAllocatesNothing()
    {
        Yard yard(stackOf(4, {0, -1.2F}));
        yard.player.perform(Action::Strike, 1);
        yard.solo.settle();
        const std::size_t before = allocationsSoFar();
        QVERIFY(!yard.player.bodies().moving().empty());
        yard.solo.play(1);
        QCOMPARE(allocationsSoFar(), before);
    }
};

const Suite kBodiesSuite = Suite::of<BodiesTest>();

} // namespace sf::test

#include "tst_Bodies.moc"
