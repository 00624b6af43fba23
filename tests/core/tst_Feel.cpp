#include "core/Actor.h"
#include "core/Playing.h"
#include "core/Solo.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

/// The opacities of the copies that are drawn faintly.
std::vector<float> faintIn(const Runtime& runtime)
{
    std::vector<float> found;
    for (const Draw& draw : runtime.lists()[Pass::Main]) {
        for (const Instance& row : draw.table&& draw.shading == Shading::Distant
                                       ? draw.table->rows()
                                       : std::span<const Instance>()) {
            if (row.colour.a < 1)
                found.push_back(row.colour.a);
        }
    }
    return found;
}

std::size_t quadsIn(const Runtime& runtime)
{
    const auto& draws = runtime.lists()[Pass::Main];
    const auto found = std::ranges::find(draws, Shading::Quad, &Draw::shading);
    return found == draws.end() ? 0 : found->copies();
}

const std::string kLair = "[[wilds]]\npoints = [[-50, -50], [50, -50], [50, 50], [-50, 50]]\ngate "
                          "= [0, 60]\nmonsters = 0\n";

} // namespace

class FeelTest : public QObject {
    Q_OBJECT

private slots:
    void leavesBetweenTheCameraAndThePlayerFade()
    {
        Solo game(worldWith("[prefab.crown]\nparts = [{ shape = 'ball', size = [3, 3, 3], at = [0, "
                            "1.5, 0], colour = '#ffc0d0', solid = false }]\n" +
                            piece("crown", {0, 4})));
        game.settle();
        QCOMPARE(faintIn(game.runtime).size(), 1U);
        QCOMPARE_LT(faintIn(game.runtime)[0], 0.3F);
        const auto merged = [&] {
            return std::ranges::contains(game.runtime.lists()[Pass::Main], DrawSource::Kind::Batch,
                                         [](const Draw& draw) { return draw.source.kind; });
        };
        QVERIFY(!merged());
        game.commands.turnCamera(kPi, 0);
        game.play(0.5);
        QVERIFY(faintIn(game.runtime).empty() && merged());
    }

    void aBossFadesOnlyWhenItHidesThePlayer()
    {
        Solo game(worldWith(kLair + "lairs = [[0, 4]]"));
        game.settle();
        game.play(1);
        QVERIFY(!faintIn(game.runtime).empty());
        game.commands.turnCamera(kPi, 0);
        game.play(0.2);
        QVERIFY(faintIn(game.runtime).empty());
    }

    void aLockTurnsTheCameraAndEndsWithDistance()
    {
        Solo game(worldWith(kLair + "lairs = [[15, 0]]"));
        game.settle();
        game.play(0.5);
        game.commands.perform(Action::LockOn);
        game.play(2);
        const Vec2 toBoss = flat(game.runtime.combat().locked()->state.feet - game.feet());
        QCOMPARE_LT(std::abs(turnBetween(game.runtime.orbit().heading, headingOf(toBoss))), 0.45F);
        game.commands.setControls({.forward = -1, .run = true});
        game.play(4);
        QVERIFY(!game.runtime.combat().locked());
    }

    void aWeaponIsInHandOnlyNearAFight()
    {
        Solo game(worldWith(kLair + "lairs = [[40, 40]]"), {.startAt = Place{.at = {0, 200}}});
        game.settle();
        game.commands.restoreHero({.weapons = 1, .wielded = Item::FirstWeapon});
        game.play(0.5);
        QVERIFY(game.runtime.frame().arms.weapon && !game.runtime.frame().arms.drawn);
        game.commands.perform(Action::Strike);
        game.play(2);
        QVERIFY(game.runtime.frame().arms.drawn);
        game.play(6);
        QVERIFY(!game.runtime.frame().arms.drawn);
    }

