#include "base/Text.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "world/Scatter.h"

namespace sf::test {
namespace {

const std::string kHead =
    "format = 1\nname = 'Hamlet'\nseed = 7\nsize = 512\n[[place]]\nname = 'square'\nat = [0, 0]\n";

} // namespace

class WorldReaderTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheSmallestWorldAsFlatAndDry()
    {
        const WorldPtr world = readFiles({{"world.toml", kHead}}).value();
        QCOMPARE(world->name, "Hamlet");
        QCOMPARE(world->onGround({100, -37}).y, 0.0F);
        QVERIFY(!world->terrain.hasSea());
    }

    void readsAnIdThatCanNameAFile()
    {
        const auto withId = [](const std::string& id) {
            return readFiles({{"world.toml", "id = " + id + "\n" + kHead}});
        };
        QCOMPARE(withId("'My-world_1.2'").value()->id, "My-world_1.2");
        for (const char* bad : {"''", "'../a'", "'a b'", "7"})
            QVERIFY(withId(bad).error().message.contains("'id'"));
        QCOMPARE(readFiles({{"world.toml", kHead}}).value()->id, "");
    }

    void placesPiecesFromTheirRegionsOrigin()
    {
        const WorldPtr world = worldWith(R"(
        [[region]]
        name = "yard"
        origin = [100, 50]
        piece = [{ prefab = "lamp", at = [4, 2, -6.5], turn = 90, scale = 2, name = "Gate" }])");
        const Piece& gate = world->pieces.at(0);
        QVERIFY(gate.placement.position == Vec3(104, 2, 43.5));
        QCOMPARE(gate.placement.turn, kPi / 2);
        QCOMPARE(gate.name, "Gate");
        QCOMPARE(world->regions[gate.region].name, "yard");
        QCOMPARE(world->lamps.at(0).light.position.y, 8.0F);
    }

    void aPiecesIdSurvivesOtherEdits()
    {
        const std::string hut = piece("hut", {10, 10});
        QCOMPARE(worldWith(piece("lamp", {}) + hut)->pieces[1].id, worldWith(hut)->pieces[0].id);
    }

    void readsWindowsLineEndsAndAByteOrderMark()
    {
        const QByteArray text =
            "\xEF\xBB\xBF" + QByteArray::fromStdString(kHead).replace("\n", "\r\n");
        QCOMPARE(readFiles({{"world.toml", text.toStdString()}}).value()->places.at(0).name,
                 "square");
    }

