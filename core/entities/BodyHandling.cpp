#include "combat/Telegraph.h"
#include "entities/Bodies.h"
#include "world/LineOfSight.h"

namespace sf {

// What the player does with bodies. It happens at once: the room is told afterwards.

namespace {

constexpr float kPushingSpeed = 2.4F;
constexpr float kPushingForce = 1100; ///< Enough for about 120 kg.
constexpr float kArmsReach = 1.3F;
constexpr float kFastestCarried = 16;

/// A kick, a throw or a blow gives anything up to this mass its full speed.
constexpr float kLightMass = 14;

Vec3 aheadOf(const AvatarPose& player)
{
    return lifted(directionOf(player.heading), 0);
}

} // namespace

Vec3 Bodies::nearestPointOf(std::size_t body, Vec3 point) const
{
    const BodyPose& pose = m_bodies[body].pose;
    const Vec3 half = rulesOf(body).half * pieceOf(body).placement.scale;
    return pose.position +
           pose.rotation *
               glm::clamp(glm::conjugate(pose.rotation) * (point - pose.position), -half, half);
}

/// Balls and small things give way to a player's legs, and cannot be stood on.
bool Bodies::blocksWalkers(std::size_t body) const
{
    constexpr float kThinnestBlock = 0.5F;
    constexpr float kLightestBlock = 5;
    const BodyRules& rules = rulesOf(body);
    return rules.form != BodyRules::Form::Ball && rules.mass >= kLightestBlock &&
           2 * std::max({rules.half.x, rules.half.y, rules.half.z}) *
                   pieceOf(body).placement.scale >=
               kThinnestBlock;
}

void Bodies::touch(std::size_t body)
{
    adopt(body);
    m_bodies[body].touched = m_bodies[body].claiming;
}

void Bodies::launch(std::size_t body, Vec3 velocity)
{
    touch(body);
    const Vec3 given = velocity * std::min(std::sqrt(kLightMass / rulesOf(body).mass), 1.0F);
    m_bodies[body].pose.velocity = given;
    m_dynamics->setVelocity(*m_bodies[body].slot, given,
                            glm::cross(kUp, given) * 0.4F / std::max(radiusOf(body), 0.3F));
}

std::optional<std::size_t> Bodies::inReach(const AvatarPose& player, float heaviest) const
{
    const Vec3 waist = player.feet + kUp * 0.7F;
    std::optional<std::size_t> nearest;
    float least = kArmsReach;
    for (const std::uint32_t index : m_close) {
        const Vec3 middle = m_bodies[index].pose.position;
        const Vec3 point = nearestPointOf(index, waist);
        const bool underfoot = flat(point - waist) == Vec2(0) && middle.y < player.feet.y;
        if (glm::distance(point, waist) < least && rulesOf(index).mass <= heaviest &&
            !m_bodies[index].carried && !underfoot &&
            inCone(flat(waist), player.heading, 120, {flat(middle), 0.2F}) &&
            !pieceBetween(*m_world, waist, middle)) {
            least = glm::distance(point, waist);
            nearest = index;
        }
    }
    return nearest;
}

void Bodies::pickUp(std::size_t body)
{
    touch(body);
    m_bodies[body].carried = true;
    m_carried = body;
}

void Bodies::letGo(const AvatarPose& player, bool thrown)
{
    const std::size_t body = *std::exchange(m_carried, {});
    m_bodies[body].carried = false;
    if (thrown)
        launch(body, player.velocity + aheadOf(player) * 9.0F + kUp * 4.5F);
    else
        m_dynamics->setVelocity(*m_bodies[body].slot, player.velocity * 0.5F, Vec3(0));
}

void Bodies::kick(std::size_t body, const AvatarPose& player)
{
    const Vec2 away = directionOf(headingOf(flat(m_bodies[body].pose.position - player.feet)));
    const Vec2 way = glm::normalize(glm::mix(directionOf(player.heading), away, 0.3F));
    launch(body, lifted(way * (7 + glm::length(flat(player.velocity))), 3.5F));
}

void Bodies::scatter(const AvatarPose& player, const AttackRules& blow)
{
    const Vec3 waist = player.feet + kUp * 0.7F;
    for (const std::uint32_t index : m_near) {
        const Vec3 middle = m_bodies[index].pose.position;
        if (glm::distance(nearestPointOf(index, waist), waist) > blow.range ||
            m_bodies[index].carried ||
            !inCone(flat(waist), player.heading, blow.cone, {flat(middle), radiusOf(index)}) ||
            pieceBetween(*m_world, waist, middle))
            continue;
        const float speed = std::min(3 + blow.power + 1.5F * blow.knockBack, 14.0F);
        launch(index, lifted(directionOf(headingOf(flat(middle - waist))), 0.5F) * speed);
    }
}

void Bodies::push(const AvatarPose& player, Vec2 pushing)
{
    constexpr float kLeaning = 0.5F;
    if (pushing == Vec2(0))
        return;
    const Vec3 knees = player.feet + kUp * 0.6F;
    const Vec3 way = lifted(glm::normalize(pushing), 0);
    for (const std::uint32_t index : m_close) {
        const Vec3 offset = nearestPointOf(index, knees) - knees;
        const Vec3 towards = lifted(flat(m_bodies[index].pose.position - knees), 0);
        if (!blocksWalkers(index) || m_bodies[index].carried || glm::length(offset) > kLeaning ||
            offset.y < -0.3F || glm::dot(towards, way) < 0.5F * glm::length(towards))
            continue;
        touch(index);
        const Vec3 velocity = m_bodies[index].pose.velocity;
        const float lacking = kPushingSpeed * glm::length(pushing) - glm::dot(velocity, way);
        m_dynamics->setVelocity(
            *m_bodies[index].slot,
            velocity + way * std::clamp(lacking, 0.0F,
                                        kPushingForce * kStepSeconds / rulesOf(index).mass));
    }
}

/// It is steered, not placed, so walls still stop it, and it is dropped when it is left behind.
void Bodies::hold(const LocalPlayer& player)
{
    constexpr float kLongestLag = 2.2F;
    constexpr float kRightingRate = 12;
    if (!m_carried)
        return;
    const AvatarPose& pose = player.pose().avatar;
    const Body& body = m_bodies[*m_carried];
    const Vec3 half = rulesOf(*m_carried).half * pieceOf(*m_carried).placement.scale;
    const Vec3 lag = pose.feet + aheadOf(pose) * (0.38F + half.z) +
                     kUp * std::max(1.0F, half.y + 0.35F) - body.pose.position;
    const Activity activity = player.activity();
    if (glm::length(lag) > kLongestLag + glm::length(half) ||
        (activity != Activity::Walking && activity != Activity::Waving))
        return letGo({}, false);
    Quat turn = glm::angleAxis(pose.heading + kPi, kUp) * glm::conjugate(body.pose.rotation);
    turn = turn.w < 0 ? -turn : turn;
    const Vec3 velocity =
        lag * std::min(1 / kStepSeconds, kFastestCarried / std::max(glm::length(lag), 1e-4F));
    m_dynamics->setVelocity(*body.slot, velocity,
                            glm::axis(turn) * glm::angle(turn) * kRightingRate, true);
}

} // namespace sf