    void aDriftLeavesMarksAndACrashShakesTheCameraUnlessAskedNotTo()
    {
        Solo drifting(worldWith(""), {.startAt = Place{.by = VehicleKind::Car}});
        drifting.settle();
        drifting.commands.setControls({.forward = 1});
        drifting.play(3);
        QCOMPARE(quadsIn(drifting.runtime), 0U);
        drifting.commands.setControls({.forward = 1, .right = 1, .jump = true});
        drifting.play(1.5);
        QCOMPARE_GT(quadsIn(drifting.runtime), 10U);

        for (const bool calm : {false, true}) {
            Solo game(worldWith(thinWall(40)), {.startAt = Place{.by = VehicleKind::Car}});
            game.settle();
            game.commands.setComfort({.lessMotion = calm});
            game.commands.setControls({.forward = 1});
            float jolt = 0;
            for (int step = 0; step < 240; ++step) {
                const float before = game.runtime.frame().camera.position.y;
                game.frame();
                jolt =
                    step > 60
                        ? std::max(jolt, std::abs(game.runtime.frame().camera.position.y - before))
                        : 0;
            }
            QVERIFY(!game.runtime.simulation().tracks().crashes().empty());
            QCOMPARE(jolt > 0.05F, !calm);
        }
    }

    void thePlaneLandsOnAnyFieldThatIsFlatEnough()
    {
        const WorldPtr world = worldWith("[terrain]\nheight = 30\nroll = 6\nwavelength = 210");
        Random random(20);
        for (int trial = 0; trial < 24; ++trial) {
            const Vec2 from = random.within(Rect::around({}, 1000));
            Playing game(world);
            game.goTo({.at = from,
                       .heading = random.between(0, 2 * kPi),
                       .y = world->onGround(from).y + 20,
                       .by = VehicleKind::Plane});
            game.hold(VehicleInput{.throttle = -1, .climb = 0.01F}, 5);
            const Vec3 began = game.feet();
            const Vehicle& plane = game.player.vehicle(VehicleKind::Plane);
            QVERIFY(game.holdUntil({.vehicle = {.throttle = -1, .climb = -1}}, 20,
                                   [&] { return plane.grounded() && game.speed() < 4; }));
            QCOMPARE(game.count(GameEvent::Wrecked), 0);
            QCOMPARE_LT(glm::distance(began, game.feet()), 280);
            QCOMPARE(game.player.offer(), Interaction::Leave);
        }
    }

    void aBirdRisesFromAPlayerAndLandsAgain()
    {
        Solo game(worldWith("[prefab.gull]\nanimal = { flies = true }\nparts = [{ shape = 'box', "
                            "size = [0.2, 0.2, 0.3], colour = '#ffffff' }]\n" +
                            piece("gull", {0, -12}, "name = 'Gull'")));
        Actor player(game.commands, [&] { game.frame(); });
        const auto perch = [&] { return player.entityOf("Gull").transform.position; };
        QCOMPARE(perch(), Vec3(0, 0, -12));
        player.walkTo({0, -9});
        player.wait(3);
        QCOMPARE_GT(perch().y, 5);
        player.walkTo({0, 5});
        player.wait(14);
        QCOMPARE(perch(), Vec3(0, 0, -12));
    }

    void theWeatherKeepsItsSharesAndChangesGently()
    {
        const Air air{0.2F, 0.1F};
        Weather last = air.weatherAt(7, {});
        QCOMPARE(last, Weather());
        Vec2 sum{};
        constexpr int kSeconds = 200'000;
        for (int second = 0; second < kSeconds; ++second) {
            const Weather now = air.weatherAt(7, Seconds(second));
            QCOMPARE_LT(std::abs(now.rain - std::exchange(last, now).rain), 0.06F);
            sum += Vec2(now.rain, now.mist);
        }
        QCOMPARE_LT(glm::distance(sum / float{kSeconds}, Vec2(0.2F, 0.1F)), 0.04F);
    }

    void rainFallsOutOfDoorsOnly()
    {
        const WorldPtr world =
            worldWith("[[interior]]\nname = 'hall'\nat = [100, 0]\nsize = [30, 10, 30]");
        for (const float x : {0.0F, 100.0F}) {
            Solo game(world, {.startAt = Place{.at = {x, 0}}, .weather = Weather{.rain = 1}});
            game.settle();
            QCOMPARE(quadsIn(game.runtime) > 30, x == 0);
            QCOMPARE_LT(game.runtime.frame().fogDistance, 400);
        }
    }
};

const Suite kFeelSuite = Suite::of<FeelTest>();

} // namespace sf::test

#include "tst_Feel.moc"
