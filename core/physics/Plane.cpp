#include "physics/Plane.h"

namespace sf {
namespace {

constexpr float kMostBank = glm::radians(48.0F);

/// Whether the fuselage or a wing is moving into something. Each wing is a row of balls. The ground
/// does not count for those, so that a turn just after take-off is no crash.
bool meetsObstacle(const VehicleRules& rules, const VehiclePose& pose, const CollisionScene& scene)
{
    constexpr float kWingRadius = 0.35F;
    constexpr int kWingBalls = 6;

    const auto meets = [&](Vec3 centre, float radius) {
        const auto contact = scene.deepestContact({centre, radius, 2 * radius});
        return contact && glm::dot(contact->normal, pose.velocity) < 0;
    };
    const Mat4 matrix = pose.matrix();
    for (const float side : {-1.0F, 1.0F}) {
        for (int ball = 0; ball < kWingBalls; ++ball) {
            const Vec3 local =
                glm::mix(rules.plane.wingRoot, rules.plane.wingTip, ball / (kWingBalls - 1.0F));
            const Vec3 centre = transformed(matrix, local * Vec3(side, 1, 1));
            if (centre.y - scene.groundHeight(flat(centre)) > 2 * kWingRadius &&
                meets(centre, kWingRadius))
                return true;
        }
    }
    return meets(pose.position + kUp * rules.hullHeight, rules.hullRadius);
}

} // namespace

void Plane::placeAt(Vec3 position, float heading, CollisionScene& scene)
{
    scene.follow(flat(position));
    const float support = supportAt(position, scene);
    m_grounded = position.y < support + 1;
    m_pose = {.position = lifted(flat(position), m_grounded ? support : position.y),
              .heading = heading};
    m_waiting = !m_grounded;
    m_wrecked = m_turningBack = false;
}

void Plane::step(const VehicleInput& input, float seconds, CollisionScene& scene)
{
    m_impact = 0;
    if (m_wrecked || (m_waiting && input == VehicleInput{}))
        return;
    scene.follow(flat(m_pose.position));
    m_speed = std::exchange(m_waiting, false) ? handling().topSpeed
              : m_pose.velocity == Vec3(0)    ? 0
                                              : m_speed;
    if (m_grounded)
        taxi(input, seconds);
    else
        fly(input, seconds, scene.world());
    m_pose.velocity =
        m_speed * lifted(directionOf(m_pose.heading), m_grounded ? 0 : std::tan(m_pose.pitch));
    m_pose.spin = std::remainder(m_pose.spin + (25 + m_speed) * seconds, 2 * kPi);

    const int parts = partsOf(seconds);
    for (int part = 0; part < parts && !m_wrecked; ++part)
        advance(seconds / parts, scene);
    m_obstacles = {};
    if (m_wrecked) {
        noteImpact(m_speed);
        halt();
    }
}

bool Plane::runsIntoSomeone() const
{
    const Vec2 velocity = flat(m_pose.velocity);
    const Vec3 ahead = lifted(directionOf(m_pose.heading) * rules().halfLength, 0);
    return std::ranges::any_of(std::array{ahead, Vec3(0), -ahead}, [&](Vec3 along) {
        return keptOutOf(m_obstacles, m_pose.position + along, rules().hullRadius, velocity) !=
               velocity;
    });
}

void Plane::taxi(const VehicleInput& input, float seconds)
{
    constexpr float kReverseSpeed = 3;
    const float goal = input.throttle * (input.throttle > 0 ? handling().topSpeed : kReverseSpeed);
    const float rate = input.throttle < 0 ? handling().braking : handling().acceleration;
    m_speed = approached(m_speed, goal, rate * seconds);
    const float radius = handling().taxiRadius + m_speed * m_speed / 8;
    m_pose.heading -= input.steer * m_speed / radius * seconds;
    m_pose.roll -= m_pose.roll * easing(8, seconds);
    m_pose.pitch -= m_pose.pitch * easing(8, seconds);
    m_turningBack = false;

    const float needed = input.climb > 0 ? handling().slowest : handling().liftOff;
    if (m_speed >= needed && input.throttle > 0 && input.climb >= 0) {
        m_grounded = false;
        m_pose.pitch = 0.06F;
    }
}

void Plane::fly(const VehicleInput& input, float seconds, const World& world)
{
    const float extreme = input.throttle > 0 ? handling().topSpeed : handling().slowest;
    m_speed = approached(m_speed, glm::mix(handling().cruise, extreme, std::abs(input.throttle)),
                         handling().acceleration * seconds);
    m_pose.roll += (bankFor(input, world) - m_pose.roll) * easing(3.5F, seconds);
    m_pose.heading += m_pose.roll / kMostBank * m_speed / handling().turnRadius * seconds;
    m_pose.pitch += (std::atan(slopeFor(input, world)) - m_pose.pitch) * easing(3, seconds);
}

float Plane::bankFor(const VehicleInput& input, const World& world)
{
    const Vec2 at = flat(m_pose.position);
    const float homeward = turnBetween(m_pose.heading, headingOf(-at));
    const float outside = world.beyondBoundary(at);
    m_turningBack = outside > 0 && std::abs(homeward) > 0.5F;
    const float back = std::clamp(homeward * 2, -1.0F, 1.0F);
    return kMostBank * glm::mix(-input.steer, back, outside);
}

float Plane::slopeFor(const VehicleInput& input, const World& world) const
{
    const Vec3 at = m_pose.position;
    const float steepest = handling().steepestClimb;
    float slope = input.climb * steepest;
    if (input.climb == 0 && input.throttle < 0)
        slope = input.throttle * handling().glide;
    if (slope < 0) {
        // The flare: the nearer the ground, the gentler the descent.
        // It counts from the ground's own slope, or a field that falls away would never be met.
        constexpr float kLookAhead = 12;
        const float ground = world.onSurface(flat(at)).y;
        const float falls = std::clamp(
            (world.onSurface(flat(at) + directionOf(m_pose.heading) * kLookAhead).y - ground) /
                kLookAhead,
            -0.12F, 0.0F);
        return std::max(slope, -0.06F - 0.02F * (at.y - ground)) +
               falls * ramp(20, 10, at.y - ground);
    }
    for (const float ahead : {30.0F, 90.0F}) {
        const float ground = world.onSurface(flat(at) + directionOf(m_pose.heading) * ahead).y;
        slope = std::max(slope, (ground + handling().safeHeight - at.y) / ahead);
    }
    return std::min({slope, steepest, (handling().ceiling - at.y) / 100});
}

void Plane::advance(float seconds, const CollisionScene& scene)
{
    const Vec3 start = m_pose.position;
    Vec3& at = m_pose.position;
    at += m_pose.velocity * seconds;
    const float support = supportAt(at, scene);
    const bool fast = std::abs(m_speed) > handling().hardestBump;
    if (m_grounded || at.y <= support) {
        const Vec2 ahead = flat(at) + directionOf(m_pose.heading);
        const float rise = scene.groundHeight(ahead) - scene.groundHeight(flat(at));
        m_wrecked = fast && std::atan(rise) > glm::radians(handling().roughestField);
        // Off an edge, it is flying.
        m_grounded = at.y - support < 1;
        at.y = m_grounded ? support : at.y;
    }
    const World& world = scene.world();
    if (at.y < world.waterAt(at))
        m_wrecked = true;

    const bool blocked = meetsObstacle(rules(), m_pose, scene);
    const bool leaving =
        m_grounded && world.bounds().distanceTo(flat(at)) > world.bounds().distanceTo(flat(start));
    if (blocked || leaving || runsIntoSomeone()) {
        m_wrecked = m_wrecked || (blocked && (fast || !m_grounded));
        at = start;
        m_pose.velocity = {};
    }
}

} // namespace sf
