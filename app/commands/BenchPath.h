#pragma once

#include "commands/Launch.h"
#include "pilots/ReplayPilot.h"
#include "pilots/RoutePilot.h"

namespace sf {

/// What `bench` plays: one of the world's routes, or the path of a capture.
class BenchPath {
public:
    static Outcome<BenchPath> of(const Launch& launch);

    const std::string& name() const { return m_name; }

    /// `launch`, moved to where the path starts.
    Launch startFor(Launch launch) const;

    /// Call once. The camera faces `watched` whenever it is near.
    Pilot& makePilot(Commands commands, std::optional<Vec2> watched);

    /// Empty for a route, which loops for ever.
    std::optional<Seconds> length() const { return m_replay.transform(&ReplayPilot::length); }
    bool finished() const { return m_replay && m_replay->finished(); }
    bool stuck() const { return m_pilot && m_pilot->stuck(); }

private:
    std::string m_name;
    std::optional<Route> m_route;
    Recording m_recording;
    std::optional<RoutePilot> m_pilot;
    std::optional<ReplayPilot> m_replay;
};

} // namespace sf
