#include "editing/tools/Pointer.h"

#include "physics/CollisionScene.h"

#include <glm/gtx/intersect.hpp>

namespace sf {
namespace {

constexpr float kFarthestPick = 6000;
/// Over the highest ground that a world can have.
constexpr float kAltitudeOfMaps = 5200;
constexpr float kFarthestPiece = 400;
constexpr float kSteepestSupport = 0.7F;

/// Makes `nearest` the triangle, if that faces the ray and is nearer.
void tryTriangle(const Pointer& pointer, const Triangle& triangle, bool walls, float& distance,
                 std::optional<Surface>& nearest)
{
    const auto& [a, b, c] = triangle.corners;
    const Vec3 normal = facingOf(triangle);
    Vec2 where;
    float along = 0;
    const bool suits = normal.y > kSteepestSupport || (walls && normal.y > -0.3F);
    if (suits && glm::dot(normal, pointer.way) < 0 &&
        glm::intersectRayTriangle(pointer.from, pointer.way, a, b, c, where, along) && along > 0 &&
        along < distance) {
        distance = along;
        const Vec3 point = pointer.from + pointer.way * along;
        nearest = {normal.y > kSteepestSupport ? lifted(flat(point), triangle.heightAt(flat(point)))
                                               : point,
                   normal, false};
    }
}

} // namespace

Pointer Pointer::through(const Camera& camera, Vec2 spot, float pointsHigh)
{
    return {camera.position,
            camera.rayThrough(spot),
            0,
            2 * std::tan(camera.verticalFov / 2) / pointsHigh,
            spot,
            camera};
}

Pointer Pointer::onMap(Vec2 point, float metresPerPoint)
{
    return {.from = lifted(point, kAltitudeOfMaps), .pointSize = metresPerPoint};
}

float Pointer::pointsTo(Vec3 point) const
{
    const float ahead = glm::dot(point - from, way);
    return ahead <= 0 ? kInfinity : glm::distance(point, from + way * ahead) / sizeAt(point);
}

float Pointer::shareAlong(Vec3 start, Vec3 end) const
{
    const Vec3 across = end - start - way * glm::dot(end - start, way);
    return glm::dot(from - start, across) / std::max(glm::dot(across, across), 1e-6F);
}

std::optional<Vec3> Pointer::onPlane(Vec3 point, Vec3 normal) const
{
    const float along = glm::dot(point - from, normal) / glm::dot(way, normal);
    return along > 0 && along < 2 * kFarthestPick ? std::optional(from + way * along)
                                                  : std::nullopt;
}

Pointer Pointer::carrying(Vec3 held, const Pointer& then) const
{
    Pointer moved = *this;
    if (camera)
        moved.way = glm::normalize(way + glm::normalize(held - then.from) - then.way);
    else
        moved.from += lifted(flat(held - then.from), 0);
    return moved;
}

bool hangs(const Box& bounds)
{
    return std::abs(bounds.min.z) < 0.1F * bounds.size().z &&
           bounds.min.y < -0.1F * bounds.size().y;
}

Surfaces::Surfaces(const Editor& editor, std::span<const Entry> moved)
    : m_editor(editor), m_moved(std::from_range, moved)
{
}

bool Surfaces::passes(std::size_t piece) const
{
    const Catalogue& catalogue = m_editor.catalogue();
    if (std::exchange(m_revision, catalogue.revision) != catalogue.revision) {
        m_rows.clear();
        for (const Entry& entry : m_moved)
            m_rows.insert(m_editor.rowOf(entry).value_or(SIZE_MAX));
    }
    const std::size_t row = catalogue.rowOfPiece(piece);
    return m_rows.contains(row) || m_rows.contains(catalogue.rows()[row].region.value_or(row)) ||
           m_editor.hides(row);
}

std::optional<float> Surfaces::groundAlong(const Pointer& pointer) const
{
    const World& world = m_editor.world();
    const auto heightOver = [&](float along) {
        const Vec3 point = pointer.from + pointer.way * along;
        return point.y - world.onGround(flat(point)).y;
    };
    float before = 0;
    float over = heightOver(0);
    while (before < kFarthestPick + kAltitudeOfMaps) {
        float after = before + std::max(std::abs(over) * 0.4F,
                                        0.5F + before * 0.002F * pointer.camera.has_value());
        const bool above = over > 0;
        over = heightOver(after);
        if (above && over <= 0) {
            for (int halving = 0; halving < 14; ++halving) {
                const float middle = (before + after) / 2;
                (heightOver(middle) > 0 ? before : after) = middle;
            }
            return after;
        }
        before = after;
    }
    return std::nullopt;
}

std::optional<Surface> Surfaces::land(const Pointer& pointer, bool walls) const
{
    const World& world = m_editor.world();
    std::optional<Surface> nearest;
    const std::optional<float> ground = groundAlong(pointer);
    if (ground)
        nearest = {world.onGround(flat(pointer.from + pointer.way * *ground))};
    const bool below = world.hollows.floorAt(pointer.from).has_value();
    if (!below && (!nearest || !world.hollows.opens(nearest->point, m_editor.cutaway)))
        return nearest && world.bounds().distanceTo(flat(nearest->point)) > 0 ? std::nullopt
                                                                              : nearest;
    const Vec3 start = below ? pointer.from : nearest->point;
    float distance = kInfinity;
    world.hollows.forEachSolidIn(
        Segment{flat(start), flat(start + pointer.way * kCellSize)}.bounds().grown(1),
        [&](const Triangle& triangle) {
            // What is left of the ground is among them.
            if (triangle.centre().y < world.onGround(flat(triangle.centre())).y - 0.02F)
                tryTriangle(pointer, triangle, walls, distance, nearest);
        });
    return nearest;
}

std::optional<Surface> Surfaces::support(const Pointer& pointer, bool walls) const
{
    // A floor tile is no step: what stands on it shares the floor that it lies on.
    constexpr float kThinnest = 0.3F;
    const World& world = m_editor.world();
    std::optional<Surface> nearest = land(pointer, walls);
    float distance = nearest ? glm::distance(nearest->point, pointer.from) : kFarthestPiece;
    const Vec3 end = pointer.from + pointer.way * distance;
    const Vec3 start = end - pointer.way * std::min(distance, kFarthestPiece);
    world.pieceGrid.forEachIn(Segment{flat(start), flat(end)}.bounds(), [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        if (piece.bounds.size().y < kThinnest || !touches(piece.bounds, start, end) ||
            passes(index))
            return;
        forEachColliderIn(world.prefabs[piece.prefab], piece.placement.matrix(),
                          Box::between(start, end).grown(0.01F), [&](const Triangle& triangle) {
                              tryTriangle(pointer, triangle, walls, distance, nearest);
                          });
    });
    return nearest;
}

Surface Surfaces::under(Vec3 point) const
{
    constexpr float kClearance = 0.3F;
    const World& world = m_editor.world();
    const Vec3 ground = world.onGround(flat(point));
    point.y = std::max(point.y, world.floorUnder(point)) + kClearance;
    return support({.from = point}).value_or(Surface{ground});
}

std::array<std::optional<float>, 2> Surfaces::toFaces(const Box& box, const Placement& placement,
                                                      float reach) const
{
    const World& world = m_editor.world();
    const Box bounds = boundsWhenPlaced(box, placement).grown(reach);
    const Rect own{flat(box.min) * placement.scale, flat(box.max) * placement.scale};
    const Placement axes{placement.position, placement.turn};
    std::array<std::optional<float>, 2> offsets;
    Vec2 least(reach);
    world.pieceGrid.forEachIn(bounds.footprint(), [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        if (!piece.bounds.overlaps(bounds) ||
            std::abs(std::remainder(piece.placement.turn - placement.turn, kPi / 2)) > 0.002F ||
            passes(index))
            return;
        const Vec3 origin = axes.localOf(piece.placement.position);
        const Rect other =
            boundsWhenPlaced(world.prefabs[piece.prefab].bounds,
                             {origin, piece.placement.turn - placement.turn, piece.placement.scale})
                .footprint();
        for (int axis = 0; axis < 2; ++axis) {
            const float middle = flat(origin)[axis];
            // Faces that meet, and origins in line, count as nearer than edges that only line up.
            for (const auto& [offset, weight] : {std::pair(other.max[axis] - own.min[axis], 0.5F),
                                                 {other.min[axis] - own.max[axis], 0.5F},
                                                 {middle, 0.5F},
                                                 {other.min[axis] - own.min[axis], 1},
                                                 {other.max[axis] - own.max[axis], 1},
                                                 {middle - own.min[axis], 1},
                                                 {middle - own.max[axis], 1},
                                                 {other.min[axis], 1},
                                                 {other.max[axis], 1}}) {
                if (std::abs(offset) < reach && std::abs(offset) * weight < least[axis]) {
                    least[axis] = std::abs(offset) * weight;
                    offsets[axis] = offset;
                }
            }
        }
    });
    return offsets;
}

Vec2 Surfaces::snapped(const Box& box, const Placement& placement, const Snapping& snapping,
                       float pointSize) const
{
    constexpr float kPointsOfPull = 12;
    const Vec2 at = flat(placement.position);
    const auto [x, z] =
        snapping.faces ? toFaces(box, placement, std::clamp(kPointsOfPull * pointSize, 0.1F, 1.5F))
                       : std::array<std::optional<float>, 2>();
    if (!x && !z)
        return snapping.point(at);
    const Vec2 toGrid = turned(snapping.point(at) - at, -placement.turn);
    return at + turned({x.value_or(toGrid.x), z.value_or(toGrid.y)}, placement.turn);
}

} // namespace sf
