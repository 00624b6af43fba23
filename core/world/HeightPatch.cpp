#include "world/HeightPatch.h"

namespace sf {
namespace {

/// `cornerAt` takes an offset of 0 or 1 on each axis. The diagonal follows no visible pattern.
std::array<Triangle, 2> split(Cell worldQuad, const auto& cornerAt)
{
    const Vec3 northWest = cornerAt(Cell{0, 0});
    const Vec3 southWest = cornerAt(Cell{0, 1});
    const Vec3 southEast = cornerAt(Cell{1, 1});
    const Vec3 northEast = cornerAt(Cell{1, 0});
    if (mixed(0, worldQuad) % 2 == 0)
        return {{{{northWest, southWest, southEast}}, {{southEast, northEast, northWest}}}};
    return {{{{northEast, northWest, southWest}}, {{southWest, southEast, northEast}}}};
}

Triangle halfOver(const std::array<Triangle, 2>& halves, Vec2 point)
{
    const auto& corners = halves[0].corners;
    const Vec2 diagonal = flat(corners[2] - corners[0]);
    return halves[cross(diagonal, point - flat(corners[0])) >= 0 ? 0 : 1];
}

/// `heightOf` takes a corner of the finest grid.
Triangle finestTriangleAt(Vec2 point, const auto& heightOf)
{
    const Cell quad = cellOf(point, HeightPatch::kFinestSpacing);
    const auto halves = split(quad, [&](Cell offset) {
        return lifted(Vec2(quad + offset) * HeightPatch::kFinestSpacing, heightOf(quad + offset));
    });
    return halfOver(halves, point);
}

} // namespace

HeightPatch::HeightPatch(const Terrain& terrain, Cell firstQuad, float spacing)
    : m_first(firstQuad), m_spacing(spacing)
{
    for (int z = 0; z <= kQuads; ++z) {
        for (int x = 0; x <= kQuads; ++x)
            m_heights[z][x] = terrain.heightAt(Vec2(firstQuad + Cell{x, z}) * spacing);
    }
}

float HeightPatch::surfaceHeight(const Terrain& terrain, Vec2 point)
{
    return surfaceTriangle(terrain, point).heightAt(point);
}

Triangle HeightPatch::surfaceTriangle(const Terrain& terrain, Vec2 point)
{
    return finestTriangleAt(
        point, [&](Cell corner) { return terrain.heightAt(Vec2(corner) * kFinestSpacing); });
}

Vec3 HeightPatch::positionOf(Cell corner) const
{
    return lifted(Vec2(m_first + corner) * m_spacing, m_heights[corner.y][corner.x]);
}

std::array<Triangle, 2> HeightPatch::trianglesOf(Cell quad) const
{
    return split(m_first + quad, [&](Cell offset) { return positionOf(quad + offset); });
}

Triangle HeightPatch::triangleAt(Vec2 point) const
{
    return halfOver(trianglesOf(quadAt(point)), point);
}

Cell HeightPatch::quadAt(Vec2 point) const
{
    return glm::clamp(cellOf(point, m_spacing) - m_first, 0, kQuads - 1);
}

float GroundCursor::heightAt(const Terrain& terrain, Vec2 point)
{
    const auto heightOf = [&](Cell corner) {
        auto& known = m_corners[(corner.y & 1) * 2 + (corner.x & 1)];
        if (!known || known->first != corner)
            known = {corner, terrain.heightAt(Vec2(corner) * HeightPatch::kFinestSpacing)};
        return known->second;
    };
    return finestTriangleAt(point, heightOf).heightAt(point);
}

float GroundSampler::heightAt(Vec2 point)
{
    const auto heightOf = [&](Cell corner) {
        const Cell slot = corner & (kSide - 1);
        Entry& entry = m_entries[slot.y * kSide + slot.x];
        if (entry.corner != corner)
            entry = {corner, m_terrain.heightAt(Vec2(corner) * HeightPatch::kFinestSpacing)};
        return entry.height;
    };
    return finestTriangleAt(point, heightOf).heightAt(point);
}

Vec2 GroundSampler::rangeUnder(const Rect& area)
{
    Vec2 range(heightAt(area.centre()));
    for (const Vec2 corner : area.corners()) {
        const float y = heightAt(corner);
        range = {std::min(range.x, y), std::max(range.y, y)};
    }
    return range;
}

} // namespace sf
