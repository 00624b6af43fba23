#include "physics/CollisionScene.h"

#include "base/Zone.h"
#include "physics/Bullet.h"
#include "world/LineOfSight.h"
#include "world/Scatter.h"

// Bullet's narrow phase is used on shapes that live on the stack. Its broad phase allocates as
// bodies come and go, and a few dozen boxes need none.
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

namespace sf {
namespace {

constexpr float kStray = 6;
static_assert(CollisionScene::kReach + kStray <= kCellSize / 2 - HeightPatch::kFinestSpacing);

/// This is more than a float's rounding anywhere in a world.
constexpr float kRounding = 0.01F;

btTransform movedBy(Vec3 offset)
{
    return btTransform(btMatrix3x3::getIdentity(), toBullet(offset));
}

struct NearestRayHit final : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3&, btScalar share, int, int) override { return share; }
};

struct NearestSweepHit final : btTriangleConvexcastCallback {
    using btTriangleConvexcastCallback::btTriangleConvexcastCallback;

    btScalar reportHit(const btVector3&, const btVector3&, btScalar share, int, int) override
    {
        m_hitFraction = share;
        return share;
    }
};

} // namespace

CollisionScene::CollisionScene(WorldPtr world, std::size_t usualSolids) : m_world(std::move(world))
{
    m_solids.reserve(usualSolids);
}

void CollisionScene::replaceWorld(WorldPtr world)
{
    m_world = std::move(world);
    m_moving = {};
    if (const Vec2 centre = std::exchange(m_centre, Vec2(kInfinity)); std::isfinite(centre.x))
        follow(centre);
}

void CollisionScene::follow(Vec2 point)
{
    if (glm::distance(point, m_centre) <= kStray)
        return;
    const ZoneScope zone(Zone::Solids, [point](ZoneSubject& text) { text << "round " << point; });
    m_centre = point;
    m_solids.clear();

    const World& world = *m_world;
    m_ground = {world.terrain,
                cellOf(point, HeightPatch::kFinestSpacing) - HeightPatch::kQuads / 2};
    const Rect area = Rect::around(point, kReach + kStray);
    world.pieceGrid.forEachIn(area, [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        addSolid(world.prefabs[piece.prefab], piece.placement, area);
    });
    for (const ScatterLayer& layer : world.scatter)
        addScatter(layer, area);
}

void CollisionScene::addScatter(const ScatterLayer& layer, const Rect& area)
{
    const World& world = *m_world;
    float overhang = 0;
    for (const std::size_t index : layer.prefabs) {
        if (const Prefab& prefab = world.prefabs[index]; !prefab.colliders.empty())
            overhang = std::max(overhang, prefab.radius * std::max(layer.scale.x, layer.scale.y));
    }
    if (overhang == 0)
        return;
    const auto add = [&](const ScatterItem& item) {
        addSolid(world.prefabs[item.prefab], item.placement, area);
    };
    // No item is drawn from farther away than this.
    constexpr float kLongestOverhang = 260;
    const Rect stands = area.grown(std::min(overhang, kLongestOverhang));
    const Rect known = m_ground.area();
    if (known.distanceTo(stands.min) == 0 && known.distanceTo(stands.max) == 0)
        return forEachScatterItem(world, layer, stands, m_ground, add);
    forEachCell(stands, kCellSize, [&](Cell cell) {
        const HeightPatch ground(world.terrain, cell * HeightPatch::kQuads);
        const Rect part{glm::max(stands.min, ground.area().min),
                        glm::min(stands.max, ground.area().max)};
        forEachScatterItem(world, layer, part, ground, add);
    });
}

void CollisionScene::addSolid(const Prefab& prefab, const Placement& placement, const Rect& area)
{
    if (prefab.colliders.empty())
        return;
    const Box bounds = boundsWhenPlaced(prefab.bounds, placement).grown(kRounding);
    if (bounds.footprint().overlaps(area))
        m_solids.push_back({&prefab, placement.matrix(), bounds});
}

