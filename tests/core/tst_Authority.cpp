#include "core/Gathering.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

using namespace message;

/// A client that sends whatever it likes, ten times a second.
struct Cheat {
    explicit Cheat(const WorldPtr& world, const Join& join = {})
        : gathering(world, {.impossibleMoves = Rate::unlimited()}), wire(gathering.addBare(join))
    {
        gathering.play(0.3);
    }

    const Room::Occupant& self() const { return gathering.room.player(*wire.player); }
    Vec3 feet() const { return self().move.posture.feet; }

    /// Returns whether the room took it.
    bool moveTo(Vec3 to, Stance stance = Stance::Walking)
    {
        const int before = self().refusedMoves;
        gathering.play(0.1);
        wire.send(messageOf(Move{self().move.epoch, 0, {.feet = to, .stance = stance}}));
        return self().refusedMoves == before;
    }

    /// Along the ground, until the room first undoes a move.
    bool goTo(Vec2 goal, float speed = 8, Stance stance = Stance::Walking)
    {
        while (flat(feet()) != goal) {
            const float share = std::min(speed / 10 / glm::distance(flat(feet()), goal), 1.0F);
            if (!moveTo(gathering.world->onGround(share == 1 ? goal
                                                             : glm::mix(flat(feet()), goal, share)),
                        stance))
                return false;
        }
        return true;
    }

    bool travel(const Travel& wish)
    {
        const Epoch before = self().move.epoch;
        wire.send(messageOf(wish));
        gathering.play(0.5);
        return self().move.epoch != before;
    }

    Gathering gathering;
    Gathering::Wire& wire;
};

/// Walls round (30, 0), with no roof. The door is in the south, and opens when `open` is set.
const std::string kYard = R"(
    [flag]
    open = {}
    [prefab.yard]
    states = { ajar = "open" }
    moves = [{ part = "door", slide = [0, 6, 0], state = "ajar" }]
    parts = [
        { shape = "box", size = [0.2, 5, 8.2], at = [-4, 0, 0], repeat = 2, step = [8, 0, 0], colour = "#888888" },
        { shape = "box", size = [8, 5, 0.2], at = [0, 0, -4], colour = "#888888" },
        { name = "door", shape = "box", size = [8, 5, 0.2], at = [0, 0, 4], colour = "#888888" },
    ]
    [[trigger]]
    at = [30, 20]
    size = [2, 2, 2]
    set = { open = true }
    [[trigger]]
    at = [30, 5.5]
    size = [1, 2, 0.5]
    set = { open = false }
)" + piece("yard", {30, 0});

} // namespace

/// What a client that is written from the protocol cannot get away with.
class AuthorityTest : public QObject {
    Q_OBJECT

private slots:
    void nobodyWalksThroughTheVillageHall()
    {
        const Piece& hall = *findNamed(island()->pieces, "Village hall");
        for (const float speed : {1.0F, 8.0F, 11.9F}) {
            Cheat cheat(island(), {.at = Travel{hall.anchor() + Vec2(2, 18)}});
            QVERIFY(glm::distance(flat(cheat.feet()), hall.anchor()) < 20);
            QVERIFY(!cheat.goTo(hall.anchor() + Vec2(2, -18), speed));
            QCOMPARE_GT(cheat.feet().z, hall.anchor().y);
        }
    }

    void norThroughBarsUnderTheGroundOrOffTheEdge()
    {
        Cheat cheat(worldWith(
            "[prefab.bars]\nparts = [{ shape = 'box', size = [0.06, 4, 0.06], at = [-5, 0, 0],"
            " repeat = 50, step = [0.2, 0, 0], colour = '#888888' }]" +
            piece("bars", {0.1F, -3})));
        QVERIFY(!cheat.goTo({0, -6}));
        QVERIFY(!cheat.moveTo(cheat.feet() - kUp));
        QVERIFY(cheat.travel({{2040, 0}}) && !cheat.goTo({2060, 0}));
    }

    void aLockedDoorIsAWallOnceItMustHaveShutOnThePlayersScreen()
    {
        Cheat cheat(worldWith(kYard), {.at = Travel{{32, 10}}});
        QVERIFY(!cheat.goTo({32, 0}));
        QVERIFY(cheat.goTo({32, 20}) && cheat.goTo({30, 20}));
        cheat.gathering.play(6);
        // It shuts just in front of them.
        QVERIFY(cheat.goTo({30, 0}));
        cheat.gathering.play(6);
        QVERIFY(!cheat.goTo({30, 10}));
    }

    void nobodyHoversOrClimbsTheAir()
    {
        Cheat cheat(worldWith(""));
        QVERIFY(!cheat.travel({{5, 5}, 0, 50}));
        QVERIFY(!cheat.travel({{5, 5}, 0, 50, VehicleKind::Plane}));
        QVERIFY(Cheat(worldWith(""), {.at = Travel{{5, 5}, 0, 50}}).feet() == Vec3(0));
        for (const Stance stance : {Stance::Walking, Stance::Airborne, Stance::Swimming,
                                    Stance::Sitting, Stance::Driving, Stance::Flying}) {
            float highest = 0;
            for (int move = 0; move < 200; ++move) {
                cheat.moveTo(cheat.feet() + Vec3(0.5F, 0.3F, 0), stance);
                highest = std::max(highest, cheat.feet().y);
            }
            QCOMPARE_LT(highest, isAboard(stance) ? 4.5F : 1.9F);
            QVERIFY(cheat.travel({}));
        }
    }

