#pragma once

#include "bots/BotProcess.h"
#include "commands/Launch.h"
#include "server/ScratchRoom.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// For `bench --bots`: a hosted room that leaves nothing behind, with bots from another process.
class BenchCrowd {
public:
    /// Moves `game` into the room, and gathers the bots in the square where it starts.
    Outcome<> start(const Launch& launch, FrameLoop& game);

    /// Plays until they are all there and walking.
    Outcome<> await(FrameLoop& game);

    Vec2 square() const { return m_square; }

    /// Of the room, with its owner's rights.
    const Address& address() const { return m_address; }

private:
    ScratchRoom m_room;
    std::optional<BotProcess> m_bots;
    Address m_address;
    Vec2 m_square{};
};

} // namespace sf
