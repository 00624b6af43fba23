#include "core/Solo.h"
#include "geometry/Png.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

std::string landErrorOf(const std::string& body, MemoryFiles files)
{
    files["world.toml"] = textWith(body, 512);
    const auto world = readFiles(files);
    return world ? "" : world.error().message;
}

std::string heightmapKeys(const std::string& file)
{
    return "[terrain]\nheightmap = { file = '" + file + "', heights = [10, 110] }\n";
}

} // namespace

class LandTest : public QObject {
    Q_OBJECT

private slots:
    void aHeightmapKeepsItsSixteenBitsWithItsFirstRowToTheNorth()
    {
        const Png picture{2, 2, 1, {0, 1, 65'535, 65'535}};
        const MemoryFiles files{{"a.png", picture.bytes()},
                                {"a.RAW", std::string("\0\0\1\0\xFF\xFF\xFF\xFF", 8)}};
        for (const auto& [file, bytes] : files) {
            const WorldPtr world = worldWith(heightmapKeys(file), 512, files);
            QCOMPARE(world->terrain.heightAt({-256, -256}), 10);
            QCOMPARE(world->terrain.heightAt({256, -256}), 10 + 100.0F / 65'535);
            QCOMPARE(world->terrain.heightAt({0, 256}), 110);
        }
    }

    void aBadHeightmapIsRefusedWithItsCause()
    {
        const std::string whole = Png{2, 2, 1, {0, 1, 2, 3}}.bytes();
        for (const auto& [file, bytes] : MemoryFiles{{"cut.png", whole.substr(0, 45)},
                                                     {"text.png", "heights"},
                                                     {"oblong.raw", std::string(12, 'a')}})
            QVERIFY2(landErrorOf(heightmapKeys(file), {{file, bytes}}).contains(file),
                     file.c_str());
    }

    void aTileOfPaintFromFormat1ReadsTheSame()
    {
        const PaintTile tile =
            PaintTile::read(fileText(SOURCE_FOLDER "/tests/formats/1/paint.png")).value();
        const Dab dab = tile[Cell(3, 5)];
        QCOMPARE(dab.heightOver(100), 12.5F);
        QCOMPARE(dab.opacity, 1);
        QCOMPARE(tile[Cell(5, 3)], Dab());
        QVERIFY(PaintTile::read(tile.bytes())->bytes() == tile.bytes());
    }

    void aLakeAndARiverHoldWaterAtTheirOwnLevels()
    {
        const WorldPtr world = worldWith(R"(
            [terrain]
            height = 50
            [[lake]]
            name = "tarn"
            points = [[20, -30], [90, -30], [90, 30], [20, 30]]
            level = 48
            depth = 4
            [[river]]
            name = "beck"
            points = [[-100, -100], [-100, 100]]
            levels = [49, 45]
            width = 12)",
                                         512);
        const Terrain& land = world->terrain;
        QCOMPARE(land.waterAt({55, 0}), 48);
        QVERIFY(land.heightAt({55, 0}) < 45);
        QVERIFY(std::abs(land.waterAt({-100, 0}) - 47) < 0.1F);
        QVERIFY(land.heightAt({-100, 0}) < 46.5F);
        QVERIFY(land.waterAt({-40, 0}) < land.heightAt({-40, 0}));

        Solo solo(world);
        solo.commands.travelTo({.at = {55, 0}});
        solo.settle();
        solo.play(2);
        QVERIFY(std::abs(solo.feet().y - 47) < 1);
    }

    void aPlayerWalksDownAHoleIntoARoomUnderTheGround()
    {
        Solo solo(worldWith(R"(
            [[hole]]
            name = "way"
            at = [0, -10]
            turn = 180
            size = [4, 14]
            depth = 5
            ramp = true
            [[interior]]
            name = "cellar"
            at = [0, -5, -26]
            size = [16, 4, 20])",
                            512));
        solo.settle();
        solo.commands.setControls({.forward = 1});
        solo.play(14);
        QVERIFY(std::abs(solo.feet().y + 5) < 0.1F);
        QVERIFY(solo.feet().z < -30 && solo.feet().z > -36);
        QVERIFY(solo.runtime.world().interiorAt(solo.feet() + kUp));

        solo.commands.travelTo({.at = {0, -28}});
        solo.commands.setControls({});
        solo.play(1);
        QVERIFY(std::abs(solo.feet().y) < 0.1F);
    }
};

const Suite kLandSuite = Suite::of<LandTest>();

} // namespace sf::test

#include "tst_Land.moc"
