#pragma once

#include "base/Math.h"

#include <vector>

namespace sf {

/// A line of straight stretches on the ground, addressed by distance along it.
class Path {
public:
    /// Needs two different points; repeats of a point are dropped.
    explicit Path(const std::vector<Vec2>& points);

    /// A curve through `points`, cut into stretches about `step` long.
    static Path curveThrough(const std::vector<Vec2>& points, float step);

    const std::vector<Vec2>& points() const { return m_points; }
    float length() const { return m_distances.back(); }
    Vec2 pointAt(float distance) const;
    Vec2 directionAt(float distance) const;

private:
    std::size_t stretchAt(float distance) const;

    std::vector<Vec2> m_points;
    std::vector<float> m_distances;
};

} // namespace sf
