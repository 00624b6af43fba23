#pragma once

#include "base/Math.h"

#include <span>

namespace sf {

constexpr float kPersonRadius = 0.3F;

/// Something that moves and is in the way. Seen from above, it is a line with a radius.
struct Obstacle {
    Vec3 position{};
    float heading = 0;
    float halfLength = 0;
    float radius = 0;

    /// From its middle line to a point. Infinite for a point above or below it.
    Vec2 offsetTo(Vec3 point) const
    {
        constexpr float kHeight = 1.6F;
        if (std::abs(point.y - position.y) > kHeight)
            return Vec2(kInfinity);
        const Vec2 half = halfLength > 0 ? directionOf(heading) * halfLength : Vec2();
        const Segment line{flat(position) - half, flat(position) + half};
        return flat(point) - line.nearestTo(flat(point));
    }
};

/// `velocity`, without what would take a body that reaches `reach` from `point` further into an
/// obstacle. It rebounds from a vehicle by the share `bounce`. Obstacles never push, so nobody can
/// be moved against their will.
inline Vec2 keptOutOf(std::span<const Obstacle> obstacles, Vec3 point, float reach, Vec2 velocity,
                      float bounce = 0)
{
    for (const Obstacle& obstacle : obstacles) {
        const Vec2 offset = obstacle.offsetTo(point);
        const float distance = glm::length(offset);
        if (distance > 0 && distance < obstacle.radius + reach)
            velocity -= offset * (obstacle.halfLength > 0 ? 1 + bounce : 1) *
                        std::min(glm::dot(velocity, offset), 0.0F) / (distance * distance);
    }
    return velocity;
}

} // namespace sf
