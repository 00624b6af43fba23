#pragma once

#include "room/BodySystem.h"
#include "room/ChessSystem.h"
#include "room/CombatSystem.h"
#include "room/InterestManager.h"
#include "room/MoveValidator.h"
#include "room/StorySystem.h"

namespace sf {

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
    bool thinksAtOnce = false;   ///< See `ChessSystem`.
    std::size_t outboxBytes = 0; ///< Set aside for each player.

    /// Turns what a client sent into one line of valid text, of at most so many code points.
    std::function<std::string(const std::string&, int)> tidy = [](const std::string& text, int) {
        return text;
    };
};

/// The authority: it admits players, checks their moves, grants travel, passes on chat, and owns
/// the hour, the flags, the bodies, the monsters and the chessboard. It reads no clock and opens no
/// socket, so solo play and a server run the same code.
class Room {
public:
    /// Players take their turns in this many groups, spread over the tick.
    static constexpr int kTurnsPerTick = 10;

    /// The room's end of its connections. It must not call back into the room.
    class Transport {
    public:
        virtual ~Transport() = default;

        /// False if the client has too much unread.
        virtual bool send(PlayerId player, Bytes message) = 0;

        /// The player is no longer in the room.
        virtual void close(PlayerId player, DisconnectReason why) = 0;
    };

    struct Occupant {
        PlayerId id = 0;
        const Content& content;
        Account account;
        bool setsClock = false;
        message::Move move; ///< The latest that was accepted.
        int refusedMoves = 0;

        Seconds heardAt{};
        MoveValidator moves;
        TokenBucket sections;
        TokenBucket impossibleMoves;
        TokenBucket chat;

        bool unstored = false;
        bool awaitsCommit = false; ///< The outbox confirms something that is not yet safe.
        Packet outbox;
        std::bitset<kMostPlayers> untold; ///< Who has come, changed or gone.
        int linesHeard = 0;
        std::optional<message::Ping> ping;
        Seconds pingedAt{};

        /// It points into this struct, which therefore must not be moved.
        Combatant combatant{id, content, account.hero, move.posture, outbox};
        Protagonist protagonist{combatant, account.id};
        BodySystem::Viewer toldBodies;
        std::uint32_t toldBoard = 0;

        void decline(const auto& request) { outbox.add(message::Declined{request.kKind}); }
    };

    /// `accounts` and `transport` must outlive the room.
    Room(WorldPtr world, AccountStore& accounts, Transport& transport, RoomRules rules = {});

    /// Takes a connection's first message, which must be a join and nothing else.
    std::expected<PlayerId, DisconnectReason> admit(Bytes message, Seconds now);
    void receive(PlayerId id, Bytes message, Seconds now);

    /// The connection has ended.
    void leave(PlayerId id);
    void dismiss(PlayerId id, DisconnectReason why);

    /// Stores everyone, and dismisses them.
    void close();

    /// Gives those whose turn has come their one message of the tick.
    void advance(Seconds now);

    /// Sends what waits for a player without waiting for their turn.
    void answerNow(PlayerId id);

    /// Goes on in another version of the world, with the same players, hour and games of chess.
    /// Bodies
    /// and monsters that it has not changed stay as they are.
    void replaceWorld(WorldPtr world, const std::function<SavedFlags(AccountId)>& flagsOf);

    void setClock(message::Clock clock);
    void setHero(PlayerId id, const Hero& hero);
    void setResumeState(std::optional<PlayerId> id, const ResumeState& state);
    void setHealth(const message::Health& health) { m_health = health; }

    const Occupant& player(PlayerId id) const { return *m_players[id]; }
    std::size_t playerCount() const { return m_playerCount; }
    std::size_t movesTaken() const { return m_movesTaken; }
    const CombatSystem& combat() const { return *m_combat; }
    const StorySystem& story() const { return *m_story; }
    const BodySystem& bodies() const { return *m_bodies; }
    float hour() const { return clock().hour; }

private:
    void handle(Occupant&, const message::Join&) {}
    void handle(Occupant&, const message::Recall&) {}
    void handle(Occupant& player, const message::Move& move);
    void handle(Occupant& player, const message::Travel& travel);
    void handle(Occupant& player, const message::Clock& request);
    void handle(Occupant& player, const message::Ping& ping);
    void handle(Occupant& player, const message::Identity& identity);
    void handle(Occupant& player, const message::Say& say);
    void handle(Occupant& player, const message::Visit& visit);

    void handle(Occupant& player, const message::BodyMoves& moves)
    {
        m_bodies->take({player.id, player.move.posture, player.outbox}, moves, m_now);
    }
    void handle(Occupant& player, const message::EndTalk&)
    {
        player.protagonist.conversation.reset();
    }

    /// The requests of fighting, chess and the story, which are declined unless `grant` returns
    /// true.
    void handle(Occupant& player, const auto& request)
    {
        if (!grant(player, request))
            player.decline(request);
    }

    bool grant(Occupant& player, message::Strike strike);
    bool grant(Occupant& player, message::TakeSide request);
    bool grant(Occupant& player, message::Wield it) { return player.combatant.wield(it.weapon); }
    bool grant(Occupant& player, message::Drink) { return player.combatant.drink(m_now); }
    bool grant(Occupant& player, message::ChessMove move) { return m_chess.play(player.id, move); }
    bool grant(Occupant& player, message::ChessWish wish) { return m_chess.grant(player.id, wish); }
    bool grant(Occupant& player, message::UseThing it)
    {
        return m_story->use(player.protagonist, it.piece);
    }
    bool grant(Occupant& player, message::Answer it)
    {
        return m_story->answer(player.protagonist, it);
    }
    void startSystems();
    void reseat(std::unique_ptr<Occupant>& seat, const SavedFlags& flags);
    void advanceWorld();
    void settleGames(Occupant& player);

    Occupant& seat(Account account);
    void place(Occupant& player, Vec3 feet, float heading, std::optional<VehicleKind> by);
    void publish(Occupant& player);
    void announce(PlayerId changed);
    void store(Occupant& player);
    void commit();
    void takeTurn(Occupant& player);
    void introduce(Occupant& player);
    void send(Occupant& player);
    message::Clock clock() const;

    bool present(std::size_t id) const { return id < m_players.size() && m_players[id]; }

    void forEachPlayer(const auto& visit)
    {
        for (const std::unique_ptr<Occupant>& player : m_players) {
            if (player)
                visit(*player);
        }
    }

    WorldPtr m_world;
    AccountStore& m_accounts;
    Transport& m_transport;
    RoomRules m_rules;
    std::vector<std::unique_ptr<Occupant>> m_players; ///< By id; null for a free one.
    std::size_t m_playerCount = 0;
    InterestManager m_interest;
    // These are made again for each version of the world.
    std::unique_ptr<StorySystem> m_story;
    std::unique_ptr<BodySystem> m_bodies;
    std::unique_ptr<CombatSystem> m_combat;
    std::optional<std::uint32_t> m_doorsAt; ///< The story's revision that the monsters go by.
    ChessSystem m_chess{m_accounts, m_rules.thinksAtOnce};
    std::vector<message::ToRoom> m_sections;

    Seconds m_now{};
    std::int64_t m_turn = 0;
    Seconds m_storedAt{};
    bool m_uncommitted = false;
    bool m_commitLost = false;
    std::uint32_t m_committedBoard = 0; ///< Its revision.
    message::Clock m_clock{m_world->startHour};
    Seconds m_clockSetAt{};
    message::Health m_health;
    std::size_t m_movesTaken = 0;
};

} // namespace sf
