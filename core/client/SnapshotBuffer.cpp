#include "client/SnapshotBuffer.h"

namespace sf {
namespace {

/// How much should be left to play when a move arrives. The sender's tick and the room's drift
/// against each other, so now and then a move comes a whole tick late.
constexpr double kReserve = 0.12;
constexpr double kLargestReserve = 1.5;
constexpr double kUsualGap = 0.1;

/// Faster than this is a teleport.
constexpr float kFastest = 120;

void drive(const VehicleRules& rules, RemotePlayer& other, const Posture& posture, float turnRate,
           float seconds)
{

    constexpr float kIdlingPropeller = 25;
    VehiclePose& vehicle = other.vehicle;
    const float speed = glm::dot(flat(other.avatar.velocity), directionOf(posture.heading));
    const bool car = !rules.flies;
    const float steer =
        car && std::abs(speed) > 1 ? std::atan(turnRate * 2 * rules.car.wheel.y / speed) : 0;
    const float spinRate = car ? speed / rules.car.wheelRadius : kIdlingPropeller + speed;
    vehicle = {posture.feet,
               other.avatar.velocity,
               posture.heading,
               posture.pitch,
               posture.roll,
               glm::mix(vehicle.steer, std::clamp(steer, -0.6F, 0.6F), easing(8, seconds)),
               std::remainder(vehicle.spin + spinRate * seconds, 2 * kPi),
               approached(vehicle.boost, posture.stance == Stance::Boosting ? 1 : 0, 5 * seconds)};
}

} // namespace

void SnapshotBuffer::restart(const Snapshot& snapshot)
{
    m_samples[0] = {0, snapshot.posture};
    m_count = 1;
    m_clientTick = snapshot.clientTick;
    m_oddEpoch = snapshot.oddEpoch;
    m_playhead = 0;
    m_waited = {};
    m_snap = true;
}

void SnapshotBuffer::add(const Snapshot& snapshot, Seconds longestGap)
{
    const Sample last = m_samples[m_count - 1];
    Seconds gap = kStep * static_cast<message::ClientTick>(snapshot.clientTick - m_clientTick);
    if (snapshot.oddEpoch != m_oddEpoch || glm::distance(snapshot.posture.feet, last.posture.feet) >
                                               kFastest * std::max(gap, longestGap).count())
        return restart(snapshot);
    if (gap == Seconds::zero() || std::max(gap, m_waited) > longestGap)
        gap = Seconds(kUsualGap);

    const double reserve = last.time - m_playhead;
    if (reserve <= 0 || reserve > kLargestReserve) {
        m_samples[0] = last;
        m_count = 1;
        m_playhead = last.time - kReserve;
        m_pace = 1;
    } else {
        m_pace = std::clamp(1 + 0.6 * (reserve - kReserve), 0.9, 1.4);
    }
    if (m_count == m_samples.size())
        dropOldest();
    m_samples[m_count++] = {last.time + gap.count(), snapshot.posture};
    m_clientTick = snapshot.clientTick;
    m_waited = {};
}

void SnapshotBuffer::dropOldest()
{
    std::shift_left(m_samples.begin(), m_samples.begin() + m_count--, 1);
    m_playhead = std::max(m_playhead, m_samples[0].time);
}

Posture SnapshotBuffer::postureNow() const
{
    const Sample& from = m_samples[0];
    if (m_count == 1 || m_playhead <= from.time)
        return from.posture;
    Posture posture = m_samples[1].posture;
    // Nobody slides into a vehicle or out of it.
    if (isAboard(posture.stance) != isAboard(from.posture.stance))
        return posture;
    const auto share =
        static_cast<float>((m_playhead - from.time) / (m_samples[1].time - from.time));
    posture.feet = glm::mix(from.posture.feet, posture.feet, share);
    posture.heading = turnedTowards(from.posture.heading, posture.heading, share);
    posture.pitch = glm::mix(from.posture.pitch, posture.pitch, share);
    posture.roll = glm::mix(from.posture.roll, posture.roll, share);
    return posture;
}

void SnapshotBuffer::advance(const Content& content, float seconds, RemotePlayer& other)
{
    if (seconds <= 0 && !m_snap)
        return;
    const double end = m_samples[m_count - 1].time;
    m_playhead = std::min(m_playhead + seconds * m_pace, end);
    if (m_playhead == end)
        m_waited += Seconds(seconds);
    while (m_count > 1 && m_samples[1].time <= m_playhead)
        dropOldest();

    Posture posture = postureNow();
    posture.ownKind = m_ownKind;
    const std::optional<VehicleKind> aboard = posture.vehicle(content);
    const PostureFlags doing{.airborne = posture.stance == Stance::Airborne,
                             .swimming = posture.stance == Stance::Swimming,
                             .sitting = posture.stance == Stance::Sitting || aboard,
                             .waving = posture.waving,
                             .carrying = other.carrying};
    AvatarPose& pose = other.avatar;
    if (std::exchange(m_snap, false) || aboard != other.aboard) {
        pose = {.feet = posture.feet, .heading = posture.heading, .gesture = pose.gesture};
        other.aboard = aboard;
        other.vehicle = {};
        other.arms = {other.arms.weapon};
        seconds = 1;
    }
    const Vec3 moved = posture.feet - pose.feet;
    const float turned = turnBetween(pose.heading, posture.heading);
    pose.feet = posture.feet;
    pose.heading = posture.heading;
    pose.velocity = glm::mix(pose.velocity, moved / seconds, std::min(14 * seconds, 1.0F));
    pose.animate(doing, aboard || other.driver ? 0 : glm::length(flat(moved)), seconds, turned);
    if (aboard)
        drive(content[*aboard], other, posture, turned / seconds, seconds);
}

} // namespace sf
