#include "streaming/TerrainTile.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "world/Scatter.h"

namespace sf::test {
namespace {

/// `area` lies within one cell.
std::multiset<std::pair<float, float>> itemsIn(const World& world, std::size_t layer,
                                               const Rect& area)
{
    std::multiset<std::pair<float, float>> found;
    const HeightPatch ground(world.terrain, cellOf(area.centre(), kCellSize) * HeightPatch::kQuads);
    forEachScatterItem(world, world.scatter[layer], area, ground, [&](const ScatterItem& item) {
        found.emplace(item.placement.position.x, item.placement.position.z);
    });
    return found;
}

} // namespace

class GroundTest : public QObject {
    Q_OBJECT

private slots:
    void neighbouringTilesShareTheirEdge()
    {
        Random random(4);
        for (int pair = 0; pair < 40; ++pair) {
            const Cell quad =
                cellOf(random.within(island()->bounds()), kCellSize) * HeightPatch::kQuads;
            const HeightPatch west(island()->terrain, quad);
            const HeightPatch east(island()->terrain, quad + Cell(HeightPatch::kQuads, 0));
            for (int z = 0; z <= HeightPatch::kQuads; ++z)
                QVERIFY(west.positionOf({HeightPatch::kQuads, z}) == east.positionOf({0, z}));
        }
    }

    void skirtsReachDownToACoarserNeighbour()
    {
        const UnitKey tile = UnitKey::tile(0, {-4, -9});
        const Mesh mesh = buildTerrainTile(*island(), tile).meshes.near;
        const float west = tile.area().min.x;
        for (int level = 1; level <= 2; ++level) {
            const UnitKey coarse = UnitKey::tile(
                level, cellOf(tile.area().min - Vec2(1, 0), kCellSize * (1 << level)));
            const HeightPatch neighbour(island()->terrain, coarse.cell() * HeightPatch::kQuads,
                                        coarse.size() / HeightPatch::kQuads);
            for (int quad = 0; quad <= HeightPatch::kQuads; ++quad) {
                const Vec2 point(west, tile.area().min.y + quad * HeightPatch::kFinestSpacing);
                float lowest = kInfinity;
                for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
                    const Vec3 from = mesh.vertices[mesh.indices[index]].position;
                    const Vec3 to =
                        mesh.vertices[mesh.indices[index / 3 * 3 + (index + 1) % 3]].position;
                    const Segment edge{flat(from), flat(to)};
                    if (edge.distanceTo(point) < 0.001F)
                        lowest = std::min(lowest, glm::mix(from.y, to.y, edge.nearestShare(point)));
                }
                QCOMPARE_LT(lowest, neighbour.triangleAt(point).heightAt(point));
            }
        }
    }

    void padsAndRoadsLevelAHillside()
    {
        const std::string hill = "[terrain]\nhill = [{ at = [0, 0], radius = 200, height = 50 }]\n";
        const auto rise = [](const WorldPtr& world) {
            return world->terrain.heightAt({98, 0}) - world->terrain.heightAt({102, 0});
        };
        QCOMPARE_GT(rise(worldWith(hill)), 1.0F);
        QCOMPARE_NEAR(rise(worldWith(hill + "[prefab.a]\npad = true\nparts = [{ use = 'hut' }]" +
                                     piece("a", {100, 0}))),
                      0, 0.01F);
        QCOMPARE_NEAR(
            rise(worldWith(
                hill +
                "[[road]]\nname = 'a'\ncolour = '#999999'\npoints = [[100, -50], [100, 50]]")),
            0, 0.01F);
    }

    void eachScatterLayerHasItsOwnStream()
    {
        const auto layer = [](const std::string& name) {
            return "[[scatter]]\nname = '" + name +
                   "'\nprefab = 'hut'\nspacing = 9\nchance = 0.5\n";
        };
        const WorldPtr alone = worldWith(layer("woods"));
        const WorldPtr both = worldWith(layer("rocks") + layer("woods"));
        const Rect cell = Rect::ofCell({}, kCellSize);
        QVERIFY(itemsIn(*alone, 0, cell).size() > 10);
        QVERIFY(itemsIn(*both, 1, cell) == itemsIn(*alone, 0, cell));
        QVERIFY(itemsIn(*both, 0, cell) != itemsIn(*alone, 0, cell));
    }

    void scatterIsTheSameHoweverTheGroundIsDivided()
    {
        const Rect cell = Rect::ofCell({1, 1}, kCellSize);
        auto halves = itemsIn(*island(), 0, {cell.min, {cell.centre().x + 1.3F, cell.max.y}});
        halves.merge(itemsIn(*island(), 0, {{cell.centre().x + 1.3F, cell.min.y}, cell.max}));
        QVERIFY(!halves.empty());
        QVERIFY(halves == itemsIn(*island(), 0, cell));
    }
};

const Suite kGroundSuite = Suite::of<GroundTest>();

} // namespace sf::test

#include "tst_Ground.moc"
