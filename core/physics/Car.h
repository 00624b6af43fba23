#pragma once

#include "physics/Obstacle.h"
#include "physics/Vehicle.h"

namespace sf {

struct CarHandling {
    float topSpeed = 22;
    float reverseSpeed = 7;
    float acceleration = 10;
    float braking = 24;
    float coasting = 3.5F;
    float tightestTurn = 5;     ///< The radius at a crawl.
    float cornering = 28;       ///< The sideways acceleration that widens it at speed.
    float grip = 12;            ///< The rate at which a slide dies away,
    float handbrakeGrip = 2.4F; ///< and the same with the handbrake on.
    float handbrakeTurn = 1.45F;
    float driftSlip = glm::radians(14.0F);
    float driftSpeed = 7;
    float gravity = 22;
    float deepestFord = 0.9F;

    float driftPerBottle = 20;
    int mostBottles = 3;
    float boostFactor = 3;
    float boostSeconds = 3;
    float boostAcceleration = 90;
};

/// Four rays for wheels under two balls for a body, and the nitro that drifting earns.
class Car final : public Vehicle {
public:
    /// Where the wheels touch the ground: front left, front right, rear left, rear right.
    static constexpr std::array<Vec2, 4> kWheels{
        {{-0.84F, -1.22F}, {0.84F, -1.22F}, {-0.84F, 1.22F}, {0.84F, 1.22F}}};
    static constexpr float kWheelRadius = 0.39F;

    explicit Car(const CarHandling& handling = {}) : m_handling(handling) {}

    void placeAt(Vec3 position, float heading, CollisionScene& collisionScene) override;
    void step(const VehicleInput& input, float seconds, CollisionScene& collisionScene) override;

    /// For the next step only, until which they are borrowed.
    void setObstacles(std::span<const Obstacle> obstacles) { m_obstacles = obstacles; }

    /// Whether it stands dry, fairly level and clear of everything solid.
    bool standsFree(const CollisionScene& collisionScene) const;

    bool drifting() const { return m_drifting; }
    bool boosting() const { return m_boostLeft > 0; }
    int bottles() const { return m_bottles; }

    /// How much of the next bottle has been earned, from 0 to 1.
    float nextBottle() const { return m_drifted / m_handling.driftPerBottle; }
    void fillBottles() { m_bottles = m_handling.mostBottles; }

private:
    void burnNitro(bool wanted, float seconds);
    void drive(const VehicleInput& input, float seconds);
    float speedAfter(const VehicleInput& input, float speed, float seconds) const;
    void keepOutOf(std::span<const Obstacle> obstacles);
    void earnNitro(float metres);
    void followGround(float seconds, const CollisionScene& collisionScene);
    void pushOut(const CollisionScene& collisionScene);
    std::optional<CollisionScene::Contact> contact(const CollisionScene& collisionScene) const;

    CarHandling m_handling;
    std::span<const Obstacle> m_obstacles;
    bool m_drifting = false;
    float m_drifted = 0;
    int m_bottles = 0;
    float m_boostLeft = 0;
};

} // namespace sf
