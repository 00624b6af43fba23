#pragma once

#include "game/GameEvent.h"
#include "world/World.h"

namespace sf {

/// The player's progress with a world's goals. All are open at once; one is marked on the compass.
class Journal {
public:
    struct Entry {
        std::optional<Seconds> best; ///< From first point to last. Empty until it is reached.
        std::size_t next = 0;        ///< The point to pass next.
        Seconds running{};           ///< Since the first point.
    };

    explicit Journal(WorldPtr world) : m_world(std::move(world)) { trackFirstUnreached(); }

    /// Goals that the new world has too stay reached.
    void replaceWorld(WorldPtr world);

    /// Call after each step.
    void observe(Vec3 feet, Activity activity, Seconds elapsed, GameEvents& events);

    /// Reaches the goals that ask for it, if they are still open.
    void achieve(Feat feat, GameEvents& events);

    /// Gives up every course that is under way, as after quick travel.
    void interrupt();

    void restore(std::size_t goal, Seconds best);

    /// A goal that has been reached can be tried again for a better time while it is tracked.
    void track(std::optional<std::size_t> goal) { m_tracked = goal; }
    std::optional<std::size_t> tracked() const { return m_tracked; }

    /// Whether passing the goal's next point during `activity` would count.
    bool open(std::size_t goal, Activity activity) const;

    /// Whether `feet` are near enough to the goal's next point to pass it.
    bool atNextPoint(std::size_t goal, Vec3 feet) const;

    /// By the index of the world's goal.
    const std::vector<Entry>& entries() const { return m_entries; }
    std::size_t reached() const;
    std::size_t lastReached() const { return m_lastReached; }

private:
    void pass(std::size_t goal, GameEvents& events);
    void trackFirstUnreached();

    WorldPtr m_world;
    std::vector<Entry> m_entries = std::vector<Entry>(m_world->goals.size());
    std::optional<std::size_t> m_tracked;
    std::size_t m_lastReached = 0;
};

} // namespace sf
