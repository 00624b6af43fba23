#pragma once

#include "physics/Obstacle.h"
#include "physics/Vehicle.h"

namespace sf {

/// Four rays for wheels under three balls for a body, and the nitro that drifting earns.
class Car final : public Vehicle {
public:
    /// Upwards, from a ramp or a bump.
    static constexpr float kFastestLaunch = 9;

    using Vehicle::Vehicle;

    const CarHandling& handling() const { return rules().car; }

    void placeAt(Vec3 position, float heading, CollisionScene& scene) override;
    void step(const VehicleInput& input, float seconds, CollisionScene& scene) override;

    /// Whether it stands dry, fairly level and clear of everything solid.
    bool standsFree(const CollisionScene& scene) const;

    bool drifting() const { return m_drifting; }
    bool boosting() const { return m_boostLeft > 0; }
    int bottles() const { return m_bottles; }

    /// How much of the next bottle has been earned, from 0 to 1.
    float nextBottle() const { return m_drifted / handling().driftPerBottle; }
    void fillBottles() { m_bottles = handling().mostBottles; }

private:
    void burnNitro(bool wanted, float seconds);
    void drive(const VehicleInput& input, float seconds);
    float speedAfter(const VehicleInput& input, float speed, float seconds) const;
    void keepOutOf(std::span<const Obstacle> obstacles);
    void earnNitro(float metres);
    void followGround(float seconds, const CollisionScene& scene);
    void pushOut(const CollisionScene& scene);
    std::optional<CollisionScene::Contact> contact(const CollisionScene& scene) const;

    std::array<Vec3, 3> hullBalls() const;

    bool m_onRamp = false; ///< What it last stood on was a piece, and not the ground.
    bool m_drifting = false;
    float m_drifted = 0;
    int m_bottles = 0;
    float m_boostLeft = 0;
};

} // namespace sf
