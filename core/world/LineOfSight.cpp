#include "world/LineOfSight.h"

#include <glm/gtx/intersect.hpp>

namespace sf {
namespace {

bool crosses(const Prefab& prefab, const Placement& placement, Vec3 from, Vec3 to)
{
    const Vec3 start = placement.localOf(from);
    const Vec3 span = placement.localOf(to) - start;
    return std::ranges::any_of(prefab.colliders, [&](const Triangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        Vec2 where;
        float share = 0;
        return glm::intersectRayTriangle(start, span, a, b, c, where, share) && share > 0 &&
               share < 1;
    });
}

} // namespace

bool groundBetween(const World& world, Vec3 from, Vec3 to)
{
    const int samples = static_cast<int>(glm::distance(from, to) / HeightPatch::kFinestSpacing);
    for (int sample = 1; sample <= samples; ++sample) {
        const Vec3 point = glm::mix(from, to, sample / (samples + 1.0F));
        if (point.y < world.terrain.heightAt(flat(point)))
            return true;
    }
    return false;
}

bool clearBetween(const World& world, Vec3 from, Vec3 to)
{
    const Segment line{flat(from), flat(to)};
    const Box bounds = Box::between(from, to);
    const auto blocks = [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        return piece.bounds.overlaps(bounds) && line.distanceTo(piece.anchor()) <= piece.radius &&
               crosses(world.prefabs[piece.prefab], piece.placement, from, to);
    };
    return !world.pieceGrid.anyIn(line.bounds(), blocks) && !groundBetween(world, from, to);
}

} // namespace sf
