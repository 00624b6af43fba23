#pragma once

#include "game/Player.h"
#include "net/Messages.h"

namespace sf {

/// One player's side of the conversation with a room.
class RoomClient {
public:
    static constexpr Seconds kMoveInterval{0.1};

    /// Asks to join at once. `link` must outlive the client.
    RoomClient(Link& link, std::string name, Seconds dayLength);

    /// Reads all that has arrived. Returns where the room has put the player, if it has.
    std::optional<message::Placed> receive(Seconds now);

    /// Reports the avatar, at most ten times a second and only when it has moved.
    void report(const PlayerPose& player, Seconds now);

    void travel(const Place& to) { m_link.send(message::Travel{to.at, to.heading, to.y, to.by}); }
    void setClock(message::Clock clock) { m_link.send(clock); }

    bool joined() const { return m_joined; }
    message::Clock clockAt(Seconds now) const;

private:
    Link& m_link;
    Seconds m_dayLength;
    bool m_joined = false;
    message::Move m_reported;
    Seconds m_nextReport{};
    message::Clock m_clock;
    Seconds m_clockHeardAt{};
};

} // namespace sf
