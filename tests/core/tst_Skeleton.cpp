#include "art/Skeleton.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {

class SkeletonTest : public QObject {
    Q_OBJECT

private slots:
    void aPlantedFootDoesNotSlide_data()
    {
        QTest::addColumn<float>("speed");
        for (const float speed : {1.15F, 2.0F, Gait().walkSpeed, 5.0F, 6.5F, Gait().runSpeed})
            QTest::addRow("%.2f m/s", speed) << speed;
    }

    void aPlantedFootDoesNotSlide()
    {
        QFETCH(float, speed);
        Avatar avatar(worldWith(""));
        avatar.placeAt({}, 0);
        const MoveInput intent{{0, -speed / Gait().runSpeed}, true};
        for (int step = 0; step < 60; ++step)
            avatar.step(intent);

        std::array<std::optional<Vec3>, 2> scattered;
        int framesDown = 0;
        constexpr int kFrames = 600;
        for (int frame = 0; frame < kFrames; ++frame) {
            avatar.step(intent);
            const Skeleton skeleton = skeletonOf(standard(), avatar.pose(), frame / 60.0F);
            for (std::size_t side = 0; side < scattered.size(); ++side) {
                const Vec3 ankle = avatar.pose().feet + skeleton.legs[side].end;
                QCOMPARE_GT(ankle.y, kAnkleHeight - 0.001F);
                if (ankle.y > kAnkleHeight + 0.0005F) {
                    scattered[side].reset();
                    continue;
                }
                scattered[side] = scattered[side].value_or(ankle);
                QCOMPARE_LT(glm::distance(ankle, *scattered[side]), 0.01F);
                ++framesDown;
            }
        }
        // Each foot is down for as long as its reach lasts.
        QCOMPARE_GT(framesDown, 2 * kFrames * 0.95F * std::min(0.55F, 0.7F / strideLength(speed)));
    }

    void walkBlendsIntoRunWithoutAJump()
    {
        for (int part = 0; part < 24; ++part) {
            const auto at = [&](int centimetres) {
                return skeletonOf(
                    standard(),
                    {.velocity = {0, 0, centimetres / -100.0F}, .stride = part * kPi / 12}, 0);
            };
            for (int speed = 0; speed < 800; speed += 2) {
                QCOMPARE_LT(glm::distance(at(speed).legs[0].end, at(speed + 2).legs[0].end), 0.03F);
                QCOMPARE_LT(glm::distance(at(speed).arms[0].end, at(speed + 2).arms[0].end), 0.03F);
            }
        }
    }

    void aWaveLiftsOneHandAboveTheShoulderAndMovesIt()
    {
        const Skeleton waving = skeletonOf(standard(), {.waving = 1}, 0);
        QCOMPARE_GT(waving.arms[1].end.y, waving.arms[1].root.y + 0.2F);
        QCOMPARE_LT(waving.arms[0].end.y, waving.arms[0].root.y - 0.2F);
        QCOMPARE_GT(glm::distance(waving.arms[1].end,
                                  skeletonOf(standard(), {.waving = 1}, 0.375F).arms[1].end),
                    0.08F);
    }

    void sittingPutsTheKneesAheadAndTheFeetBelowTheSeat()
    {
        for (const Skeleton::Chain& leg : skeletonOf(standard(), {.sitting = 1}, 0).legs) {
            QCOMPARE_NEAR(leg.middle.y, leg.root.y, 0.1F);
            QCOMPARE_LT(leg.middle.z, -0.25F);
            QCOMPARE_LT(leg.end.y, -0.15F);
        }
    }

    void aSwimmersHeadStaysAboveWater()
    {
        for (const float speed : {0.0F, 1.0F, 4.8F}) {
            const Skeleton swimmer =
                skeletonOf(standard(), {.velocity = {0, 0, -speed}, .swimming = 1}, 0);
            QCOMPARE_GT(transformed(swimmer.head, kUp * 0.1F).y, CharacterSettings().deepestWade);
        }
    }
};

const Suite kSkeletonSuite = Suite::of<SkeletonTest>();

} // namespace sf::test

#include "tst_Skeleton.moc"
