#include "view/Camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace sf {
namespace {

// Both fit inside the avatar's capsule, so the sweep always starts in the clear.
constexpr float kPivotAboveFeet = 1.42F;
constexpr float kClearance = 0.3F;

constexpr float kMostPivotLag = 0.5F;
constexpr float kLowestPitch = glm::radians(-35.0F);
constexpr float kHighestPitch = glm::radians(80.0F);

/// The camera aims a little above the avatar, which leaves the middle of the picture to the view.
constexpr float kAimAbove = glm::radians(5.0F);

static_assert(ChaseCamera::kFarthest + kClearance <= Surroundings::kReach);

} // namespace

Mat4 Camera::viewProjection() const
{
    return glm::perspective(verticalFov, aspect, nearPlane, farPlane) *
           glm::lookAt(position, position + forward(), kUp);
}

Frustum::Frustum(const Mat4& viewProjection)
{
    const Mat4 rows = glm::transpose(viewProjection);
    for (int index = 0; index < 6; ++index) {
        const Vec4 plane = rows[3] + rows[index / 2] * (index % 2 == 0 ? 1.0F : -1.0F);
        m_planes[index] = plane / glm::length(Vec3(plane));
    }
}

bool Frustum::sees(const Box& box) const
{
    return !box.empty() && std::ranges::all_of(m_planes, [&](Vec4 plane) {
        const Vec3 farthest = glm::mix(box.min, box.max, glm::greaterThan(Vec3(plane), Vec3(0)));
        return glm::dot(plane, Vec4(farthest, 1)) >= 0;
    });
}

void ChaseCamera::setOrbit(const Orbit& orbit)
{
    m_orbit = {std::remainder(orbit.heading, 2 * kPi),
               std::clamp(orbit.pitch, kLowestPitch, kHighestPitch),
               std::clamp(orbit.distance, kNearest, kFarthest)};
}

Camera ChaseCamera::follow(const AvatarPose& pose, const Surroundings& surroundings, float seconds)
{
    const float head = pose.feet.y + kPivotAboveFeet;
    // Trailing the head smooths out steps. It never trails above, where a ceiling may be.
    m_pivotHeight = m_cut ? head : glm::mix(m_pivotHeight, head, easing(14, seconds));
    m_pivotHeight = std::clamp(m_pivotHeight, head - kMostPivotLag, head);
    const Vec3 pivot = lifted(flat(pose.feet), m_pivotHeight);

    Camera camera{.heading = m_orbit.heading, .pitch = m_orbit.pitch};
    const Vec3 back = -camera.forward();
    const float free = m_orbit.distance *
                       surroundings.sweepBall(pivot, pivot + back * m_orbit.distance, kClearance);
    // In at once, since nothing may come between; out gently.
    m_distance = m_cut ? free : std::min(free, glm::mix(m_distance, free, easing(5, seconds)));
    m_cut = false;

    camera.position = pivot + back * m_distance;
    if (surroundings.world().terrain.hasSea())
        camera.position.y = std::max(camera.position.y, kClearance);
    camera.pitch -= kAimAbove;
    return camera;
}

} // namespace sf
