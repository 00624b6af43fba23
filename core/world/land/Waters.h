#pragma once

#include "base/SpatialGrid.h"

#include <optional>
#include <span>

namespace sf {

/// Lakes and rivers. Each has a level of its own, and digs its bed and builds its banks to hold it.
class Waters {
public:
    /// A straight part of a river.
    struct Reach {
        Segment line;
        Vec2 levels{}; ///< At its two ends.
        float radius = 0;
        float depth = 0;
        float bank = 0; ///< The width over which the shore joins the land round it.
    };

    struct Lake {
        std::vector<Vec2> outline;
        float level = 0;
        float depth = 0;
        float bank = 0;
    };

    /// The shore stands this far above the water.
    static constexpr float kFreeboard = 0.3F;

    void add(const Reach& reach);
    void add(Lake lake);

    /// The height of the ground, which was `land` without them. A river ends at `seaLevel`.
    float shape(float land, Vec2 point, float seaLevel) const;

    /// The level of the water that is within `margin` of a point, or below everything.
    float levelAt(Vec2 point, float margin = 1) const;

    bool anyIn(const Rect& area) const;

    /// Calls `visit(Reach)`.
    void forEachReachIn(const Rect& area, const auto& visit) const
    {
        m_reachGrid.forEachIn(area, [&](std::size_t index) { visit(m_reaches[index]); });
    }

    /// A digest of each, with the area that it shapes.
    const std::vector<std::pair<Seed, Rect>>& features() const { return m_features; }

private:
    struct Shore {
        float distance = kInfinity; ///< Negative over the water.
        float level = -kInfinity;
        float depth = 0;
        float shelf = 0; ///< The width over which the bed comes down to that depth.
        float bank = 0;
    };

    Shore nearestShore(Vec2 point) const;

    std::vector<Reach> m_reaches;
    std::vector<Lake> m_lakes;
    SpatialGrid m_reachGrid{32};
    SpatialGrid m_lakeGrid{256};
    std::vector<std::pair<Seed, Rect>> m_features;
};

} // namespace sf
