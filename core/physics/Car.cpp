#include "physics/Car.h"

namespace sf {

constexpr float kMostSteer = glm::radians(30.0F);
constexpr float kSteepestTilt = glm::radians(42.0F);

/// The wheels keep their grip while the body is up to this far above where it would rest.
constexpr float kSpringTravel = 0.3F;

void Car::placeAt(Vec3 position, float heading, CollisionScene& scene)
{
    scene.follow(flat(position));
    m_pose = {.position = position, .heading = heading};
    m_wrecked = m_drifting = false;
    m_boostLeft = 0;
    followGround(1, scene);
    halt();
}

bool Car::standsFree(const CollisionScene& scene) const
{
    constexpr float kLevelEnough = glm::radians(25.0F);
    return m_pose.position.y > scene.world().waterAt(m_pose.position) &&
           std::hypot(m_pose.pitch, m_pose.roll) < kLevelEnough && !contact(scene);
}

void Car::step(const VehicleInput& input, float seconds, CollisionScene& scene)
{
    m_impact = 0;
    if (m_wrecked)
        return;
    scene.follow(flat(m_pose.position));
    burnNitro(input.boost, seconds);
    m_pose.steer += (-input.steer * kMostSteer - m_pose.steer) * easing(9, seconds);
    m_drifting = false;
    if (m_grounded)
        drive(input, seconds);

    const Vec2 start = flat(m_pose.position);
    const Rect bounds = scene.world().bounds();
    const int parts = partsOf(seconds);
    const std::span<const Obstacle> obstacles = std::exchange(m_obstacles, {});
    for (int part = 0; part < parts; ++part) {
        keepOutOf(obstacles);
        const Vec2 next = flat(m_pose.position + m_pose.velocity * (seconds / parts));
        if (bounds.distanceTo(next) > 0)
            m_pose.velocity *= kUp;
        else
            m_pose.position = lifted(next, m_pose.position.y);
        pushOut(scene);
        followGround(seconds / parts, scene);
    }
    const Vec2 moved = flat(m_pose.position) - start;
    const float rolled = glm::dot(moved, directionOf(m_pose.heading)) / handling().wheelRadius;
    m_pose.spin = std::remainder(m_pose.spin + rolled, 2 * kPi);
    if (m_drifting)
        earnNitro(glm::length(moved));
    if (m_pose.position.y < scene.world().waterAt(m_pose.position) - handling().deepestFord) {
        m_wrecked = true;
        halt();
    }
}

std::array<Vec3, 3> Car::hullBalls() const
{
    const Vec3 middle = kUp * rules().hullHeight;
    const Vec3 back{0, 0, rules().halfLength};
    return {middle - back, middle, middle + back};
}

void Car::keepOutOf(std::span<const Obstacle> obstacles)
{
    constexpr float kRebound = 0.3F;
    const Mat4 level = Placement{m_pose.position, m_pose.heading}.matrix();
    for (const Vec3 ball : hullBalls()) {
        const Vec3 below = transformed(level, lifted(flat(ball), 0));
        m_pose.velocity =
            lifted(keptOutOf(obstacles, below, rules().hullRadius, flat(m_pose.velocity), kRebound),
                   m_pose.velocity.y);
    }
}

void Car::burnNitro(bool wanted, float seconds)
{
    m_boostLeft = std::max(m_boostLeft - seconds, 0.0F);
    if (wanted && !boosting() && m_bottles > 0) {
        --m_bottles;
        m_boostLeft = handling().boostSeconds;
    }
    m_pose.boost += ((boosting() ? 1 : 0) - m_pose.boost) * easing(6, seconds);
}

void Car::drive(const VehicleInput& input, float seconds)
{
    const CarHandling& car = handling();
    const Vec2 velocity = flat(m_pose.velocity);
    const float sense = glm::dot(velocity, directionOf(m_pose.heading)) < 0 ? -1 : 1;
    float speed = sense * glm::length(velocity);
    float course = speed == 0 ? m_pose.heading : headingOf(velocity * sense);

    const bool sliding = input.handbrake && speed > car.driftSpeed;
    const float radius = car.tightestTurn + speed * speed / car.cornering;
    const float turn = m_pose.steer / kMostSteer * speed / radius * seconds;
    m_pose.heading += turn * (sliding ? car.handbrakeTurn : 1);
    course = turnedTowards(course, m_pose.heading,
                           easing(sliding ? car.handbrakeGrip : car.grip, seconds));
    m_drifting = speed > car.driftSpeed &&
                 std::abs(turnBetween(course, m_pose.heading)) > glm::radians(car.driftSlip);

    speed = speedAfter(input, speed, seconds);
    m_pose.velocity = lifted(directionOf(course) * speed, m_pose.velocity.y);
}

float Car::speedAfter(const VehicleInput& input, float speed, float seconds) const
{
    const CarHandling& car = handling();
    // Too steep a climb takes all the engine's pull.
    const float pull = ramp(kSteepestTilt, kSteepestTilt * 0.6F,
                            m_pose.pitch * (input.throttle < 0 && !boosting() ? -1 : 1));
    if (pull == 0)
        return approached(speed, 0, car.boostAcceleration * seconds);
    if (boosting() && input.throttle >= 0)
        return approached(speed, car.topSpeed * car.boostFactor * pull,
                          car.boostAcceleration * seconds);
    const float wanted =
        input.throttle * pull * (input.throttle > 0 ? car.topSpeed : car.reverseSpeed);
    const bool braking =
        wanted * speed < 0 || speed > car.topSpeed || (input.handbrake && input.throttle == 0);
    const float rate = braking ? car.braking : wanted == 0 ? car.coasting : car.acceleration;
    return approached(speed, wanted, rate * seconds);
}

void Car::earnNitro(float metres)
{
    m_drifted += metres;
    if (m_drifted >= handling().driftPerBottle) {
        m_drifted -= handling().driftPerBottle;
        ++m_bottles;
    }
    if (m_bottles >= handling().mostBottles) {
        fillBottles();
        m_drifted = 0;
    }
}

void Car::followGround(float seconds, const CollisionScene& scene)
{
    const Mat4 body = m_pose.matrix();
    const std::array<Vec2, 4> wheels = handling().wheels();
    std::array<float, 4> under{};
    for (std::size_t wheel = 0; wheel < wheels.size(); ++wheel)
        under[wheel] = supportAt(transformed(body, lifted(wheels[wheel], 0)), scene);
    const float ground = scene.floorUnder(m_pose.position);
    const float support = std::max((under[0] + under[1] + under[2] + under[3]) / 4, ground);
    const Vec2 rise =
        Vec2(under[1] + under[3] - under[0] - under[2], under[0] + under[1] - under[2] - under[3]) /
        (4.0F * wheels.back());

    // Weight that grows with speed keeps a crest taken on nitro from becoming a flight. A ramp is
    // meant for one.
    const float speed = m_onRamp ? 0 : glm::length(flat(m_pose.velocity));
    m_pose.velocity.y -= handling().gravity * (1 + speed / handling().topSpeed) * seconds;
    m_pose.position.y += m_pose.velocity.y * seconds;
    if (m_pose.position.y <= support) {
        const Vec2 local = turned(flat(m_pose.velocity), -m_pose.heading);
        m_pose.position.y = support;
        m_onRamp = support > ground + kSpringTravel;
        const float fell = m_pose.velocity.y;
        m_pose.velocity.y = std::min(local.x * rise.x - local.y * rise.y, kFastestLaunch);
        if (!m_grounded)
            noteImpact(0.6F * (m_pose.velocity.y - fell));
    }
    m_grounded = m_pose.position.y - support < kSpringTravel;

    const Vec2 tilt = m_grounded ? glm::clamp(glm::atan(rise), -0.8F, 0.8F) : Vec2(0);
    const float share = easing(m_grounded ? 22 : 1.5F, seconds);
    m_pose.roll = glm::mix(m_pose.roll, tilt.x, share);
    m_pose.pitch = glm::mix(m_pose.pitch, tilt.y, share);
}

std::optional<CollisionScene::Contact> Car::contact(const CollisionScene& scene) const
{
    const Mat4 body = m_pose.matrix();
    std::optional<CollisionScene::Contact> deepest;
    for (const Vec3 ball : hullBalls()) {
        const auto found = scene.deepestContact(
            {transformed(body, ball), rules().hullRadius, 2 * rules().hullRadius});
        if (found && (!deepest || found->depth > deepest->depth))
            deepest = found;
    }
    return deepest;
}

void Car::pushOut(const CollisionScene& scene)
{
    constexpr int kPushes = 4;
    constexpr float kBounce = 1.15F;
    for (int push = 0; push < kPushes; ++push) {
        const auto found = contact(scene);
        if (!found)
            return;
        const float sideways = glm::length(flat(found->normal));
        const bool wall = sideways > 0.6F;
        const Vec3 normal = wall ? lifted(flat(found->normal) / sideways, 0) : found->normal;
        m_pose.position += normal * (found->depth / (wall ? sideways : 1) + 0.002F);
        const float closing = -std::min(glm::dot(m_pose.velocity, normal), 0.0F);
        m_pose.velocity += normal * closing * (wall ? kBounce : 1);
        if (wall)
            noteImpact(closing);
        // A rock that is met on nitro would otherwise throw it over the houses.
        m_pose.velocity.y = std::min(m_pose.velocity.y, kFastestLaunch);
    }
}

} // namespace sf
