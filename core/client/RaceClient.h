#pragma once

#include "client/RoomClient.h"
#include "game/Journal.h"

namespace sf {

/// A player's side of a race. The room calls it and times it; the journal shows its rings.
class RaceClient {
public:
    struct Race {
        std::size_t goal = 0;
        Seconds startsAt{}; ///< In the room's time.
        int entrants = 1;
        bool over = false; ///< For this player.
    };

    /// All must outlive it.
    RaceClient(RoomClient& client, Journal& journal, GameEvents& events)
        : m_client(client), m_journal(journal), m_events(events)
    {
    }

    void take(const message::ToClient& section);
    void forget();

    /// Counts down.
    void advance();

    /// The race that someone at `feet` could call.
    std::optional<std::size_t> onOffer(const World& world, Vec3 feet, Activity activity) const;
    void call(std::size_t goal)
    {
        m_client.request(message::StartRace{static_cast<std::uint8_t>(goal)});
    }

    /// The latest, even when it is over.
    const std::optional<Race>& race() const { return m_race; }
    bool racing() const { return m_race && !m_race->over; }

    /// Since the start: below 0 in the countdown, when the player is held still.
    Seconds clock() const { return m_client.roomTime() - m_race->startsAt; }
    bool countingDown() const { return racing() && clock() < Seconds::zero(); }

    /// Of the latest race, as they came in.
    const RingBuffer<message::RaceResult>& results() const { return m_results; }

private:
    RoomClient& m_client;
    Journal& m_journal;
    GameEvents& m_events;
    std::optional<Race> m_race;
    int m_secondsLeft = 0;
    RingBuffer<message::RaceResult> m_results{32};
};

} // namespace sf
