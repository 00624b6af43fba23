#include "core/Allocations.h"
#include "core/Solo.h"
#include "profiling/Census.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

WorldPtr wormsWith(const std::string& body)
{
    return worldWith(
        "[prefab.worm]\nmodel = 'worm.gltf'\nplay = 'Nod'\nclips = { dying = 'Bow' }\n" + body,
        4096, {{"worm.gltf", fileText(SOURCE_FOLDER "/tests/models/worm.gltf")}});
}

/// Twenty in each, north of the origin unless `z` is positive.
std::string rowsOfWorms(int rows, float z)
{
    std::string text;
    for (int row = 0; row < rows; ++row)
        text +=
            formatted("[[row]]\nprefab = 'worm'\npoints = [[-10, {0}], [9.5, {0}]]\nevery = 1\n",
                      z - 2.0F * row);
    return text;
}

} // namespace

class AnimationTest : public QObject {
    Q_OBJECT

private slots:
    void aHerdIsInstanced()
    {
        const Census few = takeCensus(wormsWith(rowsOfWorms(1, -20)), {}, 16.0F / 9);
        const Census many = takeCensus(wormsWith(rowsOfWorms(10, -20)), {}, 16.0F / 9);
        QCOMPARE(few.counts.animated, 20);
        QCOMPARE(many.counts.animated, 200);
        QCOMPARE_LE(many.drawCalls, few.drawCalls + 3);
    }

    void farOnesArePosedLessOftenAndUnseenOnesNever()
    {
        const auto posesAt = [](float z) {
            Solo solo(wormsWith(rowsOfWorms(1, z)));
            solo.settle();
            solo.play(0.5);
            int poses = 0;
            for (int frame = 0; frame < 60; ++frame) {
                solo.frame();
                poses += solo.runtime.lists().counts.posed;
            }
            return poses;
        };
        QCOMPARE(posesAt(-10), 20 * 60);
        QVERIFY(posesAt(-120) > 0 && posesAt(-120) <= 20 * 30);
        QCOMPARE(posesAt(120), 0);
    }

    void oneClipBlendsIntoTheNext()
    {
        const WorldPtr world = wormsWith("");
        const Armature& armature = findNamed(world->prefabs, "worm")->armature.value();
        Animator animator(armature, bitOf(State::Idle), 1);
        Poser poser;
        const auto headAt = [&](int step) {
            return transformed(
                armature.rig.paletteOf(poser.pose(armature, animator, {kStep * step})).back(),
                {0, 1.5F, 0});
        };
        animator.enter(armature, bitOf(State::Dying), {});
        Vec3 head = headAt(120);
        QCOMPARE_NEAR(head.z, 0.75F * std::sin(1.5F), 0.01F);
        animator.enter(armature, bitOf(State::Idle), kStep * 120);
        for (int step = 120; step < 180; ++step)
            QCOMPARE_LT(glm::distance(std::exchange(head, headAt(step)), headAt(step)), 0.13F);
    }

    void aModelFromGltfpackIsTheSame()
    {
        const auto reachOf = [](const std::string& name) {
            const WorldPtr world =
                worldWith("[prefab.worm]\nmodel = 'it.glb'\nplay = 'Nod'", 4096,
                          {{"it.glb", fileText(SOURCE_FOLDER "/tests/models/" + name)}});
            return findNamed(world->prefabs, "worm")->armature.value().reach;
        };
        QCOMPARE_LT(glm::distance(reachOf("worm-packed.glb").max, reachOf("worm.gltf").max), 0.02F);
    }

    void aSteadyFrameAmongAllThatMovesAllocatesNothing()
    {
        Solo solo(readFiles(examplesOf("moving.md")).value());
        solo.settle();
        solo.play(1);
        const std::size_t before = allocationsSoFar();
        solo.play(10);
        QCOMPARE(allocationsSoFar(), before);
        QCOMPARE_GE(solo.runtime.presentedRecord().animated, 4);
    }
};

const Suite kAnimationSuite = Suite::of<AnimationTest>();

} // namespace sf::test

#include "tst_Animation.moc"
