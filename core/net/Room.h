#pragma once

#include "base/Ring.h"
#include "net/Messages.h"
#include "world/World.h"

namespace sf {

/// The hour `elapsed` later, in a world whose day lasts `dayLength`.
float hourAfter(message::Clock clock, Seconds elapsed, Seconds dayLength);

/// The authority: it admits players, checks their moves, grants travel and owns the hour.
/// It reads no clock and opens no socket, so solo play and a server run the same code.
class Room {
public:
    using Seat = std::size_t;

    static constexpr Seconds kTick{0.1};

    struct Player {
        std::string name;
        bool joined = false;
        message::Placed place;
        Seconds movedAt{};
        int refusedMoves = 0;

        /// When a client stops reading, its oldest messages are lost.
        Ring<message::ToClient> outbox{64};
    };

    explicit Room(WorldPtr world);

    /// A new connection. Until it joins, all else that it sends is ignored.
    Seat connect();
    void receive(Seat seat, const message::ToRoom& message);
    std::optional<message::ToClient> nextFor(Seat seat);

    /// Runs the ticks that are due by `now`.
    void advance(Seconds now);

    const Player& player(Seat seat) const { return m_players[seat]; }
    float hour() const { return clock().hour; }

private:
    void handle(Player& player, const message::Join& join);
    void handle(Player& player, const message::Move& move);
    void handle(Player& player, const message::Travel& travel);
    void handle(Player& player, const message::Clock& request);
    void place(Player& player, message::Placed placed);
    void announceClock();
    message::Clock clock() const;

    WorldPtr m_world;
    std::vector<Player> m_players;
    Seconds m_now{};
    Seconds m_announcedAt{};
    message::Clock m_clock;
    Seconds m_clockSetAt{};
};

/// A room in this process, and the one connection to it.
class SoloLink final : public Link {
public:
    explicit SoloLink(WorldPtr world) : m_room(std::move(world)), m_seat(m_room.connect()) {}

    void send(const message::ToRoom& message) override { m_room.receive(m_seat, message); }
    void pump(Seconds now) override { m_room.advance(now); }
    std::optional<message::ToClient> receive() override { return m_room.nextFor(m_seat); }

    const Room::Player& player() const { return m_room.player(m_seat); }

private:
    Room m_room;
    Room::Seat m_seat;
};

} // namespace sf
