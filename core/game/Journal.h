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
        bool racing = false;
    };

    explicit Journal(WorldPtr world) : m_world(std::move(world)) { trackFirstUnreached(); }

    /// Goals that the new world has too stay reached.
    void replaceWorld(WorldPtr world);

    /// Call after each step.
    void observe(Vec3 feet, Activity activity, Seconds elapsed, GameEvents& events);

    /// Reaches the goals that ask for it, if they are still open.
    void achieve(Feat feat, GameEvents& events);

    /// A race is open only from when the room starts it, and is reached only by its word.
    bool isRace(std::size_t goal) const
    {
        return goal < m_entries.size() && m_world->goals[goal].race;
    }
    void startRace(std::size_t goal);
    void endRace(std::size_t goal, std::optional<Seconds> time);

    /// Whether the map offers one of the world's places.
    bool knows(std::size_t place) const
    {
        return m_found[place] || !m_world->places[place].discoverWithin;
    }
    void discover(std::size_t place) { m_found[place] = true; }
    std::size_t lastFound() const { return m_lastFound; }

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
    void lookAround(Vec3 feet, GameEvents& events);

    WorldPtr m_world;
    std::vector<Entry> m_entries = std::vector<Entry>(m_world->goals.size());
    std::optional<std::size_t> m_tracked;
    std::size_t m_lastReached = 0;
    std::vector<bool> m_found = std::vector<bool>(m_world->places.size());
    std::size_t m_lastFound = 0;
};

} // namespace sf
