#include "base/Text.h"
#include "core/Playing.h"
#include "core/Solo.h"
#include "support/Models.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

const std::string kUsesModel = "[prefab.thing]\nmodel = 'a.glb'\n";
const std::vector<Vec3> kCube = boxCorners({{-1, 0, -1}, {1, 2, 1}});

Prefab prefabFrom(const std::string& file, MemoryFiles others = {})
{
    others["a.glb"] = file;
    return *findNamed(worldWith(kUsesModel, 4096, others)->prefabs, "thing");
}

Mesh meshOf(const Prefab& prefab, Detail detail = Detail::Near)
{
    Mesh mesh;
    prefab.addTo(mesh, detail, {}, 0);
    return mesh;
}

WorldReading readingOf(const std::string& file)
{
    return readAll({{"world.toml", textWith(kUsesModel)}, {"a.glb", file}});
}

const std::string kMirrored = R"({"nodes": [{"translation": [10, 0, 0], "children": [1]},
    {"mesh": 0, "scale": [-2, 1, 1], "rotation": [0, 0.70710678, 0, 0.70710678]}]})";
const std::string kTwoSided = R"({"materials": [{"doubleSided": true}]})";
const std::string kTinted =
    R"({"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.214, 1, 1, 1]}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 0}, "material": 0}]}]})";
const std::string kLit = R"({"materials": [{"emissiveFactor": [1, 0, 0]}],
    "nodes": [{"mesh": 0, "children": [1, 2]},
        {"translation": [0, 3, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"extensions": {"KHR_lights_punctual": {"light": 1}}}],
    "animations": [{}], "skins": [{}],
    "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 9}, {"type": "spot"}]}}})";
const std::string kScene = R"({"scenes": [{"nodes": [0, 1, 2, 3, 4]}], "nodes": [
    {"name": "A", "mesh": 0, "translation": [-6, 0, -20]},
    {"name": "B", "mesh": 0, "translation": [0, 0, -20], "rotation": [0, 0.5, 0, 0.8660254]},
    {"name": "C", "mesh": 0, "translation": [6, 0, -20], "scale": [2, 2, 2]},
    {"name": "Tall", "mesh": 0, "translation": [12, 0, -20], "scale": [1, 3, 1]}, {"name": "Empty"}]})";

