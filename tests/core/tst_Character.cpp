#include "game/Avatar.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

constexpr Vec2 kNorth{0, -1};

std::string block(const std::string& keys, Vec2 at)
{
    return "[prefab.block]\nparts = [{ shape = 'box', colour = '#888888', " + keys + " }]" +
           piece("block", at);
}

/// It rises to the north, from 2 m ahead.
std::string rampOf(int degrees)
{
    return block(formatted("size = [20, 0.01, 60], tilt = [{}, 0]", degrees), {0, -2});
}

Avatar standingIn(const std::string& body)
{
    Avatar avatar(worldWith(body));
    avatar.placeAt({}, 0);
    return avatar;
}

void walk(Avatar& avatar, const MoveInput& intent, float seconds)
{
    for (int step = 0; step < seconds * 60; ++step)
        avatar.step(intent);
}

} // namespace

class CharacterTest : public QObject {
    Q_OBJECT

private slots:
    void climbsStepsButNotWalls_data()
    {
        QTest::addColumn<float>("height");
        QTest::addColumn<bool>("climbs");
        QTest::newRow("kerb") << 0.15F << true;
        QTest::newRow("high step") << 0.38F << true;
        QTest::newRow("low wall") << 0.7F << false;
    }

    void climbsStepsButNotWalls()
    {
        QFETCH(float, height);
        QFETCH(bool, climbs);
        Avatar avatar = standingIn(block(formatted("size = [20, {}, 20]", height), {0, -12}));
        walk(avatar, {.direction = kNorth}, 2);
        QCOMPARE(avatar.pose().feet.z < -5, climbs);
        QCOMPARE_NEAR(avatar.pose().feet.y, climbs ? height : 0, 0.01F);
    }

    void climbsSlopesButNotCliffs_data()
    {
        QTest::addColumn<int>("degrees");
        QTest::addColumn<bool>("climbs");
        QTest::newRow("gentle") << 15 << true;
        QTest::newRow("steep") << 42 << true;
        QTest::newRow("too steep") << 60 << false;
    }

    void climbsSlopesButNotCliffs()
    {
        QFETCH(int, degrees);
        QFETCH(bool, climbs);
        Avatar avatar = standingIn(rampOf(degrees));
        walk(avatar, {.direction = kNorth}, 3);
        QCOMPARE(avatar.pose().feet.y > 1.5F, climbs);
    }

    void doesNotSlideAtRest()
    {
        Avatar avatar = standingIn(rampOf(42));
        walk(avatar, {.direction = kNorth}, 2);
        walk(avatar, {}, 0.5F);
        const Vec3 resting = avatar.pose().feet;
        walk(avatar, {}, 30);
        QVERIFY(resting.y > 1);
        QCOMPARE_LT(glm::distance(avatar.pose().feet, resting), 0.001F);
    }

    void runsFasterThanItWalks()
    {
        Avatar avatar = standingIn("");
        walk(avatar, {.direction = kNorth}, 1);
        QCOMPARE_NEAR(glm::length(avatar.pose().velocity), Gait().walkSpeed, 0.01F);
        walk(avatar, {.direction = kNorth, .run = true}, 1);
        QCOMPARE_NEAR(glm::length(avatar.pose().velocity), Gait().runSpeed, 0.01F);
    }

    void jumpsAboutAMetreAndLands()
    {
        Avatar avatar = standingIn("");
        avatar.step({.jump = true});
        float highest = 0;
        for (int step = 0; step < 60; ++step) {
            avatar.step({});
            highest = std::max(highest, avatar.pose().feet.y);
        }
        QCOMPARE_NEAR(highest, 1.15F, 0.1F);
        QVERIFY(avatar.body().grounded());
        QCOMPARE_NEAR(avatar.pose().feet.y, 0, 0.001F);
    }

    void neverGetsThroughTheCornersOfAThinPen()
    {
        // Three walls, 5 cm thick, that meet at sharp corners round the origin.
        Avatar avatar = standingIn(block("size = [12, 4, 0.05], at = [0, 0, 2], around = 3", {}));
        Random random(1);
        for (int dash = 0; dash < 300; ++dash) {
            const MoveInput intent{directionOf(random.between(0, 2 * kPi)), true,
                                   random.unit() < 0.3F};
            walk(avatar, intent, 0.7F);
            for (int wall = 0; wall < 3; ++wall)
                QCOMPARE_LT(turned(flat(avatar.pose().feet), 2 * kPi * wall / 3).y, 2 - 0.3F);
        }
    }

    void standsOnTopOfWhatItIsPlacedInside()
    {
        const Avatar avatar = standingIn(piece("hut", {}));
        QCOMPARE_NEAR(avatar.pose().feet.y, 4, 0.01F);
    }

    void placedInFurnitureItStaysUnderTheCeiling()
    {
        const Avatar avatar =
            standingIn(block("size = [9, 0.9, 9], repeat = 2, step = [0, 4, 0]", {}));
        QCOMPARE_NEAR(avatar.pose().feet.y, 0.9F, 0.01F);
    }

    void staysOnTheDrawnGroundAcrossTheIsland()
    {
        Avatar avatar(island());
        Random random(2);
        for (int trip = 0; trip < 30; ++trip) {
            avatar.placeAt(island()->onGround(random.within(Rect::around({}, 520))), 0);
            const MoveInput intent{directionOf(random.between(0, 2 * kPi)), true};
            for (int step = 0; step < 240; ++step) {
                avatar.step(intent);
                const Vec3 feet = avatar.pose().feet;
                QCOMPARE_GT(feet.y, island()->onGround(flat(feet)).y - 0.45F);
            }
        }
    }
};

const Suite kCharacterSuite = Suite::of<CharacterTest>();

} // namespace sf::test

#include "tst_Character.moc"
