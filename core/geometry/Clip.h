#pragma once

#include "geometry/Shapes.h"

namespace sf {

/// The part of a convex polygon where `side(corner)`, a linear function, is not negative.
Polygon clipped(const Polygon& polygon, const auto& side)
{
    Polygon kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3 from = polygon[index];
        const Vec3 to = polygon[(index + 1) % polygon.size()];
        const float fromSide = side(from);
        const float toSide = side(to);
        if (fromSide >= 0)
            kept.push_back(from);
        if (fromSide * toSide < 0)
            kept.push_back(glm::mix(from, to, fromSide / (fromSide - toSide)));
    }
    return kept;
}

} // namespace sf
