#pragma once

#include "runtime/Runtime.h"

namespace sf {

/// Walks a route with the player's own physics, the same way at any frame rate. At the end of a
/// closed route it goes round again; at the end of an open one it turns back.
class RoutePilot final : public Pilot {
public:
    explicit RoutePilot(Route route);

    /// Where to stand before starting.
    static Place startOf(const Route& route);

    Intent steer(const AvatarPose& pose) override;
    float cameraHeading(float share) const override;

    /// How many times the route's end has been reached.
    int laps() const { return m_laps; }

    /// Whether something has been in the way for several seconds.
    bool stuck() const;

private:
    Route m_route;
    std::vector<Vec2> m_points;
    std::size_t m_next = 1;
    int m_laps = 0;
    float m_closest = kInfinity;
    int m_stepsWithoutGain = 0;
    float m_heading;
    float m_previousHeading;
};

} // namespace sf
