#include "world/LineOfSight.h"

#include <glm/gtx/intersect.hpp>

namespace sf {
bool crosses(const Prefab& prefab, Vec3 from, Vec3 to)
{
    const auto meets = [&](const Triangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        Vec2 where;
        float share = 0;
        return glm::intersectRayTriangle(from, to - from, a, b, c, where, share) && share > 0 &&
               share < 1;
    };
    const Box bounds = Box::between(from, to);
    for (const auto& [box, run] : std::views::zip(
             prefab.colliderBounds, prefab.colliders | std::views::chunk(Prefab::kColliderRun))) {
        if (box.overlaps(bounds) && std::ranges::any_of(run, meets))
            return true;
    }
    return false;
}

bool groundBetween(const World& world, Vec3 from, Vec3 to)
{
    const int samples = static_cast<int>(glm::distance(from, to) / HeightPatch::kFinestSpacing);
    for (int sample = 1; sample <= samples; ++sample) {
        const Vec3 point = glm::mix(from, to, sample / (samples + 1.0F));
        if (point.y < world.terrain.heightAt(flat(point)) && !world.hollows.floorAt(point))
            return true;
    }
    return false;
}

bool pieceBetween(const World& world, Vec3 from, Vec3 to, std::optional<std::size_t> except)
{
    const Segment line{flat(from), flat(to)};
    const Box bounds = Box::between(from, to);
    const auto blocks = [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        return index != except && piece.bounds.overlaps(bounds) &&
               line.distanceTo(piece.anchor()) <= piece.radius &&
               crosses(world.prefabs[piece.prefab], piece.placement.localOf(from),
                       piece.placement.localOf(to));
    };
    return world.pieceGrid.anyIn(line.bounds(), blocks);
}

bool clearBetween(const World& world, Vec3 from, Vec3 to)
{
    return !pieceBetween(world, from, to) && !groundBetween(world, from, to);
}

} // namespace sf