    void whoeverWalksOffARoofFalls()
    {
        Cheat cheat(worldWith(piece("hut", {20, 0}, "scale = 5")), {.at = Travel{{20, 0}}});
        QCOMPARE_NEAR(cheat.feet().y, 20, 0.1F);
        while (cheat.moveTo(cheat.feet() + Vec3(1, 0, 0)))
            QCOMPARE_LT(cheat.feet().x, 42.0F);
        QCOMPARE_LT(cheat.feet().x, 31.0F);
    }

    void speedIsHeldToItsLimitFromTheFirstMoment_data()
    {
        QTest::addColumn<Stance>("stance");
        QTest::addColumn<float>("limit");
        QTest::newRow("on foot") << Stance::Walking << 12.0F;
        QTest::newRow("in the car") << Stance::Boosting << 75.0F;
    }

    void speedIsHeldToItsLimitFromTheFirstMoment()
    {
        QFETCH(Stance, stance);
        QFETCH(float, limit);
        for (const float factor : {1.2F, 2.0F, 4.0F}) {
            Cheat cheat(worldWith(""));
            for (int move = 1; move <= 150; ++move) {
                cheat.moveTo(cheat.feet() + Vec3(factor * limit / 10, 0, 0), stance);
                QCOMPARE_LE(cheat.feet().x,
                            limit * static_cast<float>(cheat.gathering.now.count()) + 0.01F);
            }
        }
        Cheat idler(worldWith(""));
        for (int second = 0; second < 10; ++second) {
            idler.wire.send(messageOf(Ping{}));
            idler.gathering.play(1);
        }
        QVERIFY(!idler.moveTo({1.6F * limit, 0, 0}, stance));
        QVERIFY(idler.goTo({400, 0}, 0.98F * limit, stance));
    }

    void aPlaneIsBoardedWhereItStandsAndMustKeepFlying()
    {
        Cheat cheat(worldWith("[[vehicle]]\nkind = 'plane'\nat = [60, 0]"));
        QVERIFY(!cheat.moveTo({1, 0, 0}, Stance::Flying));
        QVERIFY(cheat.goTo({58, 0}) && cheat.moveTo({60, 0, 0}, Stance::Flying));
        for (int move = 0; move < 50; ++move)
            QVERIFY(cheat.moveTo(cheat.feet() + Vec3(4, 1, 0), Stance::Flying));
        QVERIFY(!cheat.moveTo(cheat.feet() + Vec3(2, 3, 0), Stance::Flying));
        QVERIFY(!cheat.moveTo(cheat.feet() + Vec3(1, 0, 0), Stance::Airborne));
        int taken = 0;
        for (int move = 0; move < 60; ++move)
            taken += cheat.moveTo(cheat.feet() + Vec3(0.01F, 0, 0), Stance::Flying);
        QCOMPARE(taken, 30);
    }

    void aPilotWhoLeavesOverAYardDoesNotComeBackInIt()
    {
        for (const std::optional<Travel> wish : {std::optional<Travel>(),
                                                 {{{30, 0}}},
                                                 {{{30, 0}, 0, 0, VehicleKind::Plane}},
                                                 {{{60, 0}, 0, 12, VehicleKind::Plane}}}) {
            Cheat cheat(worldWith(kYard + "[[vehicle]]\nkind = 'plane'\nat = [-50, 0]" +
                                  piece("hut", {30, 0}, "above = 5\nscale = 1.5")),
                        {.at = Travel{{-50, 0}, 0, {}, VehicleKind::Plane}});
            for (int move = 0; move < 20; ++move)
                QVERIFY(cheat.moveTo(cheat.feet() + Vec3(4, 0.7F, 0), Stance::Flying));
            const Gathering::Wire& back = cheat.gathering.addBare({.token = "1", .at = wish});
            const Posture& posture = cheat.gathering.room.player(*back.player).move.posture;
            QCOMPARE_GT(glm::distance(posture.feet, Vec3(30, 0, 0)), 5.0F);
            QCOMPARE(posture.stance == Stance::Flying, wish && wish->to.x == 60);
        }
    }

    void anUndoneMoveIsNoWayIn()
    {
        Cheat cheat(worldWith(kYard), {.at = Travel{{19, 0}}});
        cheat.gathering.play(3);
        cheat.moveTo({36, 1.7F, 0});
        QVERIFY(!cheat.moveTo({900, 0, 0}));
        QCOMPARE_GT(std::abs(cheat.feet().x - 30), 4.0F);
    }

