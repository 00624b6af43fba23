#pragma once

#include "bots/BotWalker.h"
#include "client/RoomClient.h"

namespace sf {

/// A scripted player: a whole client, which wanders and keeps count of how well it is served.
class Bot {
public:
    struct Measures {
        std::vector<double> roundTripsMs;
        std::vector<double> serverLagsMs;
        int corrections = 0;
        double bytesInBefore = 0; ///< The client's total when these began.

        /// Of the gaps between one move and the next of the same player, while that one was near.
        int nearGaps = 0;
        Seconds nearGapTime{};
    };

    /// `link` must outlive the bot. It chooses its own name, look and place.
    Bot(Link& link, const WorldPtr& world, std::optional<Vec2> square, Seed seed,
        JoinOptions options = {});

    /// Reads what has arrived, walks on, and reports. Call it ten times a second, with the count of
    /// fixed steps that it stands for.
    void advance(Seconds now, std::int64_t step);

    /// Has the room delete its account.
    void leaveForGood() { m_client.request(message::Forget{}); }

    void restartMeasures() { m_measures = {.bytesInBefore = m_client.traffic().totalIn.bytes}; }

    const RoomClient& client() const { return m_client; }
    const Measures& measures() const { return m_measures; }

private:
    void hear(const message::ToClient& section);
    void timeMoves(const message::Moves& moves);

    BotWalker m_walker;
    RoomClient m_client;
    Seconds m_now{};
    std::int64_t m_step = 0;
    bool m_arriving = false; ///< The message being read is its welcome.
    std::unordered_map<PlayerId, Seconds> m_nearSince;
    Measures m_measures;
};

} // namespace sf
