#pragma once

#include "geometry/Clip.h"
#include "world/HeightPatch.h"
#include "world/Problem.h"

#include <unordered_set>

namespace sf {

/// A box with no earth in it: an interior of its own, or a hole in the ground.
struct Hollow {
    Placement placement; ///< The middle of its floor.
    Vec3 size{};
    bool indoors = false;
    std::optional<float> rampTop; ///< Its floor climbs to this height at its back.

    Box box() const { return {lifted(-flat(size) / 2.0F, 0), lifted(flat(size) / 2.0F, size.y)}; }
    Rect footprint() const { return boundsWhenPlaced(box(), placement).footprint(); }
    float distanceTo(Vec3 point) const { return box().distanceTo(placement.localOf(point)); }
};

/// A world's hollows. Those that reach under the ground are dug out of it: the ground is cut away
/// where it passes through them, and they are lined with earth wherever they do not meet another.
class Hollows {
public:
    struct Face {
        Polygon polygon;
        bool indoors = false;
    };

    /// The ground over an interior, which an editor can lift off, and the rest.
    struct Remains {
        std::vector<Polygon> open;
        std::vector<Polygon> lids;
    };

    Hollows() = default;
    /// `terrain` must be final.
    Hollows(std::vector<Hollow> all, const Terrain& terrain);

    std::span<const Hollow> all() const { return m_all; }
    bool dugIn(const Rect& area) const
    {
        return !m_lining.empty() && m_dugGrid.anyIn(area, [](std::size_t) { return true; });
    }

    /// The interior that holds a point. One that is dug out also holds what is within `margin`.
    std::optional<std::size_t> interiorAt(Vec3 point, float margin) const;

    /// The height of the lowest floor under a point that is in a hollow that was dug out.
    std::optional<float> floorAt(Vec3 point) const;

    /// What is left of a piece of the ground's surface.
    Remains cut(const Polygon& ground) const;
    /// Whether the ground is gone at one of its points, or with `lidsOff` lies over an interior.
    bool opens(Vec3 ground, bool lidsOff) const;

    /// Whether a triangle of the finest ground has its place taken by solids.
    bool replaces(const Triangle& ground) const
    {
        return !m_cutQuads.empty() && m_cutQuads.contains(packed(cellOf(
                                          flat(ground.centre()), HeightPatch::kFinestSpacing)));
    }

    /// Calls `visit(Triangle)` for the lining and the ground that was cut. Allocates nothing.
    void forEachSolidIn(const Rect& area, const auto& visit) const
    {
        if (!m_solids.empty())
            m_solidGrid.forEachIn(area, [&](std::size_t index) { visit(m_solids[index]); });
    }

    /// Calls `visit(Face)` for the lining that begins in `area`.
    void forEachFaceIn(const Rect& area, const auto& visit) const
    {
        m_liningGrid.forEachIn({area.min, area.max - 0.002F},
                               [&](std::size_t index) { visit(m_lining[index]); });
    }

private:
    void line(std::size_t index, GroundSampler& ground);
    void addFace(std::size_t owner, const Polygon& polygon, Vec3 outward);
    void addSolid(const Polygon& polygon);
    void cutGround(const Hollow& hollow, const Terrain& terrain);

    std::vector<Hollow> m_all;
    std::vector<bool> m_dug;
    SpatialGrid m_grid{32};
    SpatialGrid m_dugGrid{32};
    std::vector<Face> m_lining;
    SpatialGrid m_liningGrid{16};
    std::vector<Triangle> m_solids;
    SpatialGrid m_solidGrid{4};
    std::unordered_set<std::uint64_t> m_cutQuads;
};

} // namespace sf
