#include "base/Text.h"
#include "e2e/Program.h"
#include "files/WorldFile.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "world/moving/Animator.h"

#include <QJsonArray>

namespace sf::test {
namespace {

/// The vertices that the renderer is given, placed as its shader places them.
std::vector<Vec3> verticesAt(const World& world, const Prefab& prefab, double seconds)
{
    // The clip is slowed, so that the blend into it is over at any sampled time.
    const Armature& armature = prefab.armature.value();
    Animator animator;
    animator.enter(armature, bitOf(State::Dying), {});
    Poser poser;
    const auto palette = armature.rig.paletteOf(
        poser.pose(armature, animator, {Seconds(std::max(seconds * 100, 0.25))}));
    Mesh mesh;
    world.prefabs[armature.limbs.front().prefab].addTo(mesh, Detail::Near, {}, 0);
    std::vector<Vec3> vertices;
    for (const auto& [vertex, influences] : std::views::zip(mesh.vertices, mesh.influences))
        vertices.push_back(transformed(influences.blendOf(palette), vertex.position));
    return vertices;
}

} // namespace

/// Clips pose a model as they do in three.js.
class PosesTest : public QObject {
    Q_OBJECT

private slots:
    void agreeWithThree_data()
    {
        QTest::addColumn<std::string>("path");
        QTest::newRow("worm") << std::string(SOURCE_FOLDER "/tests/models/worm.gltf");
        for (const std::string name : {"khronos/Fox.glb", "khronos/InterpolationTest.glb",
                                       "khronos/SimpleSkin.gltf", "kaykit/characters/Knight.glb"}) {
            if (const auto path = outsideFile("models/" + name))
                QTest::newRow(name.c_str()) << *path;
        }
    }

    EXHAUSTIVE void agreeWithThree()
    {
        QFETCH(std::string, path);
        const Finished three = run("node", {SOURCE_FOLDER "/tests/e2e/poses.mjs", path.c_str()});
        const QJsonArray poses = three.json()["poses"].toArray();
        QVERIFY2(!poses.isEmpty(), qPrintable(three.errors));
        const std::string model = FilePath(path).name();
        WorldPtr world;
        float worst = 0;
        for (std::string loaded; const auto& entry : poses) {
            const QJsonObject pose = entry.toObject();
            const std::string clip = pose["clip"].toString().toStdString();
            if (std::exchange(loaded, clip) != clip)
                world = worldWith(
                    formatted(
                        "[prefab.it]\nmodel = '{}'\nclips.dying = {{ clip = '{}', rate = 0.01 }}",
                        model, clip),
                    4096, {{model, fileText(path)}});
            const Prefab& prefab = *findNamed(world->prefabs, "it");
            const std::vector<Vec3> ours = verticesAt(*world, prefab, pose["seconds"].toDouble());
            for (const auto& point : pose["points"].toArray()) {
                const QJsonArray at = point.toArray();
                const Vec3 theirs(at[0].toDouble(), at[1].toDouble(), at[2].toDouble());
                const auto away = [&](Vec3 vertex) { return glm::distance(vertex, theirs); };
                worst = std::max(worst, std::ranges::min(ours | std::views::transform(away)) /
                                            glm::length(prefab.bounds.size()));
            }
            QVERIFY2(worst < 0.002F, formatted("{} is out by {} of its size", clip, worst).c_str());
        }
        qInfo("%lld poses differ by at most %.5f of the model's size", poses.size(), worst);
    }
};

const Suite kPosesSuite = Suite::of<PosesTest>();

} // namespace sf::test

#include "tst_Poses.moc"
