#include "base/Text.h"
#include "core/Playing.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

constexpr Vec2 kNorthward{0, -1};

const std::string kParkedCar = "[[vehicle]]\nkind = 'car'\nat = [0, -10]\n";
const std::string kStool =
    "[prefab.stool]\nseats = [{ at = [0, 0.5, 0] }]\n"
    "parts = [{ shape = 'box', size = [0.4, 0.5, 0.4], colour = '#888888' }]\n";

} // namespace

class PlayerTest : public QObject {
    Q_OBJECT

private slots:
    void boardsTheCarFromBesideItAndLeavesOnlyWhenSlow()
    {
        Playing game(worldWith(kParkedCar));
        QCOMPARE(game.player.offer(), Interaction::Nothing);
        QVERIFY(game.walkThrough({{-2, -10}}));
        QCOMPARE(game.player.offer(), Interaction::Drive);
        game.player.use();
        game.hold(VehicleInput{.throttle = 1}, 3);
        game.player.use();
        QCOMPARE(game.player.activity(), Activity::Driving);
        game.hold(VehicleInput{.handbrake = true}, 1);
        game.player.use();
        QCOMPARE(game.player.activity(), Activity::Walking);
        QCOMPARE_LT(game.feet().z, -50.0F);
        QCOMPARE_NEAR(glm::distance(game.feet(), game.player.car().pose().position), 1.6F, 0.2F);
    }

    void cannotWalkThroughAParkedCar()
    {
        Playing game(worldWith(kParkedCar));
        for (int step = 0; step < 180; ++step) {
            game.step({.direction = kNorthward, .run = true});
            QCOMPARE_GT(glm::distance(game.feet(), game.player.car().pose().position), 1.0F);
        }
    }

    void getsOutOnTheSideThatIsFree()
    {
        Playing game(worldWith(piece("hut", {-3, 0})), VehicleKind::Car);
        game.player.use();
        QCOMPARE_GT(game.feet().x, 1.0F);
        QCOMPARE_NEAR(game.feet().y, 0, 0.01F);
    }

    void summonsTheCarWithinReachAtEveryPlace()
    {
        for (const Place& place : island()->places) {
            Playing game(island());
            game.goTo(place);
            game.player.summon();
            QCOMPARE(game.count(GameEvent::Summoned), 1);
            QCOMPARE(game.player.offer(), Interaction::Drive);
        }
    }

    void theCarDoesNotComeIndoorsOrOutToSea()
    {
        for (const Place& place : {Place{.at = {-26, 350}, .y = 19.3F}, Place{.at = {130, 810}}}) {
            Playing game(island());
            game.goTo(place);
            const Vec3 parked = game.player.car().pose().position;
            game.player.summon();
            QCOMPARE(game.count(GameEvent::NoRoomForCar), 1);
            QCOMPARE(game.player.car().pose().position, parked);
        }
    }

    void sitsOnASeatAndStandsUpWhereItStood()
    {
        Playing game(worldWith(kStool + piece("stool", {0, -1})));
        QCOMPARE(game.player.offer(), Interaction::Sit);
        game.player.use();
        game.hold(MoveInput{}, 1);
        QCOMPARE(game.player.activity(), Activity::Sitting);
        QCOMPARE(game.feet(), Vec3(0, 0.5F, -1));
        QCOMPARE_NEAR(turnBetween(game.heading(), kPi), 0, 0.01F);
        QCOMPARE(game.player.lastFoothold().at, Vec2(0));
        QCOMPARE(game.player.offer(), Interaction::Stand);
        game.player.use();
        game.hold(MoveInput{}, 1);
        QCOMPARE_LT(glm::length(game.feet()), 0.01F);

        game.player.use();
        game.step({.direction = -kNorthward});
        QCOMPARE(game.player.activity(), Activity::Walking);
    }

    void aSeatBehindAWallIsNotOffered()
    {
        Playing game(worldWith(kStool + thinWall(0.6F) + piece("stool", {0, -1.2F})));
        QCOMPARE(game.player.offer(), Interaction::Nothing);
    }

    void wavesForTwoSeconds()
    {
        Playing game(worldWith(""));
        game.player.gesture(Gesture::Wave);
        game.hold(MoveInput{}, 1.9F);
        QCOMPARE(game.player.activity(), Activity::Waving);
        QCOMPARE(game.player.pose().avatar.waving, 1.0F);
        game.hold(MoveInput{}, 0.5F);
        QCOMPARE(game.player.activity(), Activity::Walking);
        QCOMPARE(game.player.pose().avatar.waving, 0.0F);
    }

