#include "core/Solo.h"
#include "support/Suite.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

/// The sea begins some 25 m north of the origin.
const std::string kShore =
    "[terrain]\nheight = 2\nroll = 0\ncoast = { radius = 40, width = 20, wobble = 0 }\n";

struct Viewed : Solo {
    explicit Viewed(const std::string& body, RuntimeOptions options = {})
        : Solo(worldWith(body), (options.preset = Preset::High, options))
    {
        settle();
    }

    const std::vector<Draw>& operator[](Pass pass) const { return runtime.lists()[pass]; }

    int trianglesOf(Pass pass, Layer layer) const
    {
        int triangles = 0;
        for (const Draw& draw : (*this)[pass])
            addCapped(triangles, draw.layer == layer ? draw.allTriangles() : 0);
        return triangles;
    }
};

/// Where the way from `eye` to `point` passes through a occluder.
bool passesThrough(const Occluder& occluder, Vec3 eye, Vec3 point)
{
    const Vec2 way = flat(point - eye);
    const Vec2 along = occluder.line.to - occluder.line.from;
    const Vec2 start = occluder.line.from - flat(eye);
    const float shareOfWay = cross(start, along) / cross(way, along);
    const float shareAlong = cross(start, way) / cross(way, along);
    return shareOfWay > 0 && shareOfWay < 1 && shareAlong >= 0 && shareAlong <= 1 &&
           glm::mix(eye.y, point.y, shareOfWay) <= occluder.top + 0.001F;
}

} // namespace

