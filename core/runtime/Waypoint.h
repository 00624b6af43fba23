#pragma once

#include "runtime/Simulation.h"

namespace sf {

/// What the compass leads to: a step of a quest, or else a goal.
struct Waypoint {
    const Quest* quest = nullptr;
    const Quest::Step* step = nullptr;
    std::optional<std::size_t> goal;
    std::optional<Vec3> point; ///< None for what can be done anywhere, or is done just here.
    float height = 0;          ///< Of what stands at the point.
};

Waypoint waypointOf(const Simulation& game);

/// Where to make for. A goal that can be reached from where the player stands has no such point.
std::optional<Vec3> nextPointOf(std::size_t goal, const Simulation& game);

} // namespace sf
