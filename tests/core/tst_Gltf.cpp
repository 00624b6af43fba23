#include "base/Text.h"
#include "gltf/Import.h"
#include "support/Models.h"
#include "support/Suite.h"
#include "support/Worlds.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace sf::test {
namespace {

/// A .gltf file whose accessor 0 holds a square's corners, with further accessors and any JSON.
class GltfFile {
public:
    GltfFile()
    {
        std::vector<float> numbers;
        for (const Vec3 corner : squareCorners())
            numbers.append_range(std::array{corner.x, corner.y, corner.z});
        add(numbers, "VEC3", 3);
    }

    template <typename Number>
    GltfFile& add(const std::vector<Number>& numbers, const char* type, int width,
                  bool normalised = false)
    {
        const QByteArray bytes = QByteArrayView(std::as_bytes(std::span(numbers))).toByteArray();
        const int component = std::is_same_v<Number, float> ? 5126
                              : sizeof(Number) == 1         ? 5121
                                                            : 5123;
        m_accessors.append(QJsonObject{{"bufferView", m_views.size()},
                                       {"componentType", component},
                                       {"normalized", normalised},
                                       {"count", static_cast<int>(numbers.size()) / width},
                                       {"type", type}});
        m_views.append(QJsonObject{
            {"buffer", 0}, {"byteOffset", m_bytes.size()}, {"byteLength", bytes.size()}});
        m_bytes += bytes.leftJustified((bytes.size() + 3) / 4 * 4, '\0');
        return *this;
    }

    std::string text(const std::string& patch) const
    {
        QJsonObject json = QJsonDocument::fromJson(patch.c_str()).object();
        if (json.isEmpty())
            qFatal("not JSON: %s", patch.c_str());
        json["accessors"] = m_accessors;
        json["bufferViews"] = m_views;
        json["buffers"] =
            QJsonArray{QJsonObject{{"byteLength", m_bytes.size()},
                                   {"uri", "data:;base64," + QString(m_bytes.toBase64())}}};
        if (!json.contains("meshes"))
            json["meshes"] =
                QJsonDocument::fromJson(R"([{"primitives": [{"attributes": {"POSITION": 0}}]}])")
                    .array();
        return gltfOf({}, QJsonDocument(json).toJson().toStdString());
    }

private:
    QByteArray m_bytes;
    QJsonArray m_views;
    QJsonArray m_accessors;
};

WorldReading readingWith(const std::string& file, const char* use = "[prefab.thing]")
{
    // Four pixels: red, green, blue and white.
    const std::string picture("\xFF\0\0\xFF\0\xFF\0\xFF\0\0\xFF\xFF\xFF\xFF\xFF\xFF", 16);
    return readAll({{"world.toml", textWith(std::string(use) + "\nmodel = 'a.gltf'")},
                    {"a.gltf", file},
                    {"a.png", picture}});
}

Prefab thingIn(const std::string& file)
{
    const auto world = readingWith(file).playable();
    if (!world)
        qFatal("%s", world.error().text().c_str());
    return *findNamed((*world)->prefabs, "thing");
}

Mesh nearMeshOf(const Prefab& prefab)
{
    Mesh mesh;
    prefab.addTo(mesh, Detail::Near, {}, 0);
    return mesh;
}

bool spans(const Prefab& prefab, Vec3 min, Vec3 max)
{
    return glm::distance(prefab.bounds.min, min) + glm::distance(prefab.bounds.max, max) < 0.002F;
}

/// The square, with a material.
std::string madeOf(const std::string& material, const std::string& sampler = "{}")
{
    return gltfOf(squareCorners(), formatted(R"({{"materials": [{}], "images": [{{"uri": "a.png"}}],
                      "samplers": [{}], "textures": [{{"source": 0, "sampler": 0}}]}})",
                                             material, sampler));
}