    void namesTheLineAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const QString box =
            "[prefab.a]\nparts = [{ shape = 'box', size = [1, 1, 1], colour = '#ffffff' }]\n";
        QTest::newRow("syntax") << "[[piece]]\nat = = 3" << 2 << "value";
        QTest::newRow("unknown key") << box + "[[piece]]\nprefab = 'a'\nat = [0, 0]\ntrun = 3" << 6
                                     << "no key 'trun'; did you mean 'turn'?";
        QTest::newRow("unknown prefab") << "[[piece]]\nprefab = 'cartt'\nat = [0, 0]" << 2
                                        << "no prefab named \"cartt\"; did you mean 'cart'?";
        QTest::newRow("missing key") << box + "[[piece]]\nprefab = 'a'" << 3 << "needs 'at'";
        QTest::newRow("quoted number") << "[terrain]\nheight = '3'" << 2 << "without quotes";
        QTest::newRow("not a number") << "[terrain]\nheight = nan" << 2 << "must be from";
        QTest::newRow("outside") << box + "[[piece]]\nprefab = 'a'\nat = [900, 0]" << 5
                                 << "outside the world";
        QTest::newRow("loop") << "[prefab.a]\nparts = [{ use = 'a' }]" << 2 << "uses itself";
        QTest::newRow("same name") << "[[place]]\nname = 'Square'\nat = [1, 1]" << 2 << "already";
        QTest::newRow("model") << "[prefab.a]\nmodel = 'a.glb'" << 2
                               << "cannot read a.glb: No such file";
        QTest::newRow("too many parts")
            << box + "[prefab.b]\nparts = [{ use = 'a', repeat = 256, around = 64 }]" << 4
            << "may have 10000 parts";
    }

    void namesTheLineAndCause()
    {
        QFETCH(QString, text);
        QFETCH(int, line);
        QFETCH(QString, cause);
        const auto world = readFiles({{"world.toml", kHead + text.toStdString()}});
        QVERIFY(!world);
        QVERIFY2(world.error().message.contains(cause.toStdString()),
                 world.error().message.c_str());
        QCOMPARE(world.error().source.line, std::ranges::count(kHead, '\n') + line);
    }

    void namesTheIncludedFileThatIsWrong()
    {
        const auto world = readFiles({{"world.toml", "include = ['parts/more.toml']\n" + kHead},
                                      {"parts/more.toml", "\n[[road]]\nname = 'lane'"}});
        QCOMPARE(world.error().text(), "parts/more.toml:2: a road needs 'points'");
    }

    void refusesIncludesThatAreMissingRepeatedOrOutside()
    {
        const auto problem = [](const std::string& name) {
            return readFiles({{"world.toml", "include = ['" + name + "']\n" + kHead}})
                .error()
                .text();
        };
        QCOMPARE(problem("lost.toml"), "world.toml:1: cannot read lost.toml: No such file");
        QVERIFY(problem("world.toml").contains("already part of this world"));
        QVERIFY(problem("../other.toml").contains("outside the world's folder"));
    }

    void goesOnAfterAnErrorAndTellsEachOnce()
    {
        const std::string text = "[prefab.bad]\nparts = [{ shape = 'cube' }]" + piece("bad", {}) +
                                 piece("hut", {}, "trun = 1\nscael = 2") + piece("hut", {9, 9}) +
                                 piece("nothing", {});
        const WorldReading reading = readAll({{"world.toml", textWith(text)}});
        QCOMPARE(reading.problems.size(), 4U);
        QCOMPARE(reading.world->pieces.size(), 1U);
        QVERIFY(!reading.playable());
    }

    void anyWorldHasTheIslandsPrefabsUnlessItHasItsOwn()
    {
        const WorldPtr world = worldWith(piece("cottage", {20, 0}) + piece("bench", {}) +
                                         "[prefab.bench]\nparts = [{ use = 'cart' }]");
        const auto trianglesOf = [](const WorldPtr& in, const char* name) {
            return findNamed(in->prefabs, name)->triangles.near;
        };
        QCOMPARE(trianglesOf(world, "cottage"), trianglesOf(island(), "cottage"));
        QCOMPARE(trianglesOf(world, "bench"), trianglesOf(island(), "cart"));
        QCOMPARE(world->prefabs.size(), 4U);
    }

    void extendsTheIslandAndReplacesWhatItNames()
    {
        const WorldPtr world = readFiles({{"world.toml", R"(format = 1
            name = 'Mine'
            extends = 'island'
            terrain.hill = [{ at = [300, 300], radius = 30, height = 9 }]
            place = [{ name = 'mine', at = [90, 90] }]
            region = [{ name = 'Harbour', piece = [{ prefab = 'bench', at = [0, 0] }] }])"}})
                                   .value();
        QCOMPARE(world->places.front().name, "mine");
        QCOMPARE(world->places.size(), island()->places.size() + 1);
        QCOMPARE(world->pieces.size(),
                 island()->pieces.size() + 1 - findNamed(island()->regions, "harbour")->pieces);
        QCOMPARE(world->onGround({-200, 140}).y, island()->onGround({-200, 140}).y);
        QCOMPARE_GT(world->onGround({300, 300}).y, island()->onGround({300, 300}).y + 8);
        QCOMPARE(world->terrain.paint().at({50, -655}).opacity, 1.0F);
    }

    void aRegionMovesItsRoadsPavingAndPlaces()
    {
        const WorldPtr world = worldWith(R"([[region]]
            name = 'yard'
            origin = [100, 50]
            road = [{ name = 'drive', points = [[0, 0], [0, 20]], colour = '#aa9977' }]
            paving = [{ at = [30, 0], radius = 3, colour = '#aa9977' }]
            place = [{ name = 'gate', at = [1, 2] }]
            piece = [{ prefab = 'hut', at = [9, 0], above = 2 }])");
        QVERIFY(world->paving.covers({100, 60}, 0) && world->paving.covers({130, 50}, 0));
        QVERIFY(world->places.back().at == Vec2(101, 52));
        QVERIFY(world->pieces[0].placement.position == Vec3(109, 2, 50));
    }

    void aPieceFlattensTheGroundAndClearsTheScatter()
    {
        const auto survey = [](std::string_view keys) {
            const WorldPtr world =
                worldWith("[terrain]\nroll = 12\nwavelength = 90\n[[scatter]]\nname = 'a'\nprefab "
                          "= 'lamp'\nspacing = 3" +
                          piece("hut", {32, 32}, keys));
            const HeightPatch ground(world->terrain, {});
            float nearest = kInfinity;
            forEachScatterItem(
                *world, world->scatter[0], ground.area(), ground, [&](const ScatterItem& item) {
                    nearest =
                        std::min(nearest, glm::distance(flat(item.placement.position), Vec2(32)));
                });
            return std::pair(std::abs(world->onGround({24, 24}).y - world->onGround({40, 40}).y),
                             nearest);
        };
        QVERIFY(survey("").first > 0.3F && survey("").second < 8);
        QVERIFY(survey("pad = 12\nclear = 20").first < 0.001F && survey("clear = 20").second > 20);
    }

    void refusesANewerFormat()
    {
        QVERIFY(readFiles({{"world.toml", "format = 3\nnovelty = 1"}})
                    .error()
                    .message.contains("needs a newer"));
    }

    void survivesBeingCutShortAtEveryByte()
    {
        const std::string text = kHead + R"([terrain]
        hill = [{ at = [0, 0], radius = 90, height = 20 }]
        [prefab.a]
        parts = [{ shape = "ball", size = [1, 2, 1], colour = "#ffffff", around = 3 }]
        [[road]]
        name = "lane"
        points = [[0, 0], [40, 9]]
        colour = "#aa9977"
        [[row]]
        prefab = "a"
        road = "lane"
        every = 12.5)";
        for (std::size_t length = 0; length < text.size(); ++length) {
            const auto world = readFiles({{"world.toml", text.substr(0, length)}});
            QVERIFY(world || world.error().text().starts_with("world.toml:"));
        }
        QCOMPARE(readFiles({{"world.toml", text}}).value()->pieces.size(), 4U);
    }
};

const Suite kWorldReaderSuite = Suite::of<WorldReaderTest>();

} // namespace sf::test

#include "tst_WorldReader.moc"
