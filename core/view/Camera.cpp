#include "view/Camera.h"

#include <glm/ext/matrix_clip_space.hpp>

namespace sf {
namespace {

struct CameraRig {
    float pivotHeight;
    float distanceFactor;
};

// At its pivot, a ball of the clearance fits inside the body, so a sweep starts in the clear.
constexpr CameraRig kOnFoot{1.42F, 1};

constexpr float kSeatDrop = 0.4F;
constexpr float kRushWidening = glm::radians(9.0F);
constexpr float kNitroWidening = glm::radians(8.0F);
constexpr float kClearance = 0.3F;

/// From farther back, every door frame that came between would make the camera jump.
constexpr float kFarthestIndoors = 3.2F;

constexpr float kMostPivotLag = 0.5F;
constexpr float kLowestPitch = glm::radians(-35.0F);
constexpr float kHighestPitch = glm::radians(80.0F);

/// The camera aims a little above the avatar, which leaves the middle of the picture to the view.
constexpr float kAimAbove = glm::radians(5.0F);

static_assert(ChaseCamera::kFarthest + kClearance <= CollisionScene::kReach);

} // namespace

Mat4 Camera::viewProjection() const
{
    // Far from the origin, a point one metre ahead would give the direction to only three digits.
    return glm::perspective(verticalFov, aspect, nearPlane, farPlane) *
           glm::translate(glm::lookAt(Vec3(0), forward(), kUp), -position);
}

Vec3 Camera::rayThrough(Vec2 spot) const
{
    const Vec2 offset = (spot * 2.0F - 1.0F) * Vec2(aspect, -1) * std::tan(verticalFov / 2);
    return glm::normalize(forward() + right() * offset.x +
                          glm::cross(right(), forward()) * offset.y);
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

Camera ChaseCamera::follow(const PlayerPose& player, const CollisionScene& scene, float seconds)
{
    const AvatarPose& pose = player.avatar;
    const auto* vehicle = player.vehicle() ? &(*scene.world().content)[*player.vehicle()] : nullptr;
    const CameraRig rig =
        vehicle ? CameraRig{vehicle->cameraHeight, vehicle->cameraDistance} : kOnFoot;
    const auto ease = [&](float from, float to, float rate) {
        constexpr float kCloseEnough = 0.004F;
        return m_cut || std::abs(to - from) < kCloseEnough
                   ? to
                   : glm::mix(from, to, easing(rate, seconds));
    };

    // Trailing the head smooths out steps. It never trails above, where a ceiling may be.
    const float head = pose.feet.y + rig.pivotHeight - (vehicle ? 0 : kSeatDrop * pose.sitting);
    m_pivotHeight = std::clamp(ease(m_pivotHeight, head, 14), head - kMostPivotLag, head);
    const Vec3 pivot = lifted(flat(pose.feet), m_pivotHeight);

    Camera camera{.heading = m_orbit.heading, .pitch = m_orbit.pitch};
    const Vec3 back = -camera.forward();
    const float wanted = std::min(m_orbit.distance * rig.distanceFactor, kFarthest);
    const float free = wanted * scene.sweepBall(pivot, pivot + back * wanted, kClearance);
    // In at once, since nothing may come between; out gently.
    const float best = scene.world().interiorAt(pivot) ? std::min(free, kFarthestIndoors) : free;
    m_distance = std::min(free, ease(m_distance, best, 5));
    m_settled = m_distance == best && m_pivotHeight == head;
    m_cut = false;

    camera.position = pivot + back * m_distance;
    // The picture is wholly above the sea or wholly under it.
    const float sea = scene.world().terrain.seaLevel();
    if (std::abs(camera.position.y - sea) < kClearance)
        camera.position.y = sea + kClearance;
    // Lakes and rivers cannot be seen from below.
    if (const float inland = scene.world().waterAt(camera.position); inland > sea)
        camera.position.y = std::max(camera.position.y, inland + kClearance);
    camera.pitch -= kAimAbove;
    const float boost = player.aboard ? player.driven().boost
                        : player.ride ? player.ride->pose.boost
                                      : 0;
    const float widening =
        kRushWidening * ramp(24, 66, glm::length(flat(pose.velocity))) + kNitroWidening * boost;
    camera.verticalFov = comfort.verticalFov + (comfort.lessMotion ? 0 : widening);
    return camera;
}

} // namespace sf
