#include "physics/StandIns.h"

namespace sf {

namespace {

/// A little slimmer than the character, and clear of what it stands on.
constexpr Vec3 kPlayerHalf{0.28F, 0.82F, 0.28F};
constexpr float kPlayerLift = 0.08F;

constexpr float kRamMass = 1000;
constexpr float kRamClearance = 0.08F;

} // namespace

StandIns::StandIns(const WorldPtr& world, Dynamics& dynamics, const Vec3& origin)
    : m_dynamics(dynamics),
      m_origin(origin),
      m_sceneryShape(world, origin),
      m_player{btCylinderShape(toBullet(kPlayerHalf))}
{
    // Bullet multiplies the figures of two surfaces, so a body's own then count as they are.
    const auto prepare = [](btRigidBody& body, bool kinematic) {
        body.setFriction(1);
        body.setRestitution(1);
        if (kinematic)
            body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    };
    prepare(m_scenery, false);
    prepare(m_player.body, true);
    m_player.body.setFriction(0);
    for (Object<LimbShape>& limb : m_limbs)
        prepare(limb.body, true);
    for (Object<Block>& bystander : m_bystanders)
        prepare(bystander.body, true);
    m_ram.body.setMassProps(kRamMass, {0, 0, 0});
    m_ram.body.setLinearFactor({1, 0, 1});
    m_ram.body.setRestitution(1);
    m_ram.body.setActivationState(DISABLE_DEACTIVATION);
    m_dynamics.enter(m_scenery, Role::Scenery);
}

StandIns::~StandIns()
{
    clear();
    m_dynamics.leave(m_scenery);
}

void StandIns::clear()
{
    m_dynamics.leave(m_player.body);
    m_dynamics.leave(m_ram.body);
    for (Object<LimbShape>& limb : m_limbs)
        m_dynamics.leave(limb.body);
    for (Object<Block>& bystander : m_bystanders)
        m_dynamics.leave(bystander.body);
}

/// Bullet works out its velocity from where it was. One that stands still sleeps, and so wakes
/// nothing.
void StandIns::move(btRigidBody& body, Role role, const btTransform& to)
{
    constexpr float kLongestStride = 1.5F;
    const bool jumps =
        !body.isInWorld() || role == Role::Bystander ||
        body.getWorldTransform().getOrigin().distance(to.getOrigin()) > kLongestStride;
    const bool still = jumps || body.getWorldTransform() == to;
    body.setWorldTransform(to);
    if (!body.isInWorld())
        m_dynamics.enter(body, role);
    if (still) {
        body.setInterpolationWorldTransform(to);
        body.setLinearVelocity({0, 0, 0});
        body.setAngularVelocity({0, 0, 0});
    }
    if (jumps)
        m_dynamics->updateSingleAabb(&body);
    body.forceActivationState(still ? ISLAND_SLEEPING : DISABLE_DEACTIVATION);
}

void StandIns::follow(const BodyWorld::Surroundings& around, float seconds)
{
    if (around.onFoot)
        move(m_player.body, Role::Player,
             btTransform(btQuaternion::getIdentity(),
                         toBullet(around.focus - m_origin + kUp * (kPlayerLift + kPlayerHalf.y))));
    else
        m_dynamics.leave(m_player.body);
    followLimbs(around.limbs);
    followBystanders(around);
    followRam(around, seconds);
}

void StandIns::followLimbs(std::span<const MovingSolid> limbs)
{
    for (const MovingSolid& solid : limbs) {
        auto* object = std::ranges::find_if(
            m_limbs, [&](const auto& it) { return it.body.isInWorld() && it.key == solid.key; });
        if (object == m_limbs.end())
            object =
                std::ranges::find_if(m_limbs, [](const auto& it) { return !it.body.isInWorld(); });
        if (solid.loose || object == m_limbs.end())
            continue;
        const glm::mat3 whole(solid.matrix);
        const Quat turn = glm::normalize(glm::quat_cast(glm::mat3(
            glm::normalize(whole[0]), glm::normalize(whole[1]), glm::normalize(whole[2]))));
        object->shape.fit(*solid.shape, Mat4(glm::mat3_cast(glm::conjugate(turn)) * whole));
        object->key = solid.key;
        object->wanted = true;
        move(object->body, Role::Limb,
             btTransform(toBullet(turn), toBullet(Vec3(solid.matrix[3]) - m_origin)));
    }
    for (Object<LimbShape>& limb : m_limbs) {
        if (!std::exchange(limb.wanted, false))
            m_dynamics.leave(limb.body);
    }
}

void StandIns::followBystanders(const BodyWorld::Surroundings& around)
{
    constexpr float kHalfHeight = 0.75F;
    constexpr float kSquareInCircle = 0.85F;
    for (const auto& [index, object] : std::views::enumerate(m_bystanders)) {
        if (index >= std::ssize(around.obstacles)) {
            m_dynamics.leave(object.body);
            continue;
        }
        const Obstacle& obstacle = around.obstacles[index];
        const float girth = obstacle.radius * kSquareInCircle;
        object.shape.resize({girth, kHalfHeight, girth + obstacle.halfLength});
        move(object.body, Role::Bystander,
             btTransform(
                 toBullet(glm::angleAxis(obstacle.heading, kUp)),
                 toBullet(obstacle.position - m_origin + kUp * (kPlayerLift + kHalfHeight))));
    }
}

Vec3 StandIns::ramCentreAt(const VehicleRules& rules, const VehiclePose& pose) const
{
    return pose.position - m_origin +
           kUp * (rules.hullHeight + rules.hullRadius + kRamClearance) / 2.0F;
}

/// The vehicle has already moved by its own rules. A heavy block now makes the same move, and what
/// the bodies take from that is then taken from the vehicle.
void StandIns::followRam(const BodyWorld::Surroundings& around, float seconds)
{
    const Vec3 moved = around.to.position - around.from.position;
    if (!around.vehicle || flat(moved) == Vec2(0))
        return m_dynamics.leave(m_ram.body);
    const VehicleRules& rules = *around.vehicle;
    m_ram.shape.resize({rules.hullRadius, (rules.hullHeight + rules.hullRadius - kRamClearance) / 2,
                        rules.halfLength + rules.hullRadius});
    m_ram.body.setCenterOfMassTransform(btTransform(toBullet(glm::quat_cast(around.to.matrix())),
                                                    toBullet(ramCentreAt(rules, around.from))));
    m_ram.body.setLinearVelocity(toBullet(lifted(flat(moved) / seconds, 0)));
    if (!m_ram.body.isInWorld())
        m_dynamics.enter(m_ram.body, Role::Ram);
}

BodyWorld::Recoil StandIns::recoilOf(const BodyWorld::Surroundings& around, float seconds) const
{
    constexpr float kNegligible = 0.002F;
    constexpr float kLongestShove = 0.05F;
    if (!m_ram.body.isInWorld())
        return {};
    const Vec2 moved = flat(around.to.position - around.from.position);
    const Vec2 by = flat(fromBullet(m_ram.body.getWorldTransform().getOrigin()) -
                         ramCentreAt(*around.vehicle, around.to));
    const float length = glm::length(by);
    if (length < kNegligible)
        return {};
    return {by * std::min((glm::length(moved) + kLongestShove) / length, 1.0F),
            flat(fromBullet(m_ram.body.getLinearVelocity())) - moved / seconds};
}

bool StandIns::nearRam(Vec3 point, float within) const
{
    return m_ram.body.isInWorld() &&
           glm::distance(fromBullet(m_ram.body.getWorldTransform().getOrigin()) + m_origin, point) <
               within + m_ram.shape.getHalfExtentsWithMargin().length();
}

} // namespace sf
