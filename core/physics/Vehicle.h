#pragma once

#include "physics/CollisionScene.h"
#include "physics/Obstacle.h"

#include <glm/ext/matrix_transform.hpp>

namespace sf {

/// What a driver or pilot is doing with the controls. The numbers run from -1 to 1.
struct VehicleInput {
    float throttle = 0;
    float steer = 0; ///< Positive turns right.
    float climb = 0;
    bool handbrake = false;
    bool boost = false;

    bool operator==(const VehicleInput&) const = default;
};

/// All that is needed to draw a vehicle. Its origin is on the ground between its wheels.
struct VehiclePose {
    Vec3 position{};
    Vec3 velocity{};
    float heading = 0;
    float pitch = 0; ///< Positive lifts the nose.
    float roll = 0;  ///< Positive lifts the right side.
    float steer = 0; ///< Of the front wheels, anticlockwise.
    float spin = 0;  ///< Of the wheels or the propeller.
    float boost = 0; ///< Eases between 0 and 1.

    /// Its front faces -z.
    Mat4 matrix() const
    {
        const Mat4 level = Placement{position, heading}.matrix();
        return glm::rotate(glm::rotate(level, pitch, {1, 0, 0}), roll, {0, 0, 1});
    }

    VehiclePose towards(const VehiclePose& next, float share) const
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
};

/// What cars and planes share. Both are moved by rule, not by forces, in parts of a step
/// that are shorter than the balls that make their bodies, so neither can pass through a wall.
class Vehicle {
public:
    /// `rules` must outlive it, or be replaced first.
    explicit Vehicle(const VehicleRules& rules) : m_rules(&rules) {}
    virtual ~Vehicle() = default;

    const VehicleRules& rules() const { return *m_rules; }
    void replaceRules(const VehicleRules& rules) { m_rules = &rules; }

    /// Leaves it at rest.
    virtual void placeAt(Vec3 position, float heading, CollisionScene& scene) = 0;
    virtual void step(const VehicleInput& input, float seconds, CollisionScene& scene) = 0;

    /// For the next step only, until which they are borrowed.
    void setObstacles(std::span<const Obstacle> obstacles) { m_obstacles = obstacles; }

    /// What hitting bodies, or standing on something that moves, has done to it.
    void deflect(Vec3 by, float turn, Vec2 velocity = {})
    {
        m_pose.position += by;
        m_pose.heading += turn;
        m_pose.velocity += lifted(velocity, 0);
    }

    const VehiclePose& pose() const { return m_pose; }
    bool grounded() const { return m_grounded; }

    /// How fast it met a wall or the ground in the last step, or 0 if that was only a nudge.
    float impact() const { return m_impact; }

    /// Crashed or sunk. It moves no more until it is placed again.
    bool wrecked() const { return m_wrecked; }

    void halt() { m_pose = {m_pose.position, {}, m_pose.heading, m_pose.pitch, m_pose.roll}; }

protected:
    void noteImpact(float speed)
    {
        constexpr float kHardestNudge = 5;
        m_impact = speed > kHardestNudge ? std::max(m_impact, speed) : m_impact;
    }

    /// Into how many parts a step must be cut at the present speed.
    int partsOf(float seconds) const
    {
        constexpr float kLongestPart = 0.35F;
        return 1 + static_cast<int>(glm::length(m_pose.velocity) * seconds / kLongestPart);
    }

    /// The height of what a wheel at `point` rests on, or of the terrain below it.
    static float supportAt(Vec3 point, const CollisionScene& scene)
    {
        constexpr float kHighestKerb = 0.55F;
        constexpr float kLongestDrop = 1.5F;
        const float terrain = scene.floorUnder(point);
        const auto hit = scene.castRay(point + kUp * kHighestKerb, point - kUp * kLongestDrop);
        return hit ? std::max(hit->point.y, terrain) : terrain;
    }

    const VehicleRules* m_rules;
    std::span<const Obstacle> m_obstacles;
    VehiclePose m_pose;
    bool m_grounded = true;
    bool m_wrecked = false;
    float m_impact = 0;
};

} // namespace sf
