#include "game/Avatar.h"
#include "combat/WeaponState.h"

namespace sf {
namespace {

Vec2 movedTowards(Vec2 from, Vec2 to, float most)
{
    const float distance = glm::distance(from, to);
    return distance <= most ? to : from + (to - from) * (most / distance);
}

} // namespace

AvatarPose AvatarPose::towards(const AvatarPose& next, float share) const
{
    return {glm::mix(feet, next.feet, share),
            glm::mix(velocity, next.velocity, share),
            turnedTowards(heading, next.heading, share),
            turnedTowards(stride, next.stride, share),
            glm::mix(gaze, next.gaze, share),
            glm::mix(airborne, next.airborne, share),
            glm::mix(swimming, next.swimming, share),
            glm::mix(sitting, next.sitting, share),
            glm::mix(waving, next.waving, share),
            glm::mix(carrying, next.carrying, share),
            glm::mix(talking, next.talking, share),
            next.gesture,
            next.rolled < rolled ? next.rolled : glm::mix(rolled, next.rolled, share),
            glm::mix(bank, next.bank, share),
            glm::mix(crouch, next.crouch, share)};
}

void AvatarPose::animate(const PostureFlags& doing, float moved, float seconds, float turned)
{
    const auto ease = [seconds](float& value, bool on, float rate) {
        value = approached(value, on ? 1 : 0, rate * seconds);
    };
    constexpr float kBankPerPull = 0.012F;
    constexpr float kSteepestBank = 0.3F;
    const float pull = turned * moved / (seconds * seconds);
    bank = approached(bank, std::clamp(kBankPerPull * pull, -kSteepestBank, kSteepestBank),
                      1.6F * seconds);
    crouch = !doing.airborne && airborne == 1 ? 1 : approached(crouch, 0, 3.5F * seconds);
    rolled += rolled > 0 ? seconds / DodgeRules::kSeconds : 0;
    rolled = rolled < 1 ? rolled : 0;
    ease(talking, doing.talking, 3);
    ease(airborne, doing.airborne, 7);
    ease(swimming, doing.swimming, 3);
    ease(sitting, doing.sitting, 4);
    ease(waving, doing.waving, 5);
    ease(carrying, doing.carrying, 7);
    const float length = strideLength(moved / seconds) * (1 + swimming);
    stride = std::fmod(stride + 2 * kPi * moved / length, 2 * kPi);
}

Avatar::Avatar(WorldPtr world, const Gait& gait) : m_gait(gait), m_body(std::move(world)) {}

void Avatar::placeAt(Vec3 feet, float heading)
{
    m_body.placeAt(feet);
    m_pose = {
        .feet = m_body.feet(), .heading = heading, .swimming = m_body.swimming() ? 1.0F : 0.0F};
    m_seated = false;
    m_waveLeft = {};
}

void Avatar::sitOn(std::optional<Seat> seat)
{
    m_seated = seat.has_value();
    m_seat = seat.value_or(m_seat);
}

void Avatar::gesture(Gesture gesture)
{
    m_pose.gesture = gesture;
    m_waveLeft = gesture == Gesture::Dance ? m_gait.danceLasts : m_gait.waveLasts;
}

void Avatar::step(const MoveInput& input, Vec2 shove, std::span<const Obstacle> obstacles)
{
    constexpr float kReach = 0.35F;
    if (input.direction != Vec2(0) || input.jump || input.dodge) {
        m_seated = false;
        m_waveLeft = m_pose.gesture == Gesture::Wave ? m_waveLeft : Seconds::zero();
    }
    if (input.dodge) {
        m_pose.heading =
            input.direction == Vec2(0) ? m_pose.heading + kPi : headingOf(input.direction);
        m_rollWay = directionOf(m_pose.heading);
        m_pose.beginRoll();
    }
    m_pose.heading += m_body.ride();
    const Vec2 start = flat(m_body.feet());
    const float rate = m_body.grounded() ? m_gait.groundAcceleration : m_gait.airAcceleration;
    Vec2 velocity =
        movedTowards(flat(m_body.velocity()), wantedVelocity(input), rate * kStepSeconds);
    if (m_pose.rolled > 0 && !m_body.swimming())
        velocity = m_rollWay *
                   glm::mix(DodgeRules::kSpeed, m_gait.walkSpeed, ramp(0.6F, 1, m_pose.rolled));
    if (const float push = glm::length(shove); push > 0) {
        const Vec2 away = shove / push;
        velocity += away * std::max(std::min(push, 2.0F) - glm::dot(velocity, away), 0.0F);
    }
    m_body.drive(keptOutOf(obstacles, m_body.feet(), kReach, velocity));
    if (input.jump && m_body.grounded())
        m_body.launch(m_gait.jumpSpeed);
    if (input.plunge && !m_body.grounded())
        m_body.launch(-m_gait.plungeSpeed);
    m_body.step(kStepSeconds);
    animate(input, glm::distance(start, flat(m_body.feet())));
}

Vec2 Avatar::wantedVelocity(const MoveInput& input) const
{
    const World& world = m_body.collisionScene().world();
    const Vec3 feet = m_body.feet();
    const float depth = std::max(world.waterAt(feet) - feet.y, 0.0F);
    const float speed = (input.run ? m_gait.runSpeed : m_gait.walkSpeed) *
                        glm::mix(1.0F, m_gait.shareInWater, ramp(0.1F, 0.9F, depth));
    const float current = m_body.swimming() ? world.beyondBoundary(flat(feet)) : 0;
    if (current == 0)
        return input.direction * speed;
    return input.direction * speed - glm::normalize(flat(feet)) * current * m_gait.currentSpeed;
}

void Avatar::animate(const MoveInput& input, float moved)
{
    m_waveLeft -= kStep;
    const float heading = m_pose.heading;
    const bool free = m_pose.rolled == 0;
    if (free && input.facing) {
        m_pose.heading =
            turnedTowards(heading, *input.facing, easing(2 * m_gait.turnRate, kStepSeconds));
    } else if (free && (m_seated || input.direction != Vec2(0))) {
        const float facing = m_seated ? m_seat.heading : headingOf(input.direction);
        m_pose.heading = turnedTowards(heading, facing, easing(m_gait.turnRate, kStepSeconds));
    }
    m_pose.animate({!m_body.grounded(), m_body.swimming(), m_seated, waving(), input.carrying},
                   moved, kStepSeconds, turnBetween(heading, m_pose.heading));
    m_pose.feet = glm::mix(m_body.feet(), m_seat.position, m_pose.sitting);
    m_pose.velocity = m_body.velocity();
}

} // namespace sf