/// The square's lower corners follow joint 0, and its upper ones joint 1.
GltfFile rigged()
{
    std::vector<std::uint8_t> joints;
    std::vector<std::uint8_t> weights;
    for (const Vec3 corner : squareCorners()) {
        joints.append_range(std::array<std::uint8_t, 4>{static_cast<std::uint8_t>(corner.y)});
        weights.append_range(std::array<std::uint8_t, 4>{255});
    }
    // Each undoes a scale of 0.01.
    const std::vector<float> unbind{100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1};
    std::vector<float> both = unbind;
    both.append_range(unbind);
    return GltfFile().add(joints, "VEC4", 4).add(weights, "VEC4", 4, true).add(both, "MAT4", 16);
}

const std::string kRig = R"({"scenes": [{"nodes": [0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
    "nodes": [{"scale": [0.01, 0.01, 0.01], "children": [1, 2]},
        {"mesh": 0, "skin": 0, "translation": [900, 0, 0]}, {"children": [3]}, {"translation": [0, 80, 0]}],
    "skins": [{"joints": [2, 3], "inverseBindMatrices": 3}]})";

const std::string kFence = R"({"extensionsRequired": ["EXT_mesh_gpu_instancing"], "nodes": [
    {"mesh": 0, "translation": [0, 0, 3], "extensions": {"EXT_mesh_gpu_instancing":
        {"attributes": {"TRANSLATION": 1, "SCALE": 2}}}}]})";

GltfFile posts()
{
    return GltfFile()
        .add<float>({-5, 0, 0, 0, 0, 0, 5, 0, 0}, "VEC3", 3)
        .add<float>({1, 1, 1, 1, 1, 1, 2, 2, 2}, "VEC3", 3);
}

} // namespace

/// What the glTF specification asks of a reader.
class GltfTest : public QObject {
    Q_OBJECT

private slots:
    void aSkinnedMeshFollowsItsJointsAndNotItsNode()
    {
        QVERIFY(spans(thingIn(rigged().text(kRig)), {0, 0, 0}, {1, 1.8F, 0}));
        const WorldPtr scene = readingWith(rigged().text(kRig), "[[scene]]\nat = [0, 0, 0]").world;
        QCOMPARE_NEAR(scene->pieces.at(0).bounds.size().y, 1.8F, 0.001F);
    }

    void refusesAJointThatTheSkinLacks()
    {
        const QString oneJoint = QString::fromStdString(kRig).replace("[2, 3]", "[2]");
        QVERIFY(readingWith(rigged().text(oneJoint.toStdString()))
                    .playable()
                    .error()
                    .message.contains("a joint that it does not have"));
    }

    void drawsEveryInstance()
    {
        const Prefab fence = thingIn(posts().text(kFence));
        QCOMPARE(fence.triangles.near, 6);
        QVERIFY(spans(fence, {-5, 0, 3}, {7, 2, 3}));

        const WorldReading scene = readingWith(posts().text(kFence), "[[scene]]\nat = [0, 0]");
        QVERIFY(scene.problems.empty());
        QCOMPARE(scene.world->pieces.size(), 3U);
        QCOMPARE(scene.world->pieces[2].prefab, scene.world->pieces[0].prefab);
        QCOMPARE(scene.world->pieces[2].placement.scale, 2.0F);
    }

