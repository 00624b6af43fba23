#pragma once

#include "world/Terrain.h"

namespace sf {

/// The side of a streaming cell, and of the finest terrain tile.
constexpr float kCellSize = 64;

/// A square of terrain as triangles. Drawing, scatter and collision all read the ground through
/// this, so they agree exactly. It holds no heap memory.
class HeightPatch {
public:
    static constexpr int kQuads = 16; ///< Along each side.
    static constexpr float kFinestSpacing = kCellSize / kQuads;

    HeightPatch() = default;

    /// Its north-west corner lies at `firstQuad` × `spacing`.
    HeightPatch(const Terrain& terrain, Cell firstQuad, float spacing = kFinestSpacing);

    /// The height of the finest drawn triangles, for a caller that needs just one.
    static float surfaceHeight(const Terrain& terrain, Vec2 point);
    static Triangle surfaceTriangle(const Terrain& terrain, Vec2 point);

    float spacing() const { return m_spacing; }
    Rect area() const { return {Vec2(m_first) * m_spacing, Vec2(m_first + kQuads) * m_spacing}; }

    /// `quad` and `corner` count from the patch's own north-west corner.
    std::array<Triangle, 2> trianglesOf(Cell quad) const;
    Vec3 positionOf(Cell corner) const;

    /// The triangle over a point, or the nearest one if the point lies outside the patch.
    Triangle triangleAt(Vec2 point) const;

    /// Calls `visit(Triangle)` for both halves of each quad that `within` touches.
    void forEachTriangleIn(const Rect& within, const auto& visit) const
    {
        if (!within.overlaps(area()))
            return;
        const Cell first = quadAt(within.min);
        const Cell last = quadAt(within.max);
        for (int z = first.y; z <= last.y; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                for (const Triangle& triangle : trianglesOf({x, z}))
                    visit(triangle);
            }
        }
    }

private:
    static constexpr std::size_t kCorners = kQuads + 1;

    Cell quadAt(Vec2 point) const;

    Cell m_first{};
    float m_spacing = kFinestSpacing;
    std::array<std::array<float, kCorners>, kCorners> m_heights{};
};

/// `HeightPatch::surfaceHeight` for someone who moves over one terrain. It remembers the corners
/// round them.
class GroundCursor {
public:
    float heightAt(const Terrain& terrain, Vec2 point);

private:
    /// By whether each coordinate is odd, which differs for the four corners of a quad.
    std::array<std::optional<std::pair<Cell, float>>, 4> m_corners;
};

/// `HeightPatch::surfaceHeight` for many points. It remembers the ground's corners, since each
/// costs as much as there are pads over it, and a heap of pieces asks for the same few.
class GroundSampler {
public:
    /// `terrain` must outlive this, and not change.
    explicit GroundSampler(const Terrain& terrain) : m_terrain(terrain) {}

    float heightAt(Vec2 point);

    /// The lowest and the highest of the middle and the corners.
    Vec2 rangeUnder(const Rect& area);

private:
    /// Corners this many apart share an entry.
    static constexpr int kSide = 64;

    struct Entry {
        Cell corner{std::numeric_limits<int>::min()};
        float height = 0;
    };

    const Terrain& m_terrain;
    std::vector<Entry> m_entries{std::size_t{kSide} * kSide};
};

} // namespace sf
