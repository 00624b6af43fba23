#include "authoring/Picking.h"

#include "world/LineOfSight.h"
#include "world/moving/Limbs.h"

#include <glm/gtx/intersect.hpp>

namespace sf {
namespace {

/// The distance along a ray to the first triangle that faces it.
float distanceTo(const Mesh& mesh, Vec3 from, Vec3 way)
{
    float nearest = kInfinity;
    for (const auto triangle : mesh.indices | std::views::chunk(3)) {
        const Vec3 a = mesh.vertices[triangle[0]].position;
        const Vec3 b = mesh.vertices[triangle[1]].position;
        const Vec3 c = mesh.vertices[triangle[2]].position;
        Vec2 where;
        float distance = 0;
        if (glm::dot(glm::cross(b - a, c - a), way) < 0 &&
            glm::intersectRayTriangle(from, way, a, b, c, where, distance) && distance > 0)
            nearest = std::min(nearest, distance);
    }
    return nearest;
}

/// The distance along a ray to where it enters a box. Infinite if it misses.
float distanceTo(const Box& box, Vec3 from, Vec3 way)
{
    const Vec3 one = (box.min - from) / way;
    const Vec3 other = (box.max - from) / way;
    const Vec3 enters = glm::min(one, other);
    const Vec3 leaves = glm::max(one, other);
    const float in = std::max({enters.x, enters.y, enters.z, 0.0F});
    return in <= std::min({leaves.x, leaves.y, leaves.z}) ? in : kInfinity;
}

} // namespace

std::optional<std::size_t> pieceSeenAt(const World& world, const Camera& camera, Vec2 spot,
                                       float reach, std::span<const Entity> entities)
{
    const Vec3 way = camera.rayThrough(spot);
    const auto hit = firstPieceAlong(world, camera.position, way, reach, entities,
                                     [](std::size_t) { return false; });
    if (!hit || groundBetween(world, camera.position, camera.position + way * hit->distance))
        return std::nullopt;
    return hit->piece;
}

std::optional<PieceHit> firstPieceAlong(const World& world, Vec3 from, Vec3 way, float reach,
                                        std::span<const Entity> entities,
                                        const std::function<bool(std::size_t)>& passes)
{

    std::vector<std::pair<float, std::size_t>> entered;
    world.pieceGrid.forEachIn(
        Segment{flat(from), flat(from + way * reach)}.bounds(), [&](std::size_t index) {
            if (const float in = distanceTo(world.pieces[index].bounds, from, way);
                in < reach && !passes(index) &&
                (entities.empty() || !world.prefabs[world.pieces[index].prefab].roams()))
                entered.emplace_back(in, index);
        });
    std::ranges::sort(entered);
    std::optional<std::size_t> found;
    for (const Entity& entity : entities) {
        if (!entity.ofPiece() || !entity.placed || passes(entity.source) || entity.hidden() ||
            (!entity.prefab->roams() && entity.prefab->triangles.near > 0))
            continue;
        if (const float in = distanceTo(
                boundsWhenMoved(entity.prefab->bounds, entity.transform.matrix()), from, way);
            in < reach && in > 0) {
            reach = in;
            found = entity.source;
        }
    }
    for (const auto& [in, index] : entered) {
        if (in > reach)
            break;
        const Piece& piece = world.pieces[index];
        const Mesh mesh =
            wholeMeshOf(world, world.prefabs[piece.prefab], piece.placement, piece.id);
        if (const float distance = distanceTo(mesh, from, way); distance < reach) {
            reach = distance;
            found = index;
        }
    }
    return found.transform([&](std::size_t piece) { return PieceHit{piece, reach}; });
}

std::optional<std::size_t> pieceNear(const World& world, Vec2 point, float reach)
{
    std::optional<std::size_t> found;
    std::pair best(reach, kInfinity);
    world.pieceGrid.forEachIn(Rect::around(point, reach), [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        if (const std::pair own(world.distanceToFootprint(piece, point), piece.radius);
            own < best) {
            best = own;
            found = index;
        }
    });
    return found;
}

Place placeFacing(const World& world, const Piece& piece)
{
    constexpr float kStandOff = 3;
    const Vec2 front = -directionOf(piece.placement.turn + 0.4F);
    return {.name = piece.name,
            .at = world.bounds().nearestTo(piece.anchor() + front * (piece.radius + kStandOff)),
            .heading = headingOf(-front) - 0.15F,
            .y = piece.placement.position.y};
}

Camera cameraFacing(const Piece& piece)
{
    Camera camera{.heading = piece.placement.turn + 0.5F, .pitch = glm::radians(25.0F)};
    camera.position =
        piece.bounds.centre() - camera.forward() * (2 + 1.2F * glm::length(piece.bounds.size()));
    return camera;
}

} // namespace sf
