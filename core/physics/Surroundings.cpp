#include "physics/Surroundings.h"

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
constexpr float kScatterOverhang = 5;
static_assert(Surroundings::kReach + kStray + kScatterOverhang <=
              kCellSize / 2 - HeightPatch::kFinestSpacing);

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

Box boundsOf(Vec3 from, Vec3 to)
{
    return {glm::min(from, to), glm::max(from, to)};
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

Surroundings::Surroundings(WorldPtr world) : m_world(std::move(world))
{
    m_bodies.reserve(kCapacity / 8);
    m_triangles.reserve(kCapacity);
}

void Surroundings::replaceWorld(WorldPtr world)
{
    m_world = std::move(world);
    if (const Vec2 centre = std::exchange(m_centre, Vec2(kInfinity)); std::isfinite(centre.x))
        follow(centre);
}

void Surroundings::follow(Vec2 point)
{
    if (glm::distance(point, m_centre) <= kStray)
        return;
    m_centre = point;
    m_bodies.clear();
    m_triangles.clear();
    m_leftOut = 0;

    const World& world = *m_world;
    m_ground = {world.terrain,
                cellOf(point, HeightPatch::kFinestSpacing) - HeightPatch::kQuads / 2};
    const Rect area = Rect::around(point, kReach + kStray);
    world.pieceGrid.forEachIn(area, [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        addBody(world.prefabs[piece.prefab], piece.placement, area);
    });
    const auto solid = [&](std::size_t prefab) { return !world.prefabs[prefab].colliders.empty(); };
    for (const ScatterLayer& layer : world.scatter) {
        if (std::ranges::none_of(layer.prefabs, solid))
            continue;
        forEachScatterItem(world, layer, area.grown(kScatterOverhang), m_ground,
                           [&](const ScatterItem& item) {
                               addBody(world.prefabs[item.prefab], item.placement, area);
                           });
    }
}

void Surroundings::addBody(const Prefab& prefab, const Placement& placement, const Rect& area)
{
    const Mat4 matrix = placement.matrix();
    Body body{.first = m_triangles.size()};
    for (Triangle triangle : prefab.colliders) {
        for (Vec3& corner : triangle.corners)
            corner = transformed(matrix, corner);
        if (!triangle.bounds().footprint().overlaps(area))
            continue;
        if (m_triangles.size() == kCapacity || m_bodies.size() == m_bodies.capacity()) {
            ++m_leftOut;
            continue;
        }
        m_triangles.push_back(triangle);
        body.bounds.include(triangle.bounds());
        ++body.count;
    }
    if (body.count > 0)
        m_bodies.push_back(body);
}

template <typename Visit>
void Surroundings::forEachTriangleIn(const Box& box, const Visit& visit) const
{
    const auto offer = [&](const Triangle& triangle) {
        if (triangle.bounds().overlaps(box))
            visit(triangle);
    };
    m_ground.forEachTriangleIn(box.footprint(), offer);
    for (const Body& body : m_bodies) {
        if (body.bounds.overlaps(box))
            std::ranges::for_each(std::span(m_triangles).subspan(body.first, body.count), offer);
    }
}

std::optional<Surroundings::Hit> Surroundings::castRay(Vec3 from, Vec3 to) const
{
    NearestRayHit ray(toBullet(Vec3(0)), toBullet(to - from));
    std::optional<Hit> hit;
    forEachTriangleIn(boundsOf(from, to), [&](const Triangle& triangle) {
        const btScalar before = ray.m_hitFraction;
        ray.processTriangle(toBullet(triangle, from).data(), 0, 0);
        if (ray.m_hitFraction < before)
            hit = Hit{from + (to - from) * ray.m_hitFraction, triangle};
    });
    return hit;
}

float Surroundings::sweepBall(Vec3 from, Vec3 to, float radius) const
{
    const btSphereShape ball(radius);
    NearestSweepHit sweep(&ball, movedBy({}), movedBy(to - from), movedBy({}), 0);
    forEachTriangleIn(boundsOf(from, to).grown(radius), [&](const Triangle& triangle) {
        sweep.processTriangle(toBullet(triangle, from).data(), 0, 0);
    });
    return sweep.m_hitFraction;
}

std::optional<Surroundings::Contact> Surroundings::deepestContact(const Capsule& capsule) const
{
    const btCapsuleShape shape(capsule.radius, capsule.height - 2 * capsule.radius);
    const Vec3 half{capsule.radius, capsule.height / 2, capsule.radius};
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = movedBy({});
    input.m_transformB = movedBy({});
    btPointCollector closest;
    forEachTriangleIn({capsule.centre - half, capsule.centre + half},
                      [&](const Triangle& triangle) {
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
