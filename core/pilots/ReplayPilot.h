#pragma once

#include "perf/Recording.h"
#include "runtime/Commands.h"

namespace sf {

/// Where a frame's player stood, as somewhere to travel to.
Place placeOf(const Standpoint& standpoint);
Orbit orbitOf(const Standpoint& standpoint);

/// Follows a recording's path at its pace, with its camera and hour, by the player's own physics.
/// Where it cannot keep up, as after a teleport or a change of vehicle, it travels.
class ReplayPilot final : public Pilot {
public:
    /// Takes the judged frames' path. The runtime must outlive the pilot.
    ReplayPilot(Commands commands, const SplitSpan<FrameRecord>& frames);

    /// The first judged frame's standpoint, without which there is nothing to replay.
    static std::optional<Standpoint> startOf(const Timeline& timeline);

    MoveInput steer(LocalPlayer& player) override;
    float cameraHeading(float share) const override;

    Seconds length() const { return kStep * static_cast<double>(m_path.size()); }
    bool finished() const { return m_step >= m_path.size(); }

    /// How often it has had to travel.
    int journeys() const { return m_journeys; }

private:
    const Standpoint& ahead(std::size_t steps) const;
    Vec3 velocityAhead(std::size_t steps) const;
    bool catchUp(const LocalPlayer& player);
    MoveInput walk(const LocalPlayer& player) const;
    VehicleInput ride(LocalPlayer& player) const;

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    std::vector<Standpoint> m_path; ///< One for each fixed step.
    std::size_t m_step = 0;
    int m_waiting = 0; ///< Steps until a teleport that has not been granted is given up.
    int m_journeys = 0;
};

} // namespace sf
