#pragma once

#include "game/LocalPlayer.h"

namespace sf {

/// Where a picture is taken from.
struct Camera {
    Vec3 position{};
    float heading = 0;
    float pitch = 0; ///< Positive looks down.
    float verticalFov = glm::radians(52.0F);
    float aspect = 16.0F / 9;
    float nearPlane = 0.2F;
    float farPlane = 1600;

    Vec3 forward() const
    {
        return lifted(directionOf(heading) * std::cos(pitch), -std::sin(pitch));
    }
    Vec3 right() const { return lifted(rightOf(directionOf(heading)), 0); }
    float horizontalFov() const { return 2 * std::atan(std::tan(verticalFov / 2) * aspect); }
    Mat4 viewProjection() const;

    /// An upright picture is made taller, so that it does not become a slit.
    void fitTo(float itsAspect)
    {
        constexpr float kNarrowest = 0.9F;
        aspect = itsAspect;
        if (aspect < kNarrowest)
            verticalFov = std::min(2 * std::atan(std::tan(verticalFov / 2) * kNarrowest / aspect),
                                   glm::radians(100.0F));
    }

    /// The direction of a spot, from 0 to 1 across and down the picture.
    Vec3 rayThrough(Vec2 spot) const;

    bool operator==(const Camera&) const = default;
};

/// The six planes of a view, for culling.
class Frustum {
public:
    /// It sees everything.
    Frustum() = default;
    explicit Frustum(const Mat4& viewProjection);

    bool sees(Vec3 centre, float radius) const
    {
        return std::ranges::all_of(
            m_planes, [&](Vec4 plane) { return glm::dot(plane, Vec4(centre, 1)) >= -radius; });
    }

    bool sees(const Box& box) const;

private:
    std::array<Vec4, 6> m_planes{};
};

/// How the chase camera sits behind the avatar.
struct Orbit {
    float heading = 0;
    float pitch = glm::radians(11.0F);
    float distance = 7;

    bool operator==(const Orbit&) const = default;
};

/// A player's settings for the camera.
struct Comfort {
    float verticalFov = Camera().verticalFov;
    bool lessMotion = false; ///< Nothing shakes the picture or widens it.

    bool operator==(const Comfort&) const = default;
};

/// Orbits the avatar's head, and comes closer rather than pass through anything solid.
class ChaseCamera {
public:
    static constexpr float kNearest = 1.5F;
    static constexpr float kFarthest = 15;

    /// Pitch and distance are held within their limits.
    void setOrbit(const Orbit& orbit);
    const Orbit& orbit() const { return m_orbit; }

    /// Makes the next `follow` jump to its place, as after a teleport.
    void cut() { m_cut = true; }

    /// `pose` is the drawn one, so the avatar never jitters against the camera.
    Camera follow(const PlayerPose& player, const CollisionScene& scene, float seconds);

    /// Whether following the same pose again would give the same camera.
    bool settled() const { return m_settled; }

    Comfort comfort;

private:
    Orbit m_orbit;
    bool m_cut = true;
    float m_pivotHeight = 0;
    float m_distance = 0;
    bool m_settled = false;
};

} // namespace sf
