#pragma once

#include "physics/Dynamics.h"

namespace sf {

/// Stands in Bullet's world for all that bodies meet and that it does not move itself.
class StandIns {
public:
    /// All three must outlive this. `origin` is where Bullet's own lies.
    StandIns(const WorldPtr& world, Dynamics& dynamics, const Vec3& origin);
    ~StandIns();
    StandIns(StandIns&&) = delete;

    /// Before a step of `seconds`.
    void follow(const BodyWorld::Surroundings& around, float seconds);

    /// After it.
    BodyWorld::Recoil recoilOf(const BodyWorld::Surroundings& around, float seconds) const;

    /// Whether a point is close to the player's vehicle, while that moves.
    bool nearRam(Vec3 point, float within) const;

    /// Takes all but the scenery out, as before the origin moves.
    void clear();

    const SceneryShape& scenery() const { return m_sceneryShape; }

private:
    static constexpr std::size_t kMostLimbs = 64;
    static constexpr std::size_t kMostBystanders = 32;

    template <typename Shape>
    struct Object {
        Shape shape;
        btRigidBody body{0, nullptr, &shape};
        std::uint64_t key = 0;
        bool wanted = false;
    };

    struct Block : btBoxShape {
        Block() : btBoxShape({1, 1, 1}) {}
        void resize(Vec3 half) { setImplicitShapeDimensions(toBullet(half - getMargin())); }
    };

    void move(btRigidBody& body, Role role, const btTransform& to);
    void followLimbs(std::span<const MovingSolid> limbs);
    void followBystanders(const BodyWorld::Surroundings& around);
    void followRam(const BodyWorld::Surroundings& around, float seconds);
    Vec3 ramCentreAt(const VehicleRules& rules, const VehiclePose& pose) const;

    Dynamics& m_dynamics;
    const Vec3& m_origin;
    SceneryShape m_sceneryShape;
    btRigidBody m_scenery{0, nullptr, &m_sceneryShape};
    Object<btCylinderShape> m_player;
    Object<Block> m_ram;
    std::array<Object<LimbShape>, kMostLimbs> m_limbs;
    std::array<Object<Block>, kMostBystanders> m_bystanders;
};

} // namespace sf
