#pragma once

// All that a client and a room say to each other.

#include "world/Play.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace sf::message {

/// Counts the room's placements of one player. A move made before the latest one is stale.
using Epoch = std::uint16_t;

struct Join {
    std::string name;
};

struct Move {
    Vec3 feet{};
    float heading = 0;
    Epoch epoch = 0;
    std::optional<VehicleKind> by;
};

struct Travel {
    Vec2 to{};
    float heading = 0;
    std::optional<float> y; ///< Empty for the ground.
    std::optional<VehicleKind> by;
};

/// The room puts the player somewhere: on joining, on travel, or to undo an impossible move.
struct Placed {
    Vec3 feet{};
    float heading = 0;
    Epoch epoch = 0;
    std::optional<VehicleKind> by;
};

/// From the room, the time of day. From a client, a request to set it.
struct Clock {
    float hour = 0;
    bool running = true;
};

using ToRoom = std::variant<Join, Move, Travel, Clock>;
using ToClient = std::variant<Placed, Clock>;

} // namespace sf::message

namespace sf {

/// A client's end of its connection to a room.
class Link {
public:
    virtual ~Link() = default;

    virtual void send(const message::ToRoom& message) = 0;

    /// Lets the connection do its work. Called before `receive`, with a steady time.
    virtual void pump(Seconds now) = 0;
    virtual std::optional<message::ToClient> receive() = 0;
};

} // namespace sf
