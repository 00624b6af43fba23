#pragma once

#include "world/Wilds.h"

namespace sf {

/// Whether a disc touches a cone of `degrees` from edge to edge, at any distance.
inline bool inCone(Vec2 apex, float heading, float degrees, const Disc& disc)
{
    const float distance = glm::distance(apex, disc.centre);
    return distance <= disc.radius ||
           std::abs(turnBetween(heading, headingOf(disc.centre - apex))) <=
               glm::radians(degrees) / 2 + std::asin(disc.radius / distance);
}

/// The ground that an assault will hit.
struct Telegraph {
    const Assault* assault = nullptr;
    Vec2 origin{};
    float heading = 0;

    Segment lane() const { return {origin, origin + directionOf(heading) * assault->reach}; }
    bool hurled() const { return assault->pattern == Assault::Pattern::Hurl; }
    float radius() const { return hurled() ? assault->width : assault->reach; }
    float degrees() const { return hurled() ? 360 : assault->width; }

    /// Whether it touches a body with a radius of `margin`.
    bool covers(Vec2 point, float margin = 0) const
    {
        if (assault->pattern != Assault::Pattern::Charge)
            return glm::distance(origin, point) <= radius() + margin &&
                   inCone(origin, heading, degrees(), {point, margin});
        const Vec2 local = turned(point - origin, -heading);
        return Rect{{-assault->width / 2, -assault->reach}, {assault->width / 2, 0}}.distanceTo(
                   local) <= margin;
    }
};

} // namespace sf
