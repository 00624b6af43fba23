#pragma once

#include "runtime/Commands.h"

namespace sf {

/// Keeps a player busy for ever. Each lap travels to every place, handles what is there, plays some
/// of every route, and fights in the wilds.
class SoakTour {
public:
    /// The runtime must outlive it.
    explicit SoakTour(Commands commands);
    ~SoakTour() { m_commands.setPilot(nullptr); }
    SoakTour(SoakTour&&) = delete;

    /// Call it after each frame.
    void advance();

    int travels() const { return m_travels; }

    /// Those that are complete.
    int laps() const { return std::max(m_travels - 1, 0) / static_cast<int>(m_legs.size()); }

private:
    struct Leg {
        Place start;
        Seconds length{};
        std::function<std::unique_ptr<Pilot>()> makePilot;
    };

    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    std::vector<Leg> m_legs;
    const Leg* m_leg = nullptr;
    std::unique_ptr<Pilot> m_pilot;
    Seconds m_beganAt{};
    int m_travels = 0;
};

} // namespace sf
