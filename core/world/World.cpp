#include "world/World.h"

#include "base/Digest.h"

namespace sf {

Vec3 World::onGround(Vec2 point) const
{
    return lifted(point, HeightPatch::surfaceHeight(terrain, point));
}

Vec3 World::onSurface(Vec2 point) const
{
    return lifted(point, std::max(onGround(point).y, terrain.waterAt(point)));
}

Vec3 World::positionOf(const Place& place) const
{
    if (!place.y)
        return onSurface(place.at);
    return lifted(place.at, std::max(floorUnder(lifted(place.at, *place.y)), *place.y));
}

Vec3 World::footingFor(Vec3 feet) const
{
    return positionOf({.at = bounds().nearestTo(flat(feet)), .y = feet.y});
}

float World::distanceToFootprint(const Piece& piece, Vec2 point) const
{
    const Placement& placement = piece.placement;
    if (!placement.upright())
        return piece.bounds.footprint().distanceTo(point);
    const Vec2 local = turned(point - piece.anchor(), -placement.turn) / placement.scale;
    return prefabs[piece.prefab].footprint.distanceTo(local) * placement.scale;
}

int World::trianglesOf(const Prefab& prefab, Detail detail) const
{
    int triangles = prefab.triangles[detail] + static_cast<int>(prefab.panes.size());
    for (const Limb& limb : prefab.armature ? prefab.armature->limbs : std::span<const Limb>())
        triangles += limb.drawn ? trianglesOf(prefabs[limb.prefab], detail) : 0;
    return triangles;
}

std::size_t World::mostNodes() const
{
    std::size_t most = 0;
    for (const Prefab& prefab : prefabs)
        most = std::max(most, prefab.armature ? prefab.armature->rig.nodes.size() : 0);
    return most;
}

const Wilds* World::wildsNear(Vec2 point) const
{
    const auto nearest = std::ranges::min_element(wilds, {}, [&](const Wilds& area) {
        return area.contains(point)
                   ? -1
                   : std::min(area.bounds.distanceTo(point), glm::distance(point, area.gate.at));
    });
    return nearest == wilds.end() ? nullptr : &*nearest;
}

Seed World::digestOf(const Piece& piece) const
{
    const auto& [pieceId, pieceName, prefab, region, priority, anyHeight, shadesGround, indoors,
                 placement, writtenAt, radius, box, thing, body] = piece;
    const auto& [position, turn, scale, tilt] = placement;
    return Digest::of(pieceId, prefabs[prefab].digest, priority, shadesGround, indoors, position,
                      turn, scale, tilt);
}

float World::beyondBoundary(Vec2 point) const
{
    constexpr float kBand = 30;
    return ramp(size / 2 - kBand, size / 2, glm::length(point));
}

std::optional<Interior> World::interiorAt(Vec3 point, float widerThan) const
{
    // The middle of a wall may lie just outside the room that it lines.
    constexpr float kHalfAWall = 0.6F;
    if (const auto hollow = hollows.interiorAt(point, widerThan > 0 ? kHalfAWall : 0))
        return Interior{.box = *hollow};
    std::optional<Interior> found;
    interiorGrid.anyIn({flat(point), flat(point)}, [&](std::size_t index) {
        const Piece& piece = pieces[index];
        if (piece.radius <= widerThan)
            return false;
        if (const auto box = prefabs[piece.prefab].interiorAt(piece.placement.localOf(point)))
            found = Interior{index, *box};
        return found.has_value();
    });
    return found;
}

} // namespace sf
