#include "game/Avatar.h"

namespace sf {
namespace {

Vec2 movedTowards(Vec2 from, Vec2 to, float most)
{
    const float distance = glm::distance(from, to);
    return distance <= most ? to : from + (to - from) * (most / distance);
}

/// The ground covered by one cycle of two steps, which lengthens with speed.
float strideLength(float speed)
{
    return 1.2F + 0.24F * speed;
}

} // namespace

Avatar::Avatar(WorldPtr world, const Gait& gait) : m_gait(gait), m_body(std::move(world)) {}

void Avatar::placeAt(Vec3 feet, float heading)
{
    m_body.placeAt(feet);
    m_pose = {.feet = m_body.feet(), .heading = heading};
    m_previous = m_pose;
}

void Avatar::step(const Intent& intent)
{
    const auto seconds = static_cast<float>(kStep.count());
    const Vec2 wanted = intent.direction * (intent.run ? m_gait.runSpeed : m_gait.walkSpeed);
    const float acceleration =
        m_body.grounded() ? m_gait.groundAcceleration : m_gait.airAcceleration;
    m_body.drive(movedTowards(flat(m_body.velocity()), wanted, acceleration * seconds));
    if (intent.jump && m_body.grounded())
        m_body.launch(m_gait.jumpSpeed);
    m_body.step(seconds);

    m_previous = m_pose;
    m_pose.feet = m_body.feet();
    m_pose.velocity = m_body.velocity();
    if (intent.direction != Vec2(0)) {
        const float turn = turnBetween(m_pose.heading, headingOf(intent.direction));
        m_pose.heading += turn * easing(m_gait.turnRate, seconds);
    }
    const float moved = glm::distance(flat(m_previous.feet), flat(m_pose.feet));
    m_pose.stride =
        std::fmod(m_pose.stride + 2 * kPi * moved / strideLength(moved / seconds), 2 * kPi);
    m_pose.airborne += ((m_body.grounded() ? 0 : 1) - m_pose.airborne) * easing(12, seconds);
}

AvatarPose Avatar::drawnPose(float share) const
{
    return {glm::mix(m_previous.feet, m_pose.feet, share),
            glm::mix(m_previous.velocity, m_pose.velocity, share),
            m_previous.heading + turnBetween(m_previous.heading, m_pose.heading) * share,
            m_previous.stride + turnBetween(m_previous.stride, m_pose.stride) * share,
            glm::mix(m_previous.airborne, m_pose.airborne, share)};
}

} // namespace sf
