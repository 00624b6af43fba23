#include "pilots/RoutePilot.h"

namespace sf {

Place RoutePilot::startOf(const Route& route)
{
    return {route.name, route.path.pointAt(0), headingOf(route.path.directionAt(0)), route.height,
            route.by};
}

MoveInput RoutePilot::steer(LocalPlayer& player)
{
    constexpr float kCameraTurnRate = 2.5F;
    constexpr float kWatchedWithin = 40;
    const AvatarPose& pose = player.pose().avatar;
    ++m_stepsWithoutGain;
    const MoveInput input = m_route.by
                                ? MoveInput{.vehicle = m_route.height ? fly(player) : drive(player)}
                                : walk(pose);
    m_previousHeading = m_heading;
    float facing = m_route.by ? pose.heading : headingOf(input.direction);
    if (m_watched && glm::distance(*m_watched, flat(pose.feet)) < kWatchedWithin)
        facing = headingOf(*m_watched - flat(pose.feet));
    m_heading = turnedTowards(m_heading, facing, easing(kCameraTurnRate, kStepSeconds));
    return input;
}

MoveInput RoutePilot::walk(const AvatarPose& pose)
{
    constexpr float kArrival = 1;
    if (glm::distance(flat(pose.feet), m_route.path.points()[m_next]) < kArrival) {
        m_closest = kInfinity;
        if (++m_next == m_route.path.points().size())
            finishLap();
    }
    const Vec2 ahead = m_route.path.points()[m_next] - flat(pose.feet);
    const float distance = glm::length(ahead);
    if (distance < m_closest - 0.01F) {
        m_closest = distance;
        m_stepsWithoutGain = 0;
    }
    return {ahead / std::max(distance, kArrival), m_route.run};
}

VehicleInput RoutePilot::drive(LocalPlayer& player)
{
    const CarHandling& car = player.car().handling();
    const AvatarPose& pose = player.pose().avatar;
    const float speed = glm::length(flat(pose.velocity));
    const float turn = turnTowardsRoute(pose, 4 + 0.3F * speed);
    const float safe = std::abs(turn) > 0.6F ? car.reverseSpeed / 2 : safeSpeed(car);
    // Nitro fired while it is still turning round would throw it off the road.
    const bool linedUp =
        std::abs(turnBetween(pose.heading, headingOf(pointAhead(1) - pointAhead(0)))) < 0.03F &&
        std::abs(turn) < 0.03F;
    if (m_route.nitro)
        player.car().fillBottles();
    return {.throttle = speed > safe ? -1.0F : 1.0F,
            .steer = std::clamp(-turn * (3 + speed / 6), -1.0F, 1.0F),
            .boost = m_route.nitro && linedUp && safe > car.topSpeed * car.boostFactor};
}

VehicleInput RoutePilot::fly(const LocalPlayer& player)
{
    const AvatarPose& pose = player.pose().avatar;
    const Vehicle& plane = player.vehicle(player.pose().aboard.value_or(VehicleKind::Plane));
    const float turn = turnTowardsRoute(pose, plane.rules().plane.turnRadius);
    return {.throttle = 1,
            .steer = std::clamp(-turn * 2, -1.0F, 1.0F),
            .climb = std::clamp((m_route.height.value_or(0) - pose.feet.y) / 20, -1.0F, 1.0F)};
}

/// Moves `m_along` up to the vehicle, and gives the turn to a point `lead` further on.
float RoutePilot::turnTowardsRoute(const AvatarPose& pose, float lead)
{
    constexpr float kInch = 0.25F;
    const Vec2 at = flat(pose.feet);
    while (glm::distance(at, pointAhead(0)) < lead && m_along < m_route.path.length()) {
        m_along += kInch;
        m_stepsWithoutGain = 0;
    }
    if (m_along >= m_route.path.length())
        finishLap();
    return turnBetween(pose.heading, headingOf(pointAhead(0) - at));
}

Vec2 RoutePilot::pointAhead(float distance) const
{
    const float length = m_route.path.length();
    const float along = m_along + distance;
    return m_route.path.pointAt(closed() ? std::fmod(along + length, length)
                                         : std::clamp(along, 0.0F, length));
}

/// The speed from which the car can still brake for every bend ahead, and for the route's end.
float RoutePilot::safeSpeed(const CarHandling& car) const
{
    constexpr float kSpan = 8;
    constexpr int kSpans = 20;
    constexpr float kCaution = 0.5F;

    const float left = closed() ? kInfinity : m_route.path.length() - m_along;
    float squared = 2 * car.braking * kCaution * (left + 1);
    for (int span = -1; span < kSpans && (span + 1) * kSpan < left; ++span) {
        const float distance = kSpan * span;
        const Vec2 before = pointAhead(distance) - pointAhead(distance - kSpan);
        const Vec2 after = pointAhead(distance + kSpan) - pointAhead(distance);
        if (before == Vec2(0) || after == Vec2(0))
            continue;
        const float radius =
            kSpan / std::max(std::abs(turnBetween(headingOf(before), headingOf(after))), 1e-4F);
        squared = std::min(squared,
                           kCaution * (car.cornering * std::max(radius - car.tightestTurn, 1.0F) +
                                       2 * car.braking * std::max(distance, 0.0F)));
    }
    return std::sqrt(squared);
}

void RoutePilot::finishLap()
{
    ++m_laps;
    m_next = 1;
    m_along = 0;
    if (!closed())
        std::swap(m_route.path, m_wayBack);
}

bool RoutePilot::stuck() const
{
    // Turning a plane round takes this long.
    return kStep * m_stepsWithoutGain > Seconds(m_route.by ? 15 : 5);
}

} // namespace sf
