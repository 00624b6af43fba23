#pragma once

#include "physics/Vehicle.h"

namespace sf {

/// A light aeroplane that levels itself, cannot stall, flares before it lands, and turns back at
/// the edge of the world.
class Plane final : public Vehicle {
public:
    using Vehicle::Vehicle;

    const PlaneHandling& handling() const { return rules().plane; }

    /// Placed in the air, it waits there until a control is touched, and then flies at top speed.
    void placeAt(Vec3 position, float heading, CollisionScene& scene) override;
    void step(const VehicleInput& input, float seconds, CollisionScene& scene) override;

    bool turningBack() const { return m_turningBack; }

private:
    void taxi(const VehicleInput& input, float seconds);
    void fly(const VehicleInput& input, float seconds, const World& world);
    float bankFor(const VehicleInput& input, const World& world);
    float slopeFor(const VehicleInput& input, const World& world) const;
    void advance(float seconds, const CollisionScene& scene);
    bool runsIntoSomeone() const;

    float m_speed = 0;
    bool m_waiting = false;
    bool m_turningBack = false;
};

} // namespace sf
