#include "core/Playing.h"
#include "core/Solo.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "world/Scatter.h"

namespace sf::test {

/// However much a world holds, nothing near vanishes or stops being solid.
class CapacityTest : public QObject {
    Q_OBJECT

private slots:
    void everyScatteredItemInViewIsDrawn()
    {
        std::string field =
            "[prefab.reed]\nparts = [{ shape = 'blade', size = [1, 2], colour = '#cc2222' }]\n";
        for (int layer = 0; layer < 8; ++layer)
            field += formatted("[[scatter]]\nname = 'f{}'\nprefab = 'reed'\nspacing = 3\n", layer);
        Solo solo(worldWith(field, 600), {.preset = Preset::High});
        solo.settle();
        solo.frame();
        const DrawLists& lists = solo.runtime.lists();
        std::size_t largest = 0;
        int drawn = 0;
        for (const Draw& draw : lists[Pass::Main]) {
            if (!draw.table || draw.source.kind != DrawSource::Kind::Prefab)
                continue;
            largest = std::max(largest, draw.table->rows().size());
            drawn += draw.copies();
        }
        QCOMPARE_GT(largest, 3 * InstanceTable::kUsualRows);
        QCOMPARE(drawn, lists.counts.things - lists.counts.hidden);
    }

    void thousandsOfLandmarksAreAllBuilt()
    {
        std::string rows = "[prefab.mast]\nlandmark = true\nparts = [{ use = 'lamp' }]\n";
        for (int row = 0; row < 50; ++row)
            rows += formatted(
                "[[row]]\nprefab = 'mast'\npoints = [[-100, {0}], [98, {0}]]\nevery = 2\n",
                -row * 2);
        Solo merged(worldWith(rows));
        merged.settle();
        QCOMPARE(merged.runtime.streamer().counters().piecesBuilt, 5000);
        QCOMPARE_LT(merged.runtime.lists().drawCalls(), 100);

        Solo apart(worldWith(rows), {.without = setOf({Feature::Merging})});
        apart.settle();
        QCOMPARE(apart.runtime.streamer().counters().piecesBuilt, 5000);
    }

    void aWallAmongAHundredThousandSolidTrianglesStillStops()
    {
        // The heaps lie to the north-west, and so are gathered before the wall.
        const std::string heaps =
            "[prefab.heap]\nparts = [{ shape = 'ball', size = [1, 1, 1], sides = 32, at = [1, 0, "
            "0], "
            "around = 20, colour = '#888888' }]\n"
            "[[row]]\nprefab = 'heap'\npoints = [[-19, -19], [-17, -19]]\nevery = 0.2\n";
        const WorldPtr world = worldWith(heaps + piece("hut", {0, -4}));
        QCOMPARE_GT(11 * world->prefabs[world->pieces.back().prefab].colliders.size(), 100'000U);
        Playing game(world);
        QVERIFY(!game.walkThrough({{0, -10}}));
        QCOMPARE_GT(game.feet().z, -2);
    }

    void aHugeScatteredRockIsSolidToItsEdge()
    {
        const WorldPtr world =
            worldWith("[[scatter]]\nname = 'a'\nprefab = 'hut'\nspacing = 400\nscale = [25, 25]");
        std::optional<Placement> rock;
        forEachCell(Rect::around({}, 400), kCellSize, [&](Cell cell) {
            const HeightPatch ground(world->terrain, cell * HeightPatch::kQuads);
            forEachScatterItem(*world, world->scatter[0], ground.area(), ground,
                               [&](const ScatterItem& item) { rock = item.placement; });
        });
        const Vec3 outside = transformed(rock.value().matrix(), {2.1F, 0.04F, 0});
        CollisionScene collisionScene(world);
        collisionScene.follow(flat(outside));
        QVERIFY(collisionScene.castRay(outside, transformed(rock->matrix(), {1.9F, 0.04F, 0})));
    }
};

const Suite kCapacitySuite = Suite::of<CapacityTest>();

} // namespace sf::test

#include "tst_Capacity.moc"
