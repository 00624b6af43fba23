#pragma once

#include "runtime/Commands.h"
#include <set>

namespace sf {

/// Goes from one thing to the next, nearest first. It kicks, carries and throws bodies, uses what
/// can be used, and talks to people.
class HandlingPilot final : public Pilot {
public:
    /// The runtime must outlive it.
    explicit HandlingPilot(Commands commands) : m_commands(commands) {}

    MoveInput steer(LocalPlayer& player) override;
    float cameraHeading(float) const override { return m_heading; }

private:
    const Entity* nearestUntried(Vec3 feet) const;
    bool handleWhatIsOffered();

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    std::set<std::size_t> m_tried; ///< Pieces.
    int m_steps = 0;               ///< Spent on the present one.
    float m_heading = 0;
};

} // namespace sf
