#include "physics/Vehicle.h"

#include <glm/ext/matrix_transform.hpp>

namespace sf {

Mat4 VehiclePose::matrix() const
{
    const Mat4 level = Placement{position, heading}.matrix();
    return glm::rotate(glm::rotate(level, pitch, {1, 0, 0}), roll, {0, 0, 1});
}

VehiclePose VehiclePose::towards(const VehiclePose& next, float share) const
{
    return {glm::mix(position, next.position, share),
            glm::mix(velocity, next.velocity, share),
            turnedTowards(heading, next.heading, share),
            glm::mix(pitch, next.pitch, share),
            glm::mix(roll, next.roll, share),
            glm::mix(steer, next.steer, share),
            turnedTowards(spin, next.spin, share),
            glm::mix(boost, next.boost, share)};
}

int Vehicle::partsOf(float seconds) const
{
    constexpr float kLongestPart = 0.35F;
    return 1 + static_cast<int>(glm::length(m_pose.velocity) * seconds / kLongestPart);
}

float Vehicle::supportAt(Vec3 point, const CollisionScene& scene)
{
    constexpr float kHighestKerb = 0.55F;
    constexpr float kLongestDrop = 1.5F;
    const float terrain = scene.groundHeight(flat(point));
    const auto hit = scene.castRay(point + kUp * kHighestKerb, point - kUp * kLongestDrop);
    return hit ? std::max(hit->point.y, terrain) : terrain;
}

} // namespace sf
