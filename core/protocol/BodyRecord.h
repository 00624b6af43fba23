#pragma once

#include "game/RemotePlayer.h"
#include "physics/BodyWorld.h"

namespace sf {

/// One body, as its owner tells the room of it and the room tells others.
struct BodyRecord {
    static constexpr std::size_t kBytes = 33;

    std::uint32_t body = 0; ///< In `World::bodies`.
    BodyPose pose;
    std::optional<PlayerId> owner; ///< Only the room gives this.
    bool resting = false;
    bool carried = false;
    bool claim = false;   ///< From a client: it asks to be the owner. From the room: it is refused.
    bool touched = false; ///< The claim is the player's own doing.

    void appendTo(std::vector<std::uint8_t>& records) const;

    /// Whether all records are whole, and all their numbers finite.
    static bool sound(std::span<const std::uint8_t> records);

    /// Takes the first of some sound records.
    static BodyRecord take(std::span<const std::uint8_t>& records);
};

} // namespace sf
