#include "base/Text.h"
#include "core/Solo.h"
#include "pilots/RoutePilot.h"
#include "support/Suite.h"
#include "support/Worlds.h"
#include "world/ShoreField.h"

namespace sf::test {
namespace {

const std::string kSmallIsland =
    "[terrain]\nheight = 10\ncoast = { radius = 300, width = 60, wobble = 0 }\n";

int drawsOf(const Solo& solo, Layer layer)
{
    return static_cast<int>(
        std::ranges::count(solo.runtime.lists()[Pass::Main], layer, &Draw::layer));
}

std::string crowdOf(int count)
{
    return formatted("[[crowd]]\npoints = [[-6, -8], [6, -8], [0, -20]]\ncount = {}\n", count);
}

} // namespace

class ViewTest : public QObject {
    Q_OBJECT

private slots:
    void aCrowdCostsTheDrawCallsOfOneFigureAndOfEachThingThatIsWorn()
    {
        Solo alone(worldWith(""));
        Solo crowded(worldWith(crowdOf(30)));
        alone.settle();
        crowded.settle();
        QCOMPARE(crowded.runtime.lists().counts.figures, 31);
        const Content& content = *crowded.runtime.world().content;
        int otherWear = 0;
        for (const WearSlot slot : {WearSlot::Hair, WearSlot::Hat, WearSlot::Clothes})
            otherWear += static_cast<int>(std::ranges::count_if(
                             content[slot], [](const WearRules& it) { return !it.mesh.empty(); })) -
                         1;
        QCOMPARE(crowded.runtime.lists().budgeted().drawCalls,
                 alone.runtime.lists().budgeted().drawCalls + otherWear);
    }

    void theSeaIsOneDrawCallAndNoneWhileOutOfView()
    {
        Solo solo(worldWith(kSmallIsland));
        solo.settle();
        QCOMPARE(drawsOf(solo, Layer::Sea), 1);
        solo.commands.setOrbit({.pitch = glm::radians(80.0F)});
        solo.frame();
        QCOMPARE(drawsOf(solo, Layer::Sea), 0);
    }

    void theShoreFieldMeasuresFromTheWaterline()
    {
        const WorldPtr world = worldWith(kSmallIsland, 1024);
        const ShoreField field(*world);
        for (int eighth = 0; eighth < 8; ++eighth) {
            const Vec2 outward = directionOf(eighth * kPi / 4);
            float waterline = 0;
            while (world->onGround(outward * waterline).y > 0)
                waterline += 0.25F;
            for (const float offshore : {-15.0F, 0.0F, 20.0F})
                QCOMPARE_NEAR(field.distanceAt(outward * (waterline + offshore)), offshore, 2);
        }
        QVERIFY(ShoreField(*worldWith("")).samples().empty());
    }

    void theWholeIslandIsClearOfTheFogFromHighUp()
    {
        Solo solo(island(), {.startAt = Place{.at = {0, 800}, .y = 400, .by = VehicleKind::Plane},
                             .preset = Preset::High});
        solo.settle();
        const Frame& frame = solo.runtime.frame();
        QCOMPARE_LT(glm::distance(frame.camera.position, Vec3(0, 0, -830)),
                    frame.fogDistance * 0.6F);
        QCOMPARE_GE(frame.camera.farPlane, frame.fogDistance);
    }

    void farWoodsShowFromTheAirAtNoDrawCall()
    {
        const auto lists = [](const std::string& more) {
            Solo solo(worldWith(more), {.startAt = Place{.y = 100, .by = VehicleKind::Plane}});
            solo.settle();
            return std::pair(solo.runtime.lists().drawCalls(),
                             solo.runtime.lists().counts.triangles);
        };
        const auto [bareDraws, bareTriangles] = lists("");
        const auto [draws, triangles] =
            lists("[[scatter]]\nname = 'far'\nprefab = 'hut'\nspacing = 8\n"
                  "within = { at = [0, -700], radius = 200 }");
        QCOMPARE(draws, bareDraws);
        QCOMPARE_GT(triangles, bareTriangles + 300);
    }

    void whatStandsBehindTheCameraCastsOnlyIfItsShadowFallsAhead()
    {
        // At noon the sun is in the south.
        const auto casters = [](const std::string& body, float heading) {
            Solo solo(worldWith(body), {.startAt = Place{.heading = heading},
                                        .clock = message::Clock{12.5F, false},
                                        .preset = Preset::High});
            solo.settle();
            return solo.runtime.lists()[Pass::Shadow].size();
        };
        QCOMPARE(casters(piece("hut", {0, 16}, "scale = 3"), 0), casters("", 0) + 1);
        QCOMPARE(casters(piece("hut", {0, -16}, "scale = 3"), kPi), casters("", kPi));
    }

    void facesBuriedInASolidPartAreNotDrawn()
    {
        const auto triangles = [](const std::string& outer) {
            const WorldPtr world = worldWith("[prefab.a]\nparts = [{ shape = 'box', size = [1, 1, "
                                             "1], at = [0, 2, 0], colour = '#888888' },"
                                             "{ shape = 'box', colour = '#888888', " +
                                             outer + " }]");
            return findNamed(world->prefabs, "a")->triangles.near;
        };
        QCOMPARE(triangles("size = [4, 1, 4]"), 22);
        QCOMPARE(triangles("size = [4, 2, 4]"), 20);
        QCOMPARE(triangles("size = [4, 2.5, 4]"), 20);
        QCOMPARE(triangles("size = [4, 4, 4]"), 10);
        QCOMPARE(triangles("size = [4, 4, 4], solid = false"), 22);
    }

    void aPlaceCanTiltTheCameraOfThoseWhoArrive()
    {
        const WorldPtr world = worldWith("[[place]]\nname = 'foot'\nat = [100, 0]\npitch = -5");
        Solo solo(world, {.startAt = world->places[1]});
        solo.settle();
        QCOMPARE(solo.runtime.orbit().pitch, glm::radians(-5.0F));
        solo.commands.travelTo(world->places[0]);
        solo.settle();
        QCOMPARE(solo.runtime.orbit().pitch, Orbit().pitch);
    }

    void theCameraStaysCloseAndInsideOnTheWayThroughTheApartments()
    {
        const Route& route = *findNamed(island()->routes, "stairs");
        Solo solo(island(), {.startAt = RoutePilot::startOf(route), .preset = Preset::Low});
        RoutePilot pilot(route);
        solo.commands.setPilot(&pilot);
        solo.play(7, 15);
        while (pilot.laps() == 0 && !pilot.stuck()) {
            solo.frame(15);
            const Vec3 camera = solo.runtime.frame().camera.position;
            const Vec3 head = solo.runtime.frame().player.avatar.feet + kUp * 1.3F;
            QCOMPARE_LT(glm::distance(camera, head), 3.6F);
            QVERIFY(!solo.runtime.player().collisionScene().castRay(head, camera));
        }
        QCOMPARE_GT(solo.feet().y, 26.0F);
    }
};

const Suite kViewSuite = Suite::of<ViewTest>();

} // namespace sf::test

#include "tst_View.moc"
