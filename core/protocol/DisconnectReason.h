#pragma once

#include <cstdint>
#include <string>

namespace sf {

struct World;

/// Why a connection is refused or ended. The numbers are WebSocket close codes.
enum class DisconnectReason : std::uint16_t {
    // Coming back would end the same way.
    OtherVersion = 4000,
    OtherWorld,
    WrongPassword,
    Replaced,
    Malformed,
    Flooding,
    ImpossibleMoves,
    TooManyGuesses,
    Kicked,
    Banned,
    NotAllowed,
    NeedsTunnel,
    TooManyAccounts,
    Forgotten,

    // These may pass.
    Full = 4100,
    Silent,
    NotReading,
    CannotStore,
    ShuttingDown,
    Moved,
    WorldChanged,
    TooManyConnections,
    StillElsewhere,
};

constexpr bool isFinal(int closeCode)
{
    return closeCode >= static_cast<int>(DisconnectReason::OtherVersion) &&
           closeCode < static_cast<int>(DisconnectReason::Full);
}

/// A clause for the log and for the player, as the room that plays `world` puts it.
std::string explain(DisconnectReason reason, const World& world);

} // namespace sf
