#include "base/Text.h"
#include "core/Solo.h"
#include "streaming/StreamingReport.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "tools/RoutePilot.h"
#include "world/Scatter.h"

namespace sf::test {
namespace {

constexpr float kVillageRadius = 130;

bool inVillage(Vec3 point)
{
    return glm::length(flat(point)) < kVillageRadius;
}

std::array<Vec2, 4> cornersOf(const Piece& piece)
{
    auto corners = island()->prefabs[piece.prefab].footprint.corners();
    for (Vec2& corner : corners)
        corner = piece.anchor() + turned(corner * piece.placement.scale, piece.placement.turn);
    return corners;
}

} // namespace

class IslandTest : public QObject {
    Q_OBJECT

private slots:
    void theVillageIsFurnished()
    {
        const World& world = *island();
        std::multiset<std::size_t> buildings;
        for (const Piece& piece : world.pieces) {
            if (piece.priority == Priority::Structure && inVillage(piece.placement.position))
                buildings.insert(piece.prefab);
        }
        QCOMPARE_GE(buildings.size(), 60U);
        QCOMPARE_GE(std::set(buildings.begin(), buildings.end()).size(), 8U);
        QCOMPARE_GE(
            std::ranges::count_if(world.lamps,
                                  [](const Lamp& lamp) { return inVillage(lamp.light.position); }),
            60);

        std::multiset<std::size_t> trees;
        forEachCell(Rect::around({}, kVillageRadius), kCellSize, [&](Cell cell) {
            const HeightPatch ground(world.terrain, cell * HeightPatch::kQuads);
            forEachScatterItem(world, *findNamed(world.scatter, "garden-trees"), ground.area(),
                               ground, [&](const ScatterItem& item) {
                                   if (inVillage(item.placement.position))
                                       trees.insert(item.prefab);
                               });
        });
        QCOMPARE_GE(trees.size(), 400U);
        QCOMPARE_GE(std::set(trees.begin(), trees.end()).size(), 4U);
    }

    void nothingStandsInABuildingAndNoBuildingOnARoad()
    {
        const World& world = *island();
        QStringList clashes;
        for (const Piece& piece : world.pieces) {
            const auto report = [&](const std::string& other) {
                clashes << QString::fromStdString(
                    std::format("{} of line {} at {:.0f},{:.0f} meets {}", piece.name,
                                piece.source.line, piece.anchor().x, piece.anchor().y, other));
            };
            const auto corners = cornersOf(piece);
            world.pieceGrid.forEachIn(piece.bounds.footprint(), [&](std::size_t index) {
                const Piece& other = world.pieces[index];
                const auto inside = [&](Vec2 corner) {
                    return world.distanceToFootprint(other, corner) == 0;
                };
                if (&other != &piece && other.priority == Priority::Structure &&
                    std::ranges::any_of(corners, inside))
                    report(other.name);
            });
            for (const Road& road : world.roads) {
                const auto blocked = [&](Vec2 point) {
                    return world.distanceToFootprint(piece, point) < road.width / 2;
                };
                if (piece.priority == Priority::Structure &&
                    std::ranges::any_of(road.path.points(), blocked))
                    report(road.name);
            }
        }
        QVERIFY2(clashes.isEmpty(), qPrintable(clashes.join('\n')));
    }

    void everyRouteCanBeWalkedWithNoPopIn()
    {
        for (const Route& route : island()->routes) {
            Solo solo(island(), {.startAt = RoutePilot::startOf(route)});
            solo.settle();
            RoutePilot pilot(route);
            solo.runtime.setPilot(&pilot);
            while (pilot.laps() == 0 && !pilot.stuck())
                solo.frame(30);
            QVERIFY2(!pilot.stuck(), route.name.c_str());
            QCOMPARE(solo.runtime.popIns(), 0);
            QCOMPARE(solo.link.player().refusedMoves, 0);
        }
    }

    void theVillageOnHighShowsAThousandThingsInAHundredDrawCalls_data()
    {
        QTest::addColumn<float>("hour");
        QTest::newRow("morning") << island()->startHour;
        QTest::newRow("noon") << 12.0F;
        QTest::newRow("dusk") << 18.6F;
        QTest::newRow("night") << 23.0F;
    }

    void theVillageOnHighShowsAThousandThingsInAHundredDrawCalls()
    {
        QFETCH(float, hour);
        Solo solo(island(), {.clock = message::Clock{hour, false}, .preset = Preset::High});
        solo.settle();
        RoutePilot pilot(*findNamed(island()->routes, "village"));
        solo.runtime.setPilot(&pilot);
        while (pilot.laps() == 0 && !pilot.stuck()) {
            const DrawLists& lists = solo.runtime.lists();
            QCOMPARE_GE(lists.counts.things, 1000);
            QCOMPARE_LE(lists.drawCalls(), 100);
            QCOMPARE(lists.counts.leftOut, 0);
            solo.frame(15);
        }
    }

    void lowKeepsEveryStructureWithin150Metres()
    {
        Solo solo(island(), {.preset = Preset::Low});
        solo.settle();
        const Frame& frame = solo.runtime.frame();
        QCOMPARE_GE(frame.ranges.fadeStart, 150.0F);
        for (const PieceMark& mark : piecesIn(solo.runtime.streamer(), island()->bounds())) {
            if (mark.piece->priority != Priority::Structure ||
                glm::distance(mark.piece->anchor(), frame.focus) > 150)
                continue;
            QCOMPARE(mark.state, UnitState::Built);
            QVERIFY(!island()->prefabs[mark.piece->prefab].facets.far.empty());
        }
    }
};

const Suite kIslandSuite = Suite::of<IslandTest>();

} // namespace sf::test

#include "tst_Island.moc"
