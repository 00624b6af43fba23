#include "core/Playing.h"
#include "core/Solo.h"
#include "support/Models.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

const std::string kSlab =
    "[prefab.slab]\nparts = [{ shape = 'box', size = [4, 0.15, 4], colour = '#888888' }]\n"
    "[[piece]]\nprefab = 'slab'\nat = [0, 2.2, 0]\n";

const std::string kHall = R"(
    [prefab.hall]
    interiors = [{ at = [0, 0, 0], size = [10, 4, 10] }]
    parts = [{ shape = "box", size = [10.4, 0.2, 10.4], at = [0, 4, 0], colour = "#888888" },
             { shape = "box", size = [10.4, 4, 0.2], at = [0, 0, -5.1], colour = "#888888" }]
    [prefab.sconce]
    lamps = [{ at = [0, 2, 0] }]
    parts = [{ shape = "box", size = [0.2, 0.2, 0.2], at = [0, 2, 0], colour = "#ffeecc", glow = "lamp" }]
)";

/// A flight of steps, a wall at an angle and a thin library, round a place.
WorldPtr yardAt(Vec2 origin)
{
    return worldWith(formatted(R"(
        [prefab.steps]
        parts = [{{ shape = "box", size = [4, 0.25, 0.5], repeat = 8, step = [0, 0.25, -0.5], colour = "#888888" }},
                 {{ shape = "panel", size = [1, 0.2], at = [0, 0, 0.2503], colour = "#ffffff" }}]
        [[region]]
        name = "yard"
        origin = [{}, {}]
        piece = [{{ prefab = "steps", at = [0, -3] }}, {{ prefab = "hut", at = [1, -14], turn = 30 }}]
        )",
                               origin.x, origin.y),
                     32768);
}

} // namespace

/// Where pieces and players are put, and what that must not change.
class PlacingTest : public QObject {
    Q_OBJECT

private slots:
    void aPlayerArrivesUnderASeparateCeilingAndStaysThereThroughAnEdit()
    {
        Playing game(worldWith(kSlab));
        QCOMPARE(game.feet().y, 0.0F);
        game.player.replaceWorld(worldWith(kSlab + piece("hut", {30, 0})));
        QCOMPARE(game.feet().y, 0.0F);
    }

    void aCeilingWithNoUndersideIsNoSolid()
    {
        std::vector<Vec3> floor;
        for (const Vec3 corner : squareCorners())
            floor.emplace_back(corner.y * 4 - 2, 0, corner.x * 4 - 2);
        Playing game(worldWith(
            "[prefab.floor]\nmodel = 'a.glb'\n[[piece]]\nprefab = 'floor'\nat = [0, 3, 0]", 4096,
            {{"a.glb", glbOf(floor)}}));
        QCOMPARE(game.feet().y, 0.0F);
    }

    void aPlayerInsideASolidStillComesOutOnTop()
    {
        QCOMPARE_NEAR(Playing(worldWith(piece("hut", {}))).feet().y, 4.0F, 0.001F);
    }

    void aCeilingIsSeenAndFeltFromBelow()
    {
        const WorldPtr world = worldWith(kSlab + piece("hut", {30, 0}));
        QCOMPARE(world->prefabs[world->pieces[0].prefab].triangles.near, 12);
        QCOMPARE(world->prefabs[world->pieces[1].prefab].triangles.near, 10);
        CollisionScene collisionScene(world);
        collisionScene.follow({});
        QCOMPARE_NEAR(collisionScene.castRay(kUp, kUp * 9.0F).value().point.y, 2.2F, 0.001F);
    }

    void aLampInAnotherPiecesInteriorBurnsByDay()
    {
        const WorldPtr world = worldWith(kHall + piece("sconce", {2, 0}) + piece("hall", {}) +
                                         piece("sconce", {9, 0}));
        QVERIFY(world->lamps[0].interior == (Interior{1, 0}));
        QVERIFY(!world->lamps[1].interior);
        QVERIFY(world->pieces[0].indoors && !world->pieces[1].indoors && !world->pieces[2].indoors);

        Solo solo(world, {.clock = message::Clock{12, false}});
        solo.settle();
        QCOMPARE(std::ranges::count_if(solo.runtime.frame().lights, &Light::shines), 1);
        const BatchIndex batchIndex(world);
        const Mesh mesh = buildUnit(batchIndex, UnitKey::pieces(batchIndex.batchOf(0))).meshes.near;
        QCOMPARE(finishOf(mesh.cornerAt(0).tag), Finish::IndoorLamp);
    }

    void meshesAreTheSameInTheFarthestCorner()
    {
        const auto verticesAt = [](Vec2 origin) {
            const BatchIndex batchIndex(yardAt(origin));
            return buildUnit(batchIndex, UnitKey::pieces(batchIndex.batchOf(0)))
                .meshes.near.vertices;
        };
        for (const auto [near, far] : std::views::zip(verticesAt({}), verticesAt(Vec2(-16320))))
            QCOMPARE_LT(glm::distance(near.position, far.position), 1e-5F);
    }

    void playIsTheSameInTheFarthestCorner()
    {
        for (const std::optional<VehicleKind> by :
             {std::optional<VehicleKind>(), {VehicleKind::Car}}) {
            std::array<std::vector<Vec3>, 2> ways;
            for (auto [way, origin] :
                 std::views::zip(ways, std::array{Vec2(0), Vec2(16000, -16000)})) {
                Playing game(yardAt(origin));
                game.goTo({.at = origin + Vec2(by ? 20 : 0, 0), .by = by});
                for (int part = 0; part < 20; ++part) {
                    game.hold(
                        MoveInput{
                            {0.05F, -0.99F}, false, part == 12, {.throttle = 1, .steer = 0.2F}},
                        0.25F);
                    way.push_back(game.feet() - lifted(origin, 0));
                }
            }
            QCOMPARE_GT(glm::distance(ways[0].front(), ways[0].back()), 12);
            for (const auto [near, far] : std::views::zip(ways[0], ways[1]))
                QCOMPARE_LT(glm::distance(near, far), 0.15F);
        }
    }

    void theGroundSamplerAgreesWithTheGround()
    {
        GroundSampler sampler(island()->terrain);
        Random random(5);
        for (int sample = 0; sample < 3000; ++sample) {
            const Vec2 at = random.within(Rect::around({}, sample % 2 == 0 ? 20 : 1200));
            QCOMPARE(sampler.heightAt(at), island()->onGround(at).y);
        }
    }
};

const Suite kPlacingSuite = Suite::of<PlacingTest>();

} // namespace sf::test

#include "tst_Placing.moc"
