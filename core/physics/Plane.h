#pragma once

#include "physics/Vehicle.h"

namespace sf {

struct PlaneHandling {
    float slowest = 26; ///< In the air. It cannot stall.
    float cruise = 45;
    float topSpeed = 60;
    float liftOff = 36; ///< At this speed it leaves the ground unasked.
    float acceleration = 7;
    float braking = 11;
    float turnRadius = 90;
    float taxiRadius = 6;
    float steepestClimb = 0.25F; ///< Height over distance.
    float glide = 0.11F;         ///< The same, going down with the throttle closed.
    float safeHeight = 12;       ///< Unless told to go down, it climbs to this by itself.
    float ceiling = 420;
    float roughestField = glm::radians(14.0F);
    float hardestBump = 9; ///< Meeting something faster than this is a crash.
};

/// A light aeroplane that levels itself, cannot stall, flares before it lands, and turns back at
/// the edge of the world.
class Plane final : public Vehicle {
public:
    explicit Plane(const PlaneHandling& handling = {}) : m_handling(handling) {}

    /// Placed in the air, it waits there until a control is touched, and then flies at top speed.
    void placeAt(Vec3 position, float heading, CollisionScene& collisionScene) override;
    void step(const VehicleInput& input, float seconds, CollisionScene& collisionScene) override;

    bool turningBack() const { return m_turningBack; }

private:
    void taxi(const VehicleInput& input, float seconds);
    void fly(const VehicleInput& input, float seconds, const World& world);
    float bankFor(const VehicleInput& input, const World& world);
    float slopeFor(const VehicleInput& input, const World& world) const;
    void advance(float seconds, const CollisionScene& collisionScene);

    PlaneHandling m_handling;
    float m_speed = 0;
    bool m_waiting = false;
    bool m_turningBack = false;
};

} // namespace sf