    void aVehicleIsPutWhereItsTravelWasJudged()
    {
        Cheat cheat(worldWith(piece("hut", {20, 0})));
        QVERIFY(cheat.travel({{20, 0}, 0, 3, VehicleKind::Car}));
        QCOMPARE_NEAR(cheat.feet().y, 4, 0.1F);
    }

    void theBestWeaponIsNotHadByTravel()
    {
        const Vec3 cache = island()->wilds.front().caches.back().at;
        Cheat cheat(island(), {.at = Travel{flat(cache)}});
        QVERIFY(cheat.wire.all<Notice>().at(0).text.contains("to be won"));
        for (const float away : {0.0F, 3.0F, 30.0F})
            QVERIFY(!cheat.travel({flat(cache) + Vec2(0, away)}));
        const std::string token = cheat.wire.all<Welcome>().at(0).token;
        const Gathering::Wire& again =
            cheat.gathering.addBare({.token = token, .at = Travel{flat(cache)}});
        cheat.gathering.play(1);
        QCOMPARE(again.all<Vitals>().back().hero.weapons, 0U);

        const Gathering::Wire& host =
            cheat.gathering.trusting().addBare({.at = Travel{flat(cache)}});
        cheat.gathering.play(1);
        QVERIFY(host.all<Vitals>().back().hero.owns(kSunblade));
    }

    void travelGoesToOpenGroundAndNamedPlacesAlone()
    {
        Cheat tourist(island());
        for (const Place& place : island()->places)
            QVERIFY2(tourist.travel({place.at, 0, place.y}), place.name.c_str());
        QVERIFY(tourist.travel({{300, 200}}) && tourist.travel({{950, 950}}));
        QVERIFY(tourist.travel({{300, 220}, 0, {}, VehicleKind::Car}));
        QVERIFY(!tourist.travel({island()->places[0].at, 0, {}, VehicleKind::Plane}));
        QVERIFY(!tourist.travel({flat(island()->wilds.front().dens.front().home)}));

        Cheat burglar(
            worldWith(kYard + "[[trigger]]\nat = [-50, 0]\nsize = [2, 2, 2]\nexperience = 5"));
        QVERIFY(!burglar.travel({{30, 0}}) && !burglar.travel({{30, 0}, 0, 0}) &&
                !burglar.travel({{-45, 0}}));
        QVERIFY(burglar.travel({{30, 20}}));
        burglar.gathering.play(6);
        QVERIFY(burglar.travel({{30, 0}}));
    }

    void aFriendIsNoWayIn()
    {
        Cheat cheat(worldWith(kYard + "[[wilds]]\npoints = [[-90, -90], [-40, -90], [-40, -40]]\n"
                                      "gate = [-20, -20]\nmonsters = 0"));
        for (const Vec2 spot : {Vec2(30, 0), Vec2(-50, -70)}) {
            const Gathering::Wire& inside =
                cheat.gathering.trusting().addBare({.at = Travel{spot}});
            cheat.wire.send(messageOf(Visit{*inside.player}));
            cheat.gathering.play(0.3);
            QCOMPARE_GT(glm::distance(flat(cheat.feet()), spot), 5.0F);
            QCOMPARE_LT(glm::distance(flat(cheat.feet()), spot), spot.x > 0 ? 15.0F : 60.0F);
        }
    }

    void someoneWhoComesBackIsWhereTheyCouldHaveWalked()
    {
        Cheat cheat(worldWith(
            kYard + "[[wilds]]\npoints = [[-400, -90], [-10, -90], [-10, 90], [-400, 90]]\n"
                    "gate = [0, 0]\nmonsters = 0"));
        const auto comesBackAt = [&](Vec2 wish) {
            const Gathering::Wire& wire =
                cheat.gathering.addBare({.token = "1", .at = Travel{wish, 0, 0}});
            return flat(cheat.gathering.room.player(*wire.player).move.posture.feet) == wish;
        };
        QVERIFY(!comesBackAt({30, 0}));
        QVERIFY(!comesBackAt({-200, 0}));
        QVERIFY(comesBackAt({-40, 0}));
    }

    void noBossIsStruckFromAbove()
    {
        for (const Den& den : island()->wilds.front().dens | std::views::filter([](const Den& it) {
                                  return it.lair.has_value();
                              })) {
            for (const float height : {4.5F, 0.0F}) {
                CombatSystem combat(island());
                Hero hero{Hero::experienceFor(30)};
                const Posture posture{den.home + Vec3(0, height, 0.5F)};
                Packet outbox;
                Combatant fighter(0, standard(), hero, posture, outbox);
                combat.join(fighter, 1);
                QVERIFY(fighter.begin({Attack::Ultimate}, {}));
                for (int tick = 0; tick < 400; ++tick)
                    combat.advance(Seconds(tick / 100.0));
                const MonsterState& boss =
                    combat.monster(&den - island()->wilds.front().dens.data()).state();
                QCOMPARE(boss.health == boss.mostHealth, height > 0);
            }
        }
    }
};

const Suite kAuthoritySuite = Suite::of<AuthorityTest>();

} // namespace sf::test

#include "tst_Authority.moc"
