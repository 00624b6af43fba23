#pragma once

#include "protocol/Link.h"
#include "protocol/Packet.h"

namespace sf {

/// What a client brings to a room.
struct JoinOptions {
    message::Identity identity{"Player"};
    std::string token;
    std::string password;
    std::optional<Place> at; ///< By default, where the room puts the player.
    std::optional<message::Clock> clock;
    bool anyWorld = false; ///< It joins even if the room plays another.
};

/// How a connection is doing.
struct Traffic {
    struct Flow {
        double messages = 0;
        double bytes = 0;
    };

    // Since the client was made, and per second over the last.
    Flow totalIn, totalOut;
    Flow in, out;

    // From the latest pong. While the next is overdue, the round trip is the time waited for it so
    // far, and nothing is known of the server.
    std::optional<float> roundTripMs;
    std::optional<message::Health> server;
};

/// One player's side of the conversation with a room. It joins again over each new connection,
/// where the player then is.
class RoomClient {
public:
    static constexpr int kStepsPerMove = 6;
    static constexpr Seconds kPingEvery{1};
    static constexpr Seconds kLongestSilence{8};

    using Listener = std::function<void(const message::ToClient&)>;

    /// `link` must outlive the client.
    RoomClient(Link& link, WorldPtr world, JoinOptions options);

    /// A room that is not shared goes on in the new version too.
    void replaceWorld(WorldPtr world);

    /// Does what is due, and shows `listener` all that has arrived. Both times are steady. The
    /// game's may stand still, and a room that is not shared then does too.
    void receive(Seconds real, Seconds game, const Listener& listener);

    /// Call after each fixed step or less often. It sends ten times a second, and only changes.
    void report(const Posture& posture, std::int64_t step);

    /// While the connection is down, the client grants this itself, so that play goes on.
    void travel(const Place& to);

    // These wait their turn, and only the latest of each is sent.
    void setClock(message::Clock clock) { m_options.clock = clock; }
    void setIdentity(const message::Identity& identity) { m_options.identity = identity; }

    void restoreHero(const Hero& hero) { m_link->restoreHero(hero); }
    void resume(const ResumeState& resumeState) { m_link->resume(resumeState); }
    Hero hero() const { return m_link->hero(); }
    ResumeState resumeState() const { return m_link->resumeState(); }

    /// For the next join. A welcome replaces it.
    const std::string& token() const { return m_options.token; }
    void setToken(std::string token) { m_options.token = std::move(token); }

    // Each is false if the connection is down.
    bool say(const message::Say& say) { return request(say); }
    bool visit(PlayerId player) { return request(message::Visit{player}); }

    /// Travels to a player on any server. It asks again once the link has got to theirs.
    bool follow(AccountId account);

    bool request(const auto& request)
    {
        if (m_connection == 0 || m_connection != m_link->connection())
            return false;
        m_packet.add(request);
        flush();
        return true;
    }

    bool shared() const { return m_link->shared(); }
    /// As of the last `receive`: the real time in a shared room, and otherwise the game's.
    Seconds roomTime() const { return m_roomTime; }
    bool everJoined() const { return m_welcome.has_value(); }
    bool joined() const { return m_welcomed && m_connection == m_link->connection(); }
    const std::optional<message::Welcome>& welcome() const { return m_welcome; }
    bool maySetClock() const { return m_welcome && m_welcome->setsClock; }
    const message::Identity& identity() const { return m_options.identity; }
    const message::Standing& standing() const { return m_standing; }
    /// Whether the room has said that what it tells the player is not yet stored.
    bool savesBehind() const { return m_savesBehind; }
    /// Whether the player has just come back over a new connection. It says so once.
    bool takeResumed() { return std::exchange(m_resumed, false); }
    const Traffic& traffic() const { return m_traffic; }

    /// As of the last `receive` in which the game's time moved, or the room's clock was set.
    message::Clock clock() const { return m_shownClock; }

private:
    void join();
    void sendRequests();
    void keepAlive();
    void addPing();
    void noteOverduePong();
    void flush();
    void read(const Link::Delivery& delivery, const Listener& listener);
    bool take(const message::ToClient& section, Seconds arrivedAt);
    void measureFlows();

    Link* m_link;
    WorldPtr m_world;
    JoinOptions m_options;
    Packet m_packet;
    std::vector<message::ToClient> m_sections;
    Seconds m_real{};
    Seconds m_gameTime{};
    Seconds m_roomTime{};

    int m_connection = 0; ///< The one that a join was sent over.
    bool m_welcomed = false;
    std::optional<message::Travel> m_resumeAt; ///< A first placement there moves nobody.
    bool m_resumed = false;
    std::optional<AccountId> m_following;
    message::Standing m_standing;
    bool m_savesBehind = false;
    std::optional<message::Welcome> m_welcome;
    std::optional<message::Placed> m_selfPlaced;

    Posture m_posture;
    message::Move m_reported;
    std::int64_t m_nextMoveStep = 0;
    message::Identity m_toldIdentity;
    Seconds m_requestedAt{-kInfinity};

    message::Clock m_clock{m_world->startHour, false};
    Seconds m_clockHeardAt{};
    message::Clock m_shownClock = m_clock;

    Seconds m_pingedAt{};
    std::optional<Seconds> m_unansweredSince;
    RingBuffer<Seconds> m_pingsInFlight{16}; ///< When each was sent.
    Traffic m_traffic;
    Traffic m_measured; ///< As it was at `m_measuredAt`.
    Seconds m_measuredAt{};
};

} // namespace sf
