#pragma once

#include "runtime/Runtime.h"

#include <functional>

namespace sf {

/// Keeps a player busy for ever. Each lap travels to every place, plays some of every route, and
/// fights in the wilds.
class Itinerary {
public:
    /// `runtime` must outlive it.
    explicit Itinerary(Runtime& runtime);
    ~Itinerary() { m_runtime.setPilot(nullptr); }
    Itinerary(const Itinerary&) = delete;
    Itinerary& operator=(const Itinerary&) = delete;

    /// Call it after each frame.
    void advance();

    int travels() const { return m_travels; }

    /// Those that are complete.
    int laps() const { return std::max(m_travels - 1, 0) / static_cast<int>(m_legs.size()); }

private:
    struct Leg {
        Place start;
        Seconds length{};
        std::function<std::unique_ptr<Pilot>()> makePilot; ///< Without one, the player stands.
    };

    Runtime& m_runtime;
    std::vector<Leg> m_legs;
    const Leg* m_leg = nullptr;
    std::unique_ptr<Pilot> m_pilot;
    Seconds m_beganAt{};
    int m_travels = 0;
};

} // namespace sf
