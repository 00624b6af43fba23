#pragma once

#include <cstdint>
#include <string>

namespace sf {

struct World;

/// Why a connection is refused or ended. The numbers are WebSocket close codes.
enum class Dismissal : std::uint16_t {
    // Coming back would end the same way.
    OtherVersion = 4000,
    OtherWorld,
    WrongPassword,
    Replaced,
    Malformed,
    Flooding,
    ImpossibleMoves,
    TooManyGuesses,

    // These may pass.
    Full = 4100,
    Silent,
    NotReading,
    CannotStore,
    ShuttingDown,
};

constexpr bool isFinal(int closeCode)
{
    return closeCode >= static_cast<int>(Dismissal::OtherVersion) &&
           closeCode < static_cast<int>(Dismissal::Full);
}

/// A clause for the log and for the player, as the room that plays `world` puts it.
std::string explain(Dismissal dismissal, const World& world);

} // namespace sf
