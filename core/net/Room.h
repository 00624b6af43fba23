#pragma once

#include "net/Accounts.h"
#include "net/ChessTable.h"
#include "net/Hunt.h"
#include "net/Interest.h"
#include "net/MoveCheck.h"

#include <bitset>
#include <functional>

namespace sf {

/// The hour `elapsed` later, in a world whose day lasts `dayLength`.
float hourAfter(message::Clock clock, Seconds elapsed, Seconds dayLength);

struct RoomRules {
    std::size_t mostPlayers = kMostPlayers;
    Seconds longestSilence{15};
    Rate sections{40, 200}; ///< A message with none counts as one.
    Rate impossibleMoves{0.5, 20};
    Rate chat{1, 5};          ///< Further lines are declined.
    int mostLinesPerTick = 8; ///< For one listener. Further ones are not passed on.
    int mostIntroductionsPerTick = 128;
    float earshot = 30;
    Seconds storeEvery{2};       ///< For where players have walked to.
    bool thinksAtOnce = false;   ///< See `ChessTable`.
    std::size_t outboxBytes = 0; ///< Set aside for each player.

    /// Turns what a client sent into one line of valid text, of at most so many code points.
    std::function<std::string(const std::string&, int)> tidy = [](const std::string& text, int) {
        return text;
    };
};

/// The authority: it admits players, checks their moves, grants travel, passes on chat, and owns
/// the hour, the monsters and the chessboard. It reads no clock and opens no socket, so solo play
/// and a server run the same code.
class Room {
public:
    static constexpr Seconds kTick{0.1};

    /// Players take their turns in this many groups, spread over the tick.
    static constexpr int kTurnsPerTick = 10;

    /// The room's end of its connections. It must not call back into the room.
    class Doors {
    public:
        virtual ~Doors() = default;

        /// False if the client has too much unread.
        virtual bool send(PlayerId player, Bytes message) = 0;

        /// The player is no longer in the room.
        virtual void close(PlayerId player, Dismissal why) = 0;
    };

    struct Player {
        PlayerId id = 0;
        Account account;
        bool setsClock = false;
        message::Move move; ///< The latest that stands.
        int refusedMoves = 0;

        Seconds heardAt{};
        MoveCheck moves;
        Allowance sections;
        Allowance impossibleMoves;
        Allowance chat;

        bool unstored = false;
        bool awaitsCommit = false; ///< The outbox confirms something that is not yet safe.
        Packet outbox;
        std::bitset<kMostPlayers> untold; ///< Who has come, changed or gone.
        int linesHeard = 0;
        std::optional<message::Ping> ping;
        Seconds pingedAt{};

        Hunter hunter{id, account.hero, move.posture, outbox}; ///< So a player must not be moved.
        std::uint32_t toldBoard = 0;

        template <typename Request>
        void decline(const Request&)
        {
            outbox.add(message::Declined{Request::kKind});
        }
    };

    /// `accounts` and `doors` must outlive the room.
    Room(WorldPtr world, Accounts& accounts, Doors& doors, RoomRules rules = {});

    /// Takes a connection's first message, which must be a join and nothing else.
    std::expected<PlayerId, Dismissal> admit(Bytes message, Seconds now);
    void receive(PlayerId id, Bytes message, Seconds now);

    /// The connection has ended.
    void leave(PlayerId id);
    void dismiss(PlayerId id, Dismissal why);

    /// Stores everyone, and dismisses them.
    void close();

    /// Gives those whose turn has come their one message of the tick.
    void advance(Seconds now);

    /// Sends what waits for a player without waiting for their turn.
    void answerNow(PlayerId id);

    void setClock(message::Clock clock);
    void setHero(PlayerId id, const Hero& hero);
    void setUnfinished(std::optional<PlayerId> id, const Unfinished& unfinished);
    void setHealth(const message::Health& health) { m_health = health; }

    const Player& player(PlayerId id) const { return *m_players[id]; }
    std::size_t playerCount() const { return m_playerCount; }
    std::size_t movesTaken() const { return m_movesTaken; }
    const Hunt& hunt() const { return m_hunt; }
    float hour() const { return clock().hour; }

private:
    void handle(Player&, const message::Join&) {}
    void handle(Player&, const message::Recall&) {}
    void handle(Player& player, const message::Move& move);
    void handle(Player& player, const message::Travel& travel);
    void handle(Player& player, const message::Clock& request);
    void handle(Player& player, const message::Ping& ping);
    void handle(Player& player, const message::Identity& identity);
    void handle(Player& player, const message::Say& say);
    void handle(Player& player, const message::Visit& visit);
    void handle(Player& player, const message::Strike& strike);
    void handle(Player& player, const message::Wield& wield);
    void handle(Player& player, const message::Drink& drink);
    void handle(Player& player, const message::TakeSide& request);
    void handle(Player& player, const message::ChessMove& move);
    void handle(Player& player, const message::ChessWish& wish);
    void brandish(const Player& player, Attack attack);
    void settlePastimes(Player& player);

    Player& seat(Account account);
    void place(Player& player, Vec3 feet, float heading, std::optional<VehicleKind> by);
    void publish(Player& player);
    void announce(PlayerId changed);
    void store(Player& player);
    void commit();
    void takeTurn(Player& player);
    void introduce(Player& player);
    void send(Player& player);
    message::Clock clock() const;

    bool present(std::size_t id) const { return id < m_players.size() && m_players[id]; }

    template <typename Visit>
    void forEachPlayer(const Visit& visit)
    {
        for (const std::unique_ptr<Player>& player : m_players) {
            if (player)
                visit(*player);
        }
    }

    WorldPtr m_world;
    Accounts& m_accounts;
    Doors& m_doors;
    RoomRules m_rules;
    std::vector<std::unique_ptr<Player>> m_players; ///< By id; null for a free one.
    std::size_t m_playerCount = 0;
    Interest m_interest;
    Hunt m_hunt;
    ChessTable m_table;
    std::vector<message::ToRoom> m_sections;

    Seconds m_now{};
    std::int64_t m_turn = 0;
    Seconds m_storedAt{};
    bool m_uncommitted = false;
    std::uint32_t m_committedBoard = 0; ///< Its revision.
    message::Clock m_clock;
    Seconds m_clockSetAt{};
    message::Health m_health;
    std::size_t m_movesTaken = 0;
};

} // namespace sf