CollisionScene::Drift CollisionScene::driftUnder(Vec3 feet) const
{
    constexpr Vec3 kAbove{0, 0.25F, 0};
    constexpr Vec3 kBelow{0, -0.12F, 0};
    constexpr float kSpread = 0.21F;
    constexpr std::array<Vec3, 4> kRound{
        {{kSpread, 0, 0}, {-kSpread, 0, 0}, {0, 0, kSpread}, {0, 0, -kSpread}}};
    for (const MovingSolid& solid : m_moving) {
        if (solid.matrix == solid.previous || solid.bounds.distanceTo(feet) > 1)
            continue;
        const Mat4 undo = glm::inverse(solid.previous);
        const auto carries = [&](Vec3 offset) {
            return crosses(*solid.shape, transformed(undo, feet + offset + kAbove),
                           transformed(undo, feet + offset + kBelow));
        };
        // On its very edge, it carries only someone who stands on nothing else.
        if (!carries({}) &&
            (std::ranges::none_of(kRound, carries) || castRay(feet + kAbove, feet + kBelow)))
            continue;
        const Vec4 local(transformed(undo, feet), 1);
        const Vec3 ahead = glm::mat3(solid.matrix) * glm::mat3(undo) * Vec3(0, 0, -1);
        return {Vec3((solid.matrix - solid.previous) * local), headingOf(flat(ahead))};
    }
    return {};
}

/// From inside a solid, the backs of faces are seen. Overhead alone that may be a floor that has no
/// underside, so one must be seen to a side as well.
bool CollisionScene::inside(Vec3 point) const
{
    constexpr float kFarthestFace = 600;
    const auto seesBack = [&](Vec3 way) {
        const auto hit = castRay(point, point + way * kFarthestFace);
        return hit && glm::dot(hit->triangle.normal(), way) > 0;
    };
    constexpr std::array kSides{Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)};
    return seesBack(kUp) && std::ranges::any_of(kSides, seesBack);
}

std::optional<CollisionScene::Hit> CollisionScene::castRay(Vec3 from, Vec3 to) const
{
    NearestRayHit ray(toBullet(Vec3(0)), toBullet(to - from));
    std::optional<Hit> hit;
    forEachTriangleIn(Box::between(from, to), [&](const Triangle& triangle) {
        const btScalar before = ray.m_hitFraction;
        ray.processTriangle(toBullet(triangle, from).data(), 0, 0);
        if (ray.m_hitFraction < before)
            hit = Hit{from + (to - from) * ray.m_hitFraction, triangle};
    });
    return hit;
}

float CollisionScene::sweepBall(Vec3 from, Vec3 to, float radius) const
{
    const btSphereShape ball(radius);
    NearestSweepHit sweep(&ball, movedBy({}), movedBy(to - from), movedBy({}), 0);
    forEachTriangleIn(
        Box::between(from, to).grown(radius),
        [&](const Triangle& triangle) {
            sweep.processTriangle(toBullet(triangle, from).data(), 0, 0);
        },
        false);
    return sweep.m_hitFraction;
}

std::optional<CollisionScene::Contact> CollisionScene::deepestContact(const Capsule& capsule) const
{
    const btCapsuleShape shape(capsule.radius, capsule.height - 2 * capsule.radius);
    const Vec3 half{capsule.radius, capsule.height / 2, capsule.radius};
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = movedBy({});
    input.m_transformB = movedBy({});
    btPointCollector closest;
    const Box bounds{capsule.centre - half, capsule.centre + half};
    forEachTriangleIn(bounds, [&](const Triangle& triangle) {
        const auto corners = toBullet(triangle, capsule.centre);
        btTriangleShape other(corners[0], corners[1], corners[2]);
        other.setMargin(0);
        btVoronoiSimplexSolver simplex;
        btGjkEpaPenetrationDepthSolver penetration;
        btGjkPairDetector(&shape, &other, &simplex, &penetration)
            .getClosestPoints(input, closest, nullptr);
    });
    if (!closest.m_hasResult || closest.m_distance >= 0)
        return std::nullopt;
    const btVector3& normal = closest.m_normalOnBInWorld;
    return Contact{{normal.x(), normal.y(), normal.z()}, -closest.m_distance};
}

} // namespace sf