const std::vector<std::pair<std::string, std::string>> kFlaws{
    {R"({"nodes": [{"mesh": 0, "children": [0]}]})", "its own ancestor"},
    {R"({"nodes": [{"mesh": 4}]})", "meshes that it does not have"},
    {R"({"nodes": [{}]})", "no triangles"},
    {R"({"nodes": [{"mesh": 0, "scale": [1e30, 1, 1]}]})", "beyond a million"},
    {R"({"nodes": 7})", "nodes that it does not have"},
    {R"({"asset": {"version": "1.0"}})", "not a whole glTF 2 file"},
    {R"({"extensionsRequired": ["KHR_texture_basisu"]})", "needs KHR_texture_basisu"},
    {R"({"bufferViews": [{"buffer": 0, "byteLength": 24}]})", "past the end of its data"},
    {R"({"bufferViews": [{"buffer": 0, "byteLength": 1e50}]})", "1e+50 is no count"},
    {R"({"buffers": [{"uri": "data:;base64,AA*A", "byteLength": 3}]})", "not base64"},
    {R"({"accessors": [{"bufferView": 0, "componentType": 5126, "count": 2000000000, "type": "VEC3"}]})",
     "may have 1000000 triangles"},
    {R"({"buffers": [{"uri": "../secret.bin", "byteLength": 4}]})", "outside the world's folder"},
    {R"({"extras": )" + std::string(99, '[') + std::string(99, ']') + "}", "nests more than 64"},
    {texturedBy("lost.png"), "it needs lost.png"}};

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void appliesNodeTransformsAndKeepsMirroredFacesOutward()
    {
        const Prefab prefab = prefabFrom(glbOf(kCube, kMirrored));
        QCOMPARE(prefab.triangles.near, 12);
        QVERIFY(glm::distance(prefab.bounds.min, Vec3(9, 0, -2)) < 0.001F);
        QVERIFY(glm::distance(prefab.bounds.max, Vec3(11, 2, 2)) < 0.001F);
        const Mesh mesh = meshOf(prefab);
        for (const auto indices : mesh.indices | std::views::chunk(3)) {
            const Triangle triangle{{mesh.vertices[indices[0]].position,
                                     mesh.vertices[indices[1]].position,
                                     mesh.vertices[indices[2]].position}};
            QCOMPARE_GT(glm::dot(triangle.normal(), triangle.centre() - prefab.bounds.centre()), 0);
            QCOMPARE_GT(glm::dot(triangle.normal(), mesh.cornerAt(indices[0]).normal), 0.99F);
        }
    }

    void multipliesMaterialAndVertexColours()
    {
        // Each corner's colour is its position.
        const Mesh mesh = meshOf(prefabFrom(gltfOf(squareCorners(), kTinted)));
        QVERIFY(glm::distance(mesh.cornerAt(mesh.indices[2]).colour, Colour(0.5F, 1, 0)) < 0.01F);
    }

    void givesBacksToOpenDoubleSidedSurfacesOnly()
    {
        QCOMPARE(prefabFrom(glbOf(squareCorners())).triangles.near, 2);
        QCOMPARE(prefabFrom(glbOf(squareCorners(), kTwoSided)).triangles.near, 4);
        QCOMPARE(prefabFrom(glbOf(squareCorners(), kTwoSided)).backs, 2);
        QCOMPARE(prefabFrom(glbOf(kCube, kTwoSided)).triangles.near, 12);
    }

    void takesGlowAndPointLightsAndNamesWhatItIgnores()
    {
        const WorldReading reading = readingOf(glbOf(kCube, kLit));
        const Prefab& prefab = *findNamed(reading.playable().value()->prefabs, "thing");
        QCOMPARE(finishOf(meshOf(prefab).cornerAt(0).tag), Finish::Lamp);
        QCOMPARE(prefab.lights.size(), 1U);
        QVERIFY(prefab.lights[0].position == Vec3(0, 3, 0) && prefab.lights[0].range == 9);
        QCOMPARE(reading.problems.size(), 1U);
        QCOMPARE(reading.problems[0].message, "ignored in a.glb: spot lights");
    }

    void packsAnyTexturesWithoutOverlap()
    {
        Random random(3);
        std::vector<TexturePtr> textures;
        for (std::uint8_t index = 1; index < 90; ++index) {
            const int side = 512 >> random.below(5);
            textures.push_back(std::make_shared<Texture>(
                Image{side, std::vector(1UZ * side * side, glm::u8vec4(index))},
                std::array{Wrap::Mirror, Wrap::Clamp}, index));
        }
        const Atlas atlas(textures);
        QCOMPARE(atlas.image().side, Atlas::kLargestSide);
        for (const TexturePtr& texture : textures) {
            const Image tile = atlas.imageOf(atlas.tileOf(*texture));
            QCOMPARE(tile.side, std::min(texture->image.side, 256));
            QCOMPARE(std::ranges::count(tile.pixels, texture->image.pixels[0]),
                     tile.side * tile.side);
        }
    }

    void simplifiesForTheFarLevelAndKeepsTheShape()
    {
        std::vector<Vec3> hill;
        forEachCell({Vec2(0), Vec2(79)}, 1, [&](Cell cell) {
            for (const Vec3 corner : squareCorners()) {
                const Vec2 at = (Vec2(cell) + Vec2(corner.y, corner.x)) / 8.0F;
                hill.push_back(
                    lifted(at, 2 * std::sin(at.x / 10 * kPi) * std::sin(at.y / 10 * kPi)));
            }
        });
        const Prefab prefab = prefabFrom(glbOf(hill));
        QCOMPARE(prefab.triangles.near, 12'800);
        QCOMPARE_LE(prefab.triangles.far, 1000);
        QCOMPARE_LE(prefab.colliders.size(), 4096U);
        QVERIFY(glm::distance(meshOf(prefab, Detail::Far).bounds.size(), prefab.bounds.size()) <
                0.2F);
    }

    void anArchCanBeWalkedThroughButNotItsPosts()
    {
        std::vector<Vec3> arch = boxCorners({{-3, 3, -1}, {3, 4, 1}});
        arch.append_range(boxCorners({{-3, 0, -1}, {-1, 3, 1}}));
        arch.append_range(boxCorners({{1, 0, -1}, {3, 3, 1}}));
        Playing game(
            worldWith(kUsesModel + piece("thing", {0, -6}), 4096, {{"a.glb", glbOf(arch)}}));
        QVERIFY(game.walkThrough({{0, -12}, {2, -12}}));
        QVERIFY(!game.walkThrough({{2, 0}}));
    }

    void aSceneIsOnePieceForEachObjectWithDuplicatesInstanced()
    {
        const WorldPtr world = worldWith("[[scene]]\nmodel = 'a.glb'\nat = [0, -5]", 4096,
                                         {{"a.glb", glbOf(kCube, kScene)}});
        QCOMPARE(listed(world->pieces, &Piece::name), "A, B, C, Tall");
        QVERIFY(std::abs(world->pieces[1].placement.turn - kPi / 3) < 0.001F);
        QVERIFY(glm::distance(world->pieces[2].bounds.max, Vec3(8, 4, -23)) < 0.001F);
        QVERIFY(glm::distance(world->pieces[3].bounds.max, Vec3(13, 6, -24)) < 0.001F);

        Solo solo(world);
        solo.settle();
        const auto holdsThree = [](const Draw& draw) {
            return draw.layer == Layer::Scatter && draw.table->rows().size() == 3;
        };
        QCOMPARE(std::ranges::count_if(solo.runtime.lists()[Pass::Main], holdsThree), 1);
        QCOMPARE(solo.runtime.lists().counts.things, 4);
    }

    void refusesMoreMergedCopiesThanMemoryHolds()
    {
        std::vector<Vec3> heap;
        for (int box = 0; box < 2000; ++box)
            heap.append_range(boxCorners(Box::around(Vec3(box % 50, box / 50, 0), 0.4F)));
        const std::string row =
            "[[row]]\nprefab = 'thing'\npoints = [[0, 0], [60, 0]]\nevery = 0.1";
        const auto read = [&](const std::string& keys) {
            return readFiles(
                {{"world.toml", textWith(kUsesModel + keys + row)}, {"a.glb", glbOf(heap)}});
        };
        QVERIFY(read(""));
        QVERIFY(read("landmark = true\n").error().message.contains("may take 512 MiB"));
    }

    void raisesAFloorAboveTheGround()
    {
        const auto heightOf = [](float top) {
            return worldWith(kUsesModel + piece("thing", {}), 4096,
                             {{"a.glb", glbOf(boxCorners({{-1, -1, -1}, {1, top, 1}}))}})
                ->pieces[0]
                .placement.position.y;
        };
        QCOMPARE_GT(heightOf(0), 0.02F);
        QCOMPARE(heightOf(1), 0.0F);
    }

    void readsPathsWithBackslashesSpacesAndAccents()
    {
        const WorldPtr world =
            worldWith("[prefab.thing]\nmodel = 'mes modèles\\été.GLB'", 4096,
                      {{"mes modèles/été.GLB", glbOf(kCube, texturedBy("peint%20%C3%A9.png"))},
                       {"mes modèles/peint é.png", "rgba"}});
        QVERIFY(meshOf(*findNamed(world->prefabs, "thing")).textured());
    }

    void readsOutsideItsFolderOnlyIfAllowed()
    {
        const MemoryFiles files{{"world.toml", textWith("[prefab.thing]\nmodel = '../a.glb'")},
                                {"../a.glb", glbOf(kCube)}};
        QVERIFY(readFiles(files).error().message.contains("--allow-outside"));
        QVERIFY(readAll(files, {.outsideAllowed = true}).playable());
    }

    void namesWhatIsWrongWithAFile()
    {
        for (const auto& [patch, cause] : kFlaws) {
            const std::string message =
                readingOf(glbOf(kCube, patch)).playable().error_or(Problem()).message;
            QVERIFY2(message.contains(cause), formatted("{} / {}", cause, message).c_str());
        }
        std::vector<Vec3> spoilt = kCube;
        spoilt[4].y = NAN;
        QVERIFY(readingOf(glbOf(spoilt)).playable().error().message.contains("not a number"));
    }

    void refusesAFileCutShortAtAnyByteAndSurvivesDamage()
    {
        const std::string whole = glbOf(kCube, kLit);
        for (std::size_t length = 0; length < whole.size(); ++length)
            QVERIFY(!readingOf(whole.substr(0, length)).playable());
        Random random(1);
        int refused = 0;
        for (int round = 0; round < 1500; ++round) {
            std::string damaged = whole;
            damaged[random.below(whole.size())] =
                round % 2 ? '0' + random.below(10) : random.next();
            refused += !readingOf(damaged).playable();
        }
        QVERIFY(refused > 300 && refused < 1500);
    }

    void importsAModelAgainOnlyIfItsFilesChanged()
    {
        MemoryFiles files{{"world.toml", textWith(kUsesModel)},
                          {"a.glb", glbOf(kCube, texturedBy("a.png"))},
                          {"a.png", "rgba"}};
        const WorldPtr first = readFiles(files).value();
        QVERIFY(readAll(files, {.earlier = first}).world->imports == first->imports);
        files["a.png"] = "RGBA";
        QVERIFY(readAll(files, {.earlier = first}).world->atlas->digest() !=
                first->atlas->digest());
    }
};

const Suite kModelsSuite = Suite::of<ModelsTest>();

} // namespace sf::test

#include "tst_Models.moc"
