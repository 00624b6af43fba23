#pragma once

#include "base/SpatialGrid.h"
#include "world/Path.h"
#include "world/Prefab.h"

namespace sf {

/// What is laid on the ground: roads, squares and fields, cut into convex slabs that terrain tiles
/// drape over their own triangles.
class Paving {
public:
    struct Slab {
        std::array<Vec2, 4> corners{};
        Colour colour{};
        int layer = 0; ///< Where slabs overlap, the higher layer lies on top.

        Rect bounds() const;
        float distanceTo(Vec2 point) const;

        /// How far over the ground it lies, seen from near. Roads that join one another make dozens
        /// of layers, so the upper ones are thin, and leave feet and low things in sight.
        float lift() const { return 0.015F + 0.0015F * layer + 0.0025F * std::min(layer, 4); }
    };

    struct Surface {
        const Swatch* swatch = nullptr;
        float tile = 0; ///< The size of a stone or furrow in the near detail level; 0 for none.
        Seed seed = 0;
    };

    void addRoad(const Path& path, float width, const Surface& surface);
    void addDisc(Vec2 centre, float radius, const Surface& surface);
    void addField(Vec2 centre, Vec2 size, float turn, const Surface& surface);

    /// Whether any slab is within `margin` of a point.
    bool covers(Vec2 point, float margin) const;

    /// Whether a triangle of ground lies wholly under one paved disc.
    bool hides(const Triangle& ground) const;

    std::span<const Slab> slabs(Detail detail) const { return m_levels[detail].slabs; }

    /// Calls `visit(Slab)` for the slabs whose bounds overlap `area`.
    void forEachIn(const Rect& area, Detail detail, const auto& visit) const
    {
        const Level& level = m_levels[detail];
        level.grid.forEachIn(area, [&](std::size_t index) { visit(level.slabs[index]); });
    }

private:
    struct Level {
        std::vector<Slab> slabs;
        SpatialGrid grid{16};
    };

    void add(Detail detail, Slab slab, const Surface& surface);
    int layerFor(const std::vector<Vec2>& points, float margin) const;

    ByDetail<Level> m_levels;
    std::vector<Disc> m_discs; ///< Each fits inside a paved one.
    SpatialGrid m_discGrid{64};
};

} // namespace sf
