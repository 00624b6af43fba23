#pragma once

#include "runtime/Runtime.h"

namespace sf {

/// Walks, drives or flies a route with the player's own physics, the same way at any frame rate.
/// At the end of a closed route it goes round again; at the end of an open one it turns back.
class RoutePilot final : public Pilot {
public:
    explicit RoutePilot(Route route) : m_route(std::move(route)) {}

    /// Where to travel to before starting.
    static Place startOf(const Route& route);

    MoveInput steer(LocalPlayer& player) override;
    float cameraHeading(float share) const override
    {
        return glm::mix(m_previousHeading, m_heading, share);
    }

    /// Makes the camera face a point whenever that is near, and not the way ahead.
    void watch(Vec2 point) { m_watched = point; }

    /// How many times the route's end has been reached.
    int laps() const { return m_laps; }

    /// Whether something has been in the way for several seconds.
    bool stuck() const;

private:
    MoveInput walk(const AvatarPose& pose);
    VehicleInput drive(LocalPlayer& player);
    VehicleInput fly(const LocalPlayer& player);
    float turnTowardsRoute(const AvatarPose& pose, float lead);
    Vec2 pointAhead(float distance) const;
    float safeSpeed(const CarHandling& car) const;
    void finishLap();
    bool closed() const { return m_route.path.points().front() == m_route.path.points().back(); }

    Route m_route;
    Path m_wayBack{std::vector(m_route.path.points().rbegin(), m_route.path.points().rend())};
    std::optional<Vec2> m_watched;
    std::size_t m_next = 1; ///< On foot, the point to reach.
    float m_along = 0;      ///< In a vehicle, how far along the route it has come.
    int m_laps = 0;
    float m_closest = kInfinity;
    int m_stepsWithoutGain = 0;
    float m_heading = startOf(m_route).heading;
    float m_previousHeading = m_heading;
};

} // namespace sf
