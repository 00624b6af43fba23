#pragma once

#include "combat/WeaponState.h"
#include "game/Avatar.h"
#include "world/Look.h"

namespace sf {

/// A player's number while they are in a room. It goes to someone else once they have left.
using PlayerId = std::uint16_t;

/// How many others a player sees at most. In a denser crowd, they are the nearest.
constexpr std::size_t kMostOthers = 256;

/// Where a player has left a vehicle, away from the world's parking for it.
struct ParkedVehicle {
    VehicleKind kind{};
    Vec3 position{};
    float heading = 0;
    float pitch = 0;
    float roll = 0;

    VehiclePose pose() const { return {position, {}, heading, pitch, roll}; }

    auto fields(this auto& m) { return std::tie(m.kind, m.position, m.heading, m.pitch, m.roll); }
    bool operator==(const ParkedVehicle&) const = default;
};

/// All that is needed to draw another player.
struct RemotePlayer {
    PlayerId id = 0;
    Look look;
    AvatarPose avatar; ///< Aboard a vehicle, its feet, velocity and heading are the vehicle's.
    std::optional<VehicleKind> aboard;
    VehiclePose vehicle;
    WeaponState arms;
    bool carrying = false;
    Outfit outfit;
    std::optional<PlayerId> driver; ///< Whose passenger they are.
    std::optional<ParkedVehicle> parked;
};

} // namespace sf
