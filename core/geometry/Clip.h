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

/// A convex polygon, cut by a convex volume.
struct Cut {
    std::vector<Polygon> outside;
    Polygon inside; ///< Empty if they do not meet.
};

/// The volume is where `local(corner)`, an affine function, lies in `box`.
Cut cutBy(const Polygon& polygon, const Box& box, const auto& local)
{
    Cut cut{.inside = polygon};
    for (int face = 0; face < 6; ++face) {
        const auto beyond = [&, axis = face / 2](Vec3 corner) {
            const float along = local(corner)[axis];
            return face % 2 == 0 ? box.min[axis] - along : along - box.max[axis];
        };
        if (std::ranges::none_of(cut.inside, [&](Vec3 corner) { return beyond(corner) > 0; }))
            continue;
        cut.outside.push_back(clipped(cut.inside, beyond));
        cut.inside = clipped(cut.inside, [&](Vec3 corner) { return -beyond(corner); });
        if (cut.inside.size() < 3)
            return {{polygon}};
    }
    return cut;
}

} // namespace sf
