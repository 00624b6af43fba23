#pragma once

#include "entities/Entity.h"
#include "physics/NavGrid.h"
#include "physics/Obstacle.h"

namespace sf {

/// What those who walk take notice of.
struct Street {
    Moment moment;
    Seconds sceneryTime{}; ///< Villagers go by this.
    AvatarPose player;
    std::span<const Obstacle> traffic; ///< Every player, on foot or in a vehicle.
    std::span<const Obstacle> parked;
    std::optional<std::size_t> talkingTo; ///< A piece.
    std::optional<Seat> chessSeat;        ///< Where the world's opponent is wanted.
};

/// Brings a person, a villager or an animal up to the street's moment. None of it is sent: each
/// client works out the same from the room's time and where the players are. Only animals need
/// `ways`.
void placeWalker(const World& world, Entity& entity, const Street& street, NavGrid* ways);

/// Farther from the player than this, an animal grazes where it stands.
constexpr float kAnimalsRoamWithin = 64;

} // namespace sf
