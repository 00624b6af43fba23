#pragma once

#include "protocol/Messages.h"

namespace sf {

/// One move of one player, as others are told of it.
struct Snapshot {
    /// Ten bytes on foot, and twelve in a vehicle. Coordinates wrap round every 1,024 m, so a
    /// record is made once and suits every viewer.
    struct Record {
        std::array<std::uint8_t, 12> bytes{};
        std::uint8_t size = 0;
    };

    PlayerId player = 0;
    message::ClientTick clientTick = 0;
    bool oddEpoch = false; ///< Changes when the room has placed the player.
    Posture posture;

    Record packed() const;

    /// How many bytes come before the first record of an unknown stance. Empty if one is cut short.
    static std::optional<std::size_t> knownBytesOf(Bytes records);

    /// Takes the first of some known records, as it lies nearest to `origin`.
    static Snapshot take(Bytes& records, Vec3 origin);
};

} // namespace sf