class PassesTest : public QObject {
    Q_OBJECT

private slots:
    void trimIsDrawnOnlyFromTheFrontAndCastsNoShadow()
    {
        const auto drawn = [](int turn, float off) {
            const Viewed view(formatted(R"([prefab.house]
                priority = "structure"
                parts = [{{ shape = "box", size = [4, 1.5, 4], colour = "#cc8844" }},
                         {{ shape = "panel", size = [1, 1], at = [0, 0.2, {}], colour = "#222222" }}])",
                                        2 + off) +
                              piece("house", {0, -9}, formatted("turn = {}", turn)));
            return std::pair(view.trianglesOf(Pass::Main, Layer::Pieces),
                             view.runtime.lists()[Pass::Shadow].front().triangles);
        };
        // The box has ten triangles. A panel that stands well off it is no trim.
        QCOMPARE(drawn(0, 0.05F), std::pair(12, 10));
        QCOMPARE(drawn(180, 0.05F), std::pair(10, 10));
        QCOMPARE(drawn(180, 0.5F), std::pair(12, 12));
    }

    void theHorizonBufferHidesOnlyWhatNoRayReaches()
    {
        Random random(11);
        const auto somewhere = [&](float reach) { return random.within(Rect::around({}, reach)); };
        int hidden = 0;
        HorizonBuffer horizonBuffer;
        for (int scene = 0; scene < 200; ++scene) {
            const Camera camera{{0, random.between(1, 8), 0},
                                random.between(0, 2 * kPi),
                                random.between(-0.5F, 0.7F)};
            horizonBuffer.open(camera);
            std::vector<Occluder> occluders(30);
            for (Occluder& occluder : occluders) {
                const Vec2 from = somewhere(50);
                horizonBuffer.add(occluder = {{from, from + somewhere(20)}, random.between(0, 14)});
            }
            horizonBuffer.close();
            const Frustum view(camera.viewProjection());
            for (int thing = 0; thing < 200; ++thing) {
                const Box box = Box::around(lifted(somewhere(120), random.between(0, 12)),
                                            random.between(0.2F, 5));
                if (!view.sees(box) || !horizonBuffer.hides(box))
                    continue;
                ++hidden;
                for (int ray = 0; ray < 20; ++ray) {
                    const Vec3 point = lifted(random.within(box.footprint()), box.max.y);
                    QVERIFY(!view.sees(point, 0) ||
                            std::ranges::any_of(occluders, [&](const Occluder& occluder) {
                                return passesThrough(occluder, camera.position, point);
                            }));
                }
            }
        }
        QCOMPARE_GT(hidden, 1000);
    }

    void aHouseHidesWhatIsBehindItButNotWhatRisesAbove()
    {
        const auto hidden = [](const std::string& more, FeatureSet without = {}) {
            const Viewed view(piece("hut", {0, -20}, "scale = 3") + more, {.without = without});
            return view.runtime.lists().counts.hidden;
        };
        QCOMPARE(hidden(piece("hut", {0, -50})), 1);
        QCOMPARE(hidden(piece("hut", {0, -50}), setOf({Feature::OcclusionCulling})), 0);
        QCOMPARE(hidden(piece("hut", {25, -50})), 0);
        QCOMPARE(hidden(piece("hut", {0, -60}, "scale = 8")), 0);
    }

    void whatCanBeSeenUnderHidesNothing()
    {
        const Viewed view("[[piece]]\nprefab = 'hut'\nat = [0, 3, -20]\nscale = 3" +
                          piece("hut", {0, -50}));
        QCOMPARE(view.runtime.lists().counts.things, 2);
        QCOMPARE(view.runtime.lists().counts.hidden, 0);
    }

    void aMergedMeshDrawsOnlyItsPiecesInView()
    {
        const RuntimeOptions there{.startAt = Place{.at = {30, 30}}};
        const std::string ahead = piece("hut", {30, 10});
        QCOMPARE(
            Viewed(ahead + piece("hut", {30, 55}), there).trianglesOf(Pass::Main, Layer::Pieces),
            Viewed(ahead, there).trianglesOf(Pass::Main, Layer::Pieces));
    }

    void dryLandCostsNoWaterPass()
    {
        const Viewed view(piece("hut", {0, -20}));
        QVERIFY(view[Pass::Reflection].empty() && view[Pass::Refraction].empty());
    }

    void theWaterMirrorsOnlyWhatStandsBeyondOrBesideIt()
    {
        const auto mirrored = [](Vec2 at) {
            return Viewed(kShore + piece("hut", at)).trianglesOf(Pass::Reflection, Layer::Pieces);
        };
        QCOMPARE_GT(mirrored({0, -45}), 0);
        QCOMPARE(mirrored({0, 20}), 0);
    }

    void theWaterShowsThroughOnlyWhatIsUnderIt()
    {
        const auto underwater = [](Vec2 at) {
            return Viewed(kShore + piece("hut", at)).trianglesOf(Pass::Refraction, Layer::Pieces);
        };
        QCOMPARE_GT(underwater({0, -45}), 0);
        QCOMPARE(underwater({5, -8}), 0);
    }

    void ambientOcclusionSeesNothingTranslucent()
    {
        const Viewed view(kShore + piece("lamp", {2, -6}) + piece("hut", {-5, -9}),
                          {.clock = message::Clock{23, false}});
        for (const Layer translucent : {Layer::Sea, Layer::Halos}) {
            QCOMPARE_GT(view.trianglesOf(Pass::Main, translucent), 0);
            QCOMPARE(view.trianglesOf(Pass::Prepass, translucent), 0);
        }
        QCOMPARE(view.trianglesOf(Pass::Prepass, Layer::Pieces),
                 view.trianglesOf(Pass::Main, Layer::Pieces));
    }

    void bloomIsDrawnOnlyWhileLampsAreLit()
    {
        const auto steps = [](float hour) {
            return Viewed(piece("lamp", {2, -6}),
                          {.clock = message::Clock{hour, false}})[Pass::BloomDown]
                .size();
        };
        QCOMPARE(steps(12), 0U);
        QCOMPARE(steps(23), 1U);
    }

    void theOtherPassesLeaveTheShadowPassAsItIs()
    {
        const std::string body = kShore + piece("hut", {0, -45}) + piece("hut", {6, -9});
        const FeatureSet others = setOf(
            {Feature::Reflection, Feature::Refraction, Feature::AmbientOcclusion, Feature::Bloom});
        QCOMPARE(Viewed(body).trianglesOf(Pass::Shadow, Layer::Pieces),
                 Viewed(body, {.without = others}).trianglesOf(Pass::Shadow, Layer::Pieces));
    }
};

const Suite kPassesSuite = Suite::of<PassesTest>();

} // namespace sf::test

#include "tst_Passes.moc"