    void appliesTheShapeKeysThatTheFileHasSet()
    {
        const std::string file = GltfFile().text(R"({"meshes": [{"weights": [0.5], "primitives":
            [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}]})");
        QVERIFY(spans(thingIn(file), {0, 0, 0}, {1.5F, 1.5F, 0}));
    }

    void readsStripsAndFansWithAllFacesOneWay()
    {
        for (const auto& [mode, order] : {std::pair(5, std::vector<std::uint8_t>{0, 1, 5, 2}),
                                          std::pair(6, std::vector<std::uint8_t>{0, 1, 2, 5})}) {
            const Mesh mesh = nearMeshOf(thingIn(
                GltfFile()
                    .add(order, "SCALAR", 1)
                    .text(formatted(
                        R"({{"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1, "mode": {}}}]}}]}})",
                        mode))));
            QCOMPARE(mesh.triangles(), 2);
            for (const std::uint32_t index : mesh.indices)
                QVERIFY(mesh.cornerAt(index).normal == Vec3(0, 0, 1));
        }
    }

    void passesOverAPrimitiveWithNoPositions()
    {
        const std::string file = GltfFile().text(R"({"meshes": [{"primitives":
            [{"attributes": {"NORMAL": 0}}, {"attributes": {"POSITION": 0}}]}]})");
        QCOMPARE(thingIn(file).triangles.near, 2);
    }

    void readsTheNormalisedUvsThatATransformChooses()
    {
        const std::string file =
            GltfFile()
                .add(std::vector<float>(12, 0.9F), "VEC2", 2)
                .add(std::vector<std::uint16_t>(12, 13107), "VEC2", 2, true)
                .text(R"({"meshes": [{"primitives": [{"material": 0, "attributes":
                    {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}}]}],
                    "images": [{"uri": "a.png"}], "textures": [{"source": 0}],
                    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions":
                        {"KHR_texture_transform": {"texCoord": 1, "offset": [0.1, 0]}}}}}]})");
        QVERIFY(glm::distance(nearMeshOf(thingIn(file)).mappingAt(0).uv, Vec2(0.3F, 0.2F)) < 1e-4F);
    }

    void takesTheColourOfASpecularGlossinessMaterial()
    {
        const Mesh mesh =
            nearMeshOf(thingIn(madeOf(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
            {"diffuseFactor": [1, 0, 0, 1], "diffuseTexture": {"index": 0}}}})")));
        QVERIFY(mesh.cornerAt(0).colour == Colour(1, 0, 0));
        QVERIFY(mesh.textured());
    }

    void wrapsEachAxisInItsOwnWay()
    {
        const Prefab prefab =
            thingIn(madeOf(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})",
                           R"({"wrapS": 33071, "wrapT": 33648})"));
        QVERIFY(Atlas::wrapsOf(nearMeshOf(prefab).mappingAt(0).tile) ==
                (std::array{Wrap::Clamp, Wrap::Mirror}));
        const Texture& texture = *prefab.parts[0].model->textures[0];
        QVERIFY(texture.at({1.2F, 1.8F}) == Vec4(0, 1, 0, 1));
        QVERIFY(texture.at({-0.2F, 1.2F}) == Vec4(0, 0, 1, 1));
    }

    void emissionAddsToTheColourAndGlowsOnlyByItself()
    {
        const Corner faint = nearMeshOf(thingIn(madeOf(R"({"emissiveFactor": [0.03, 0.03, 0.03],
            "pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.02, 0.02, 1]}})")))
                                 .cornerAt(0);
        QCOMPARE_LT(glm::distance(faint.colour, Colour(0.92F, 0.25F, 0.25F)), 0.06F);
        QCOMPARE_LT(glm::distance(faint.glow.value(), Colour(0.19F)), 0.06F);

        const Corner neon = nearMeshOf(thingIn(madeOf(R"({"emissiveFactor": [0, 1, 0.214],
            "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}})")))
                                .cornerAt(0);
        QCOMPARE_LT(glm::distance(neon.glow.value_or(neon.colour), Colour(0, 1, 0.5F)), 0.01F);
        QCOMPARE(finishOf(neon.tag), Finish::Lamp);
    }

    void otherPeoplesFilesHaveTheirSize_data()
    {
        QTest::addColumn<int>("triangles");
        QTest::addColumn<float>("width");
        QTest::addColumn<float>("height");
        QTest::newRow("scaled-armature") << 12 << 0.5F << 1.8F;
        QTest::newRow("instances") << 72 << 10.3F << 2.0F;
    }

    void otherPeoplesFilesHaveTheirSize()
    {
        QFETCH(int, triangles);
        QFETCH(float, width);
        QFETCH(float, height);
        const auto path =
            outsideFile(formatted("cases/models/{}/world.toml", QTest::currentDataTag()));
        if (!path)
            QSKIP("the outside data is absent");
        const WorldPtr world = worldAt(*path);
        const Prefab& prefab = *findNamed(world->prefabs, "thing");
        QCOMPARE(prefab.triangles.near, triangles);
        QVERIFY(glm::distance(prefab.bounds.size(), Vec3(width, height, 0.3F)) < 0.001F);
    }
};

const Suite kGltfSuite = Suite::of<GltfTest>();

} // namespace sf::test

#include "tst_Gltf.moc"
