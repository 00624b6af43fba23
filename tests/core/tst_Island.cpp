#include "base/Text.h"
#include "core/Solo.h"
#include "pilots/RoutePilot.h"
#include "streaming/StreamingReport.h"
#include "support/Standard.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "world/Scatter.h"

namespace sf::test {
namespace {

constexpr float kVillageRadius = 130;

bool inVillage(Vec3 point)
{
    return glm::length(flat(point)) < kVillageRadius;
}

bool isBuilding(const Piece& piece)
{
    return island()->prefabs[piece.prefab].priority == Priority::Structure;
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
    void noPavingBuriesFeet()
    {
        for (const Paving::Slab& slab : island()->paving.slabs(Detail::Near))
            QCOMPARE_LT(slab.lift(), 0.07F);
    }

    void theVillageIsFurnished()
    {
        const World& world = *island();
        std::multiset<std::size_t> buildings;
        for (const Piece& piece : world.pieces) {
            if (isBuilding(piece) && inVillage(piece.placement.position))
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
            // Such as a clock on a tower, or a keepsake on a roof.
            if (piece.anyHeight)
                continue;
            const auto report = [&](const std::string& other) {
                clashes << QString::fromStdString(
                    formatted("{} of line {} at {:.0f},{:.0f} meets {}", piece.name,
                              piece.source.line, piece.anchor().x, piece.anchor().y, other));
            };
            const auto corners = cornersOf(piece);
            world.pieceGrid.forEachIn(piece.bounds.footprint(), [&](std::size_t index) {
                const Piece& other = world.pieces[index];
                const auto inside = [&](Vec2 corner) {
                    return world.distanceToFootprint(other, corner) == 0;
                };
                if (&other != &piece && isBuilding(other) && std::ranges::any_of(corners, inside))
                    report(other.name);
            });
            for (const Road& road : world.roads) {
                const auto blocked = [&](Vec2 point) {
                    return world.distanceToFootprint(piece, point) < road.width / 2;
                };
                if (isBuilding(piece) && std::ranges::any_of(road.path.points(), blocked))
                    report(road.name);
            }
        }
        QVERIFY2(clashes.isEmpty(), qPrintable(clashes.join('\n')));
    }

    void quickTravelBuildsEveryPlaceBeforeShowingIt_data()
    {
        QTest::addColumn<int>("vehicle");
        QTest::newRow("on foot") << -1;
        QTest::newRow("from the car") << 0;
        QTest::newRow("from the air") << 1;
    }

    EXHAUSTIVE void quickTravelBuildsEveryPlaceBeforeShowingIt()
    {
        QFETCH(int, vehicle);
        Solo solo(island(), {.preset = Preset::Low});
        const std::vector<Place>& places = island()->places;
        for (std::size_t index = 0; index < places.size(); ++index) {
            Place from = places[index];
            if (vehicle >= 0)
                from.by = static_cast<VehicleKind>(vehicle);
            if (from.by == VehicleKind::Plane)
                from.y = 200;
            solo.commands.travelTo(from);
            solo.commands.setControls({.forward = 1});
            solo.play(1, 10);
            QCOMPARE(solo.runtime.player().pose().aboard, from.by);

            const Place& to = places[(index + vehicle + 2) % places.size()];
            solo.commands.setControls({});
            solo.commands.travelTo(to);
            solo.frame();
            QVERIFY(solo.runtime.loading());
            for (int frame = 0; frame < 100 && solo.runtime.loading(); ++frame)
                solo.frame();
            QVERIFY(!solo.runtime.loading());
            QCOMPARE(solo.runtime.lists().counts.unbuilt, 0);
            QCOMPARE(solo.runtime.streamer().stateOf(UnitKey::tile(0, cellOf(to.at, kCellSize))),
                     UnitState::Built);
            solo.play(1, 10);
            QCOMPARE(solo.runtime.player().activity(), Activity::Walking);
            QCOMPARE_LT(glm::distance(solo.feet(), island()->onGround(to.at)), 0.05F);
            QCOMPARE_GT(solo.feet().y, 0.0F);
        }
        QCOMPARE(solo.runtime.popIns(), 0);
        QCOMPARE(solo.link.player().refusedMoves, 0);
    }

    void eachCorridorsOwnLampsHoldTheSlots()
    {
        Solo solo(island(), {.preset = Preset::Low});
        for (const float floor : {19.2F, 22.8F, 26.4F}) {
            // Out of a room, where other lamps have the slots, and along the corridor.
            solo.commands.travelTo({.at = {-22, 356.9F}, .y = floor + 0.1F});
            solo.frame();
            solo.commands.setOrbit({.heading = kPi / 2});
            solo.commands.setControls({.forward = 1});
            solo.play(1.1, 10);
            solo.commands.setControls({.right = 1});
            solo.play(1, 10);
            const auto corridor = island()->interiorAt({-26, floor + 1, 350});
            QVERIFY(corridor);
            for (int frame = 0; frame < 35; ++frame) {
                solo.frame(10);
                for (const LightPool::Slot& slot : solo.runtime.lights().lightSlots())
                    QCOMPARE(island()->lamps[slot.lamp.value()].interior, corridor);
            }
            QCOMPARE_LT(solo.feet().z, 343.0F);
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
        solo.commands.setPilot(&pilot);
        while (pilot.laps() == 0 && !pilot.stuck()) {
            const DrawLists& lists = solo.runtime.lists();
            QCOMPARE_GE(lists.counts.things, 1000);
            QCOMPARE_LE(lists.budgeted().drawCalls, 100);
            solo.frame(15);
        }
    }

    void lowKeepsEveryStructureWithin150Metres()
    {
        Solo solo(island(), {.preset = Preset::Low});
        solo.settle();
        const Frame& frame = solo.runtime.frame();
        QCOMPARE_GE(frame.ranges.fadeStart, 150.0F);
        for (const auto& [index, piece] : std::views::enumerate(island()->pieces)) {
            if (piece.priority != Priority::Structure ||
                glm::distance(piece.anchor(), frame.focus) > 150)
                continue;
            QCOMPARE(solo.runtime.streamer().stateOfPiece(index), UnitState::Built);
            QVERIFY(!island()->prefabs[piece.prefab].facets.far.empty());
        }
    }
};

const Suite kIslandSuite = Suite::of<IslandTest>();

} // namespace sf::test

#include "tst_Island.moc"