    void neverRunsOrJumpsThroughAThinWall()
    {
        Playing game(worldWith(thinWall(5)));
        Random random(7);
        for (int run = 0; run < 100; ++run) {
            game.goTo({.at = {0, random.between(0, 1)}});
            game.hold({directionOf(random.between(-1, 1)), true, run % 2 == 0}, 2);
            QCOMPARE_NEAR(game.feet().z, -4.6F, 0.05F);
        }
    }

    void aLongFallEndsOnAThinFloor()
    {
        Playing game(worldWith("[prefab.deck]\nparts = [{ shape = 'box', size = [9, 0.05, 9], "
                               "at = [0, 5, 0], colour = '#888888' }]" +
                               piece("deck", {})));
        Random random(8);
        for (int fall = 0; fall < 20; ++fall) {
            game.goTo({.y = random.between(100, 200)});
            game.hold(MoveInput{}, 6);
            QCOMPARE_NEAR(game.feet().y, 5.05F, 0.01F);
        }
    }

    void whoeverFallsAmongRocksComesToStand()
    {
        Playing game(island());
        Random random(3);
        for (int fall = 0; fall < 150; ++fall) {
            const Vec2 at = random.within(Rect::around({122, 884}, 5));
            game.player.placeAt(lifted(at, 8), 0);
            game.hold(MoveInput{}, 3);
            QVERIFY2(
                !game.holdUntil({}, 0.5F, [&] { return game.player.pose().avatar.airborne > 0; }),
                formatted("{},{}", at.x, at.y).c_str());
        }
    }

    EXHAUSTIVE void everyFootholdIndoorsAndOnStairsCanBeReturnedTo()
    {
        Playing game(island());
        Playing restored(island());
        Random random(9);
        for (const char* name : {"stairs", "lighthouse"}) {
            const std::vector<Vec2>& points = findNamed(island()->routes, name)->path.points();
            game.goTo({.at = points.front()});
            for (const Vec2 point : points) {
                QVERIFY(game.walkThrough({point}));
                const Place onRoute = game.player.lastFoothold();
                for (int dash = 0; dash < 40; ++dash) {
                    game.hold({directionOf(random.between(0, 2 * kPi)), true, dash % 5 == 4}, 0.3F);
                    const Place& foothold = game.player.lastFoothold();
                    restored.goTo(foothold);
                    QVERIFY2(glm::distance(restored.feet(), island()->positionOf(foothold)) < 0.5F,
                             qPrintable(QString("%1,%2,%3")
                                            .arg(foothold.at.x)
                                            .arg(*foothold.y)
                                            .arg(foothold.at.y)));
                }
                game.goTo(onRoute);
            }
        }
    }

    void wadesInSwimsAndComesAshoreAtTheHarbour()
    {
        Playing game(island());
        const Place& harbour = *findNamed(island()->places, "harbour");
        game.goTo(harbour);
        const MoveInput seaward{glm::normalize(Vec2(130, 805) - harbour.at)};
        QVERIFY(game.holdUntil(seaward, 15, [&] { return game.feet().y < -0.8F; }));
        QCOMPARE(game.player.activity(), Activity::Walking);
        QCOMPARE_LT(game.speed(), Gait().walkSpeed * 0.8F);
        QCOMPARE_GT(game.count(GameEvent::Splash), 0);

        QVERIFY(game.walkThrough({{125, 812}}));
        game.hold(MoveInput{}, 5);
        QCOMPARE(game.player.activity(), Activity::Swimming);
        QCOMPARE(game.feet().y, -CharacterSettings().deepestWade);

        QVERIFY(game.walkThrough({{140, 790}, harbour.at}));
        QCOMPARE(game.player.activity(), Activity::Walking);
        QCOMPARE_GT(game.feet().y, 0.5F);
    }

    void aSwimmerIsTurnedBackAtTheBoundary()
    {
        for (int eighth = 0; eighth < 8; ++eighth) {
            Playing game(island());
            const Vec2 outward = directionOf(eighth * kPi / 4);
            game.goTo({.at = outward * 985.0F});
            game.hold({outward, true}, 30);
            QCOMPARE_LT(glm::length(flat(game.feet())), island()->size / 2 - 5);
            QCOMPARE(game.count(GameEvent::TurnedBack), 1);
            const float farthest = glm::length(flat(game.feet()));
            game.hold(MoveInput{}, 5);
            QCOMPARE_LT(glm::length(flat(game.feet())), farthest - 5);
        }
    }
};

const Suite kPlayerSuite = Suite::of<PlayerTest>();

} // namespace sf::test

#include "tst_Player.moc"
