#include "tools/RoutePilot.h"

namespace sf {

RoutePilot::RoutePilot(Route route)
    : m_route(std::move(route)),
      m_points(m_route.path.points()),
      m_heading(startOf(m_route).heading),
      m_previousHeading(m_heading)
{
}

Place RoutePilot::startOf(const Route& route)
{
    return {route.name, route.path.pointAt(0), headingOf(route.path.directionAt(0))};
}

Intent RoutePilot::steer(const AvatarPose& pose)
{
    constexpr float kArrival = 1;
    constexpr float kCameraTurnRate = 2.5F;
    if (glm::distance(flat(pose.feet), m_points[m_next]) < kArrival) {
        m_closest = kInfinity;
        if (++m_next == m_points.size()) {
            ++m_laps;
            m_next = 1;
            if (m_points.front() != m_points.back())
                std::ranges::reverse(m_points);
        }
    }
    const Vec2 ahead = m_points[m_next] - flat(pose.feet);
    const float distance = glm::length(ahead);
    m_stepsWithoutGain = distance < m_closest - 0.01F ? 0 : m_stepsWithoutGain + 1;
    if (m_stepsWithoutGain == 0)
        m_closest = distance;

    m_previousHeading = m_heading;
    m_heading += turnBetween(m_heading, headingOf(ahead)) *
                 easing(kCameraTurnRate, static_cast<float>(kStep.count()));
    return {ahead / std::max(distance, kArrival), m_route.run};
}

float RoutePilot::cameraHeading(float share) const
{
    return glm::mix(m_previousHeading, m_heading, share);
}

bool RoutePilot::stuck() const
{
    return kStep * m_stepsWithoutGain > Seconds(5);
}

} // namespace sf
