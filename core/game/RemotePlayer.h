#pragma once

#include "combat/WeaponState.h"
#include "game/Avatar.h"
#include "world/Look.h"

namespace sf {

/// A player's number while they are in a room. It goes to someone else once they have left.
using PlayerId = std::uint16_t;

/// How many others a player sees at most. In a denser crowd, they are the nearest.
constexpr std::size_t kMostOthers = 256;

/// All that is needed to draw another player.
struct RemotePlayer {
    PlayerId id = 0;
    Look look;
    AvatarPose avatar; ///< Aboard a vehicle, its feet, velocity and heading are the vehicle's.
    std::optional<VehicleKind> aboard;
    VehiclePose vehicle;
    WeaponState arms;
    bool carrying = false;
};

} // namespace sf
