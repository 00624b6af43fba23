#pragma once

#include "game/Journal.h"
#include "game/LocalPlayer.h"

#include <functional>

namespace sf::test {

/// A player and their journal, stepped with no room, streaming or view.
struct Playing {
    /// Starts at the world's spawn.
    explicit Playing(const WorldPtr& forWorld, std::optional<VehicleKind> by = {});

    void goTo(const Place& place);

    /// Also makes the recovery that a wreck asks for.
    void step(const MoveInput& intent);
    void hold(const MoveInput& intent, float seconds);
    void hold(const VehicleInput& input, float seconds)
    {
        hold(MoveInput{.vehicle = input}, seconds);
    }

    /// Returns whether `done` came true in time.
    bool holdUntil(const MoveInput& intent, float seconds, const std::function<bool()>& done);

    /// Goes straight to each point on foot. Returns false if something is in the way.
    bool walkThrough(const std::vector<Vec2>& points);

    /// The keys that a person would hold to head for a point: each is fully down or up.
    VehicleInput keysTowards(Vec3 target) const;

    /// How often this has happened since the start.
    int count(GameEvent event);

    Vec3 feet() const { return player.pose().avatar.feet; }
    float heading() const { return player.pose().avatar.heading; }
    float speed() const { return glm::length(flat(player.pose().avatar.velocity)); }

    WorldPtr world;
    LocalPlayer player;
    Journal journal;

private:
    void collectEvents();

    std::vector<GameEvent> m_events;
};

/// A wall 5 cm thick across the whole of the way north, `distance` from the origin.
std::string thinWall(float distance);

} // namespace sf::test
