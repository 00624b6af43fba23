#include "combat/Telegraph.h"

namespace sf {

bool inCone(Vec2 apex, float heading, float degrees, const Disc& disc)
{
    const float distance = glm::distance(apex, disc.centre);
    return distance <= disc.radius ||
           std::abs(turnBetween(heading, headingOf(disc.centre - apex))) <=
               glm::radians(degrees) / 2 + std::asin(disc.radius / distance);
}

bool Telegraph::covers(Vec2 point, float margin) const
{
    if (assault->pattern != Assault::Pattern::Charge)
        return glm::distance(origin, point) <= radius() + margin &&
               inCone(origin, heading, degrees(), {point, margin});
    const Vec2 local = turned(point - origin, -heading);
    return Rect{{-assault->width / 2, -assault->reach}, {assault->width / 2, 0}}.distanceTo(
               local) <= margin;
}

} // namespace sf
