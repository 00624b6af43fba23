#include "entities/Villagers.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

constexpr AvatarPose kNobodyNear{.feet = {500, 0, 500}};

AvatarPose poseOf(int index, double seconds, const AvatarPose& player = kNobodyNear)
{
    GroundCursor ground;
    return villagerAt(*island(), 0, index, Seconds(seconds), player, ground).pose;
}

} // namespace

class VillagersTest : public QObject {
    Q_OBJECT

private slots:
    void twentyStrollAndPauseWithoutMeetingAnythingSolid()
    {
        QCOMPARE(island()->crowds.at(0).count, 20);
        CollisionScene collisionScene(island());
        for (int index = 0; index < 20; ++index) {
            float walked = 0;
            int pauses = 0;
            for (int tenth = 0; tenth < 900; ++tenth) {
                const AvatarPose pose = poseOf(index, tenth / 10.0);
                const float moved =
                    glm::distance(pose.feet, poseOf(index, (tenth + 1) / 10.0).feet);
                QCOMPARE_LT(moved, 0.25F);
                walked += moved;
                pauses += moved == 0;
                collisionScene.follow(flat(pose.feet));
                QVERIFY(!collisionScene.deepestContact({pose.feet + kUp, 0.25F, 1.4F}));
            }
            QCOMPARE_GT(walked, 60.0F);
            QCOMPARE_GT(pauses, 100);
        }
    }

    void nobodyWalksThroughAnother()
    {
        for (int tenth = 0; tenth < 900; ++tenth) {
            std::vector<Vec3> others;
            for (int index = 0; index < 20; ++index) {
                const Vec3 feet = poseOf(index, tenth / 10.0).feet;
                for (const Vec3 other : others)
                    QCOMPARE_GT(glm::distance(feet, other), 0.55F);
                others.push_back(feet);
            }
        }
    }

    void theyStepRoundThePlayer()
    {
        const AvatarPose player{.feet = poseOf(0, 30).feet + Vec3(0.05F, 0, 0.05F)};
        for (int tenth = 200; tenth < 400; ++tenth)
            QCOMPARE_GT(glm::distance(poseOf(0, tenth / 10.0, player).feet, player.feet), 0.8F);
    }

    void thoseNearWaveBack()
    {
        const Vec3 feet = poseOf(0, 5).feet;
        QCOMPARE(poseOf(0, 5, {.feet = feet + Vec3(4, 0, 0), .waving = 1}).waving, 1.0F);
        QCOMPARE(poseOf(0, 5, {.feet = feet + Vec3(4, 0, 0)}).waving, 0.0F);
        QCOMPARE(poseOf(0, 5, {.feet = feet + Vec3(20, 0, 0), .waving = 1}).waving, 0.0F);
    }
};

const Suite kVillagersSuite = Suite::of<VillagersTest>();

} // namespace sf::test

#include "tst_Villagers.moc"
