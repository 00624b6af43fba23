#include "physics/CollisionScene.h"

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

constexpr std::size_t kUsualBodies = 2048;

/// This is more than a float's rounding anywhere in a world.
constexpr float kRounding = 0.01F;

btVector3 toBullet(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

/// Queries work relative to their own origin, so precision is the same anywhere in the world.
std::array<btVector3, 3> toBullet(const Triangle& triangle, Vec3 origin)
{
    return {toBullet(triangle.corners[0] - origin), toBullet(triangle.corners[1] - origin),
            toBullet(triangle.corners[2] - origin)};
}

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

CollisionScene::CollisionScene(WorldPtr world) : m_world(std::move(world))
{
    m_bodies.reserve(kUsualBodies);
}

void CollisionScene::replaceWorld(WorldPtr world)
{
    m_world = std::move(world);
    if (const Vec2 centre = std::exchange(m_centre, Vec2(kInfinity)); std::isfinite(centre.x))
        follow(centre);
}

void CollisionScene::follow(Vec2 point)
{
    if (glm::distance(point, m_centre) <= kStray)
        return;
    m_centre = point;
    m_bodies.clear();

    const World& world = *m_world;
    m_ground = {world.terrain,
                cellOf(point, HeightPatch::kFinestSpacing) - HeightPatch::kQuads / 2};
    const Rect area = Rect::around(point, kReach + kStray);
    world.pieceGrid.forEachIn(area, [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        addBody(world.prefabs[piece.prefab], piece.placement, area);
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
        addBody(world.prefabs[item.prefab], item.placement, area);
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

void CollisionScene::addBody(const Prefab& prefab, const Placement& placement, const Rect& area)
{
    if (prefab.colliders.empty())
        return;
    const Box bounds = boundsWhenPlaced(prefab.bounds, placement).grown(kRounding);
    if (bounds.footprint().overlaps(area))
        m_bodies.push_back({&prefab, placement.matrix(), bounds});
}

Box CollisionScene::Body::localBoundsOf(const Box& box) const
{
    // A turn with an even scale is undone by its transpose, over the square of the scale.
    const glm::mat3 undo = glm::transpose(glm::mat3(matrix)) / (matrix[1].y * matrix[1].y);
    const glm::mat3 spread(glm::abs(undo[0]), glm::abs(undo[1]), glm::abs(undo[2]));
    const Vec3 centre = undo * (box.centre() - Vec3(matrix[3]));
    const Vec3 half = spread * (box.size() / 2.0F + kRounding);
    return {centre - half, centre + half};
}

void CollisionScene::forEachTriangleIn(const Box& box, const auto& visit) const
{
    m_ground.forEachTriangleIn(box.footprint(), [&](const Triangle& triangle) {
        if (triangle.bounds().overlaps(box))
            visit(triangle);
    });
    forEachSolidIn(box, visit);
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
    forEachTriangleIn(Box::between(from, to).grown(radius), [&](const Triangle& triangle) {
        sweep.processTriangle(toBullet(triangle, from).data(), 0, 0);
    });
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
