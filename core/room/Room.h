#pragma once

#include "room/BodySystem.h"
#include "room/ChessSystem.h"
#include "room/CombatSystem.h"
#include "room/CourseSystem.h"
#include "room/InterestManager.h"
#include "room/Roster.h"
#include "room/StorySystem.h"
#include "room/TravelRules.h"

namespace sf {

struct RoomRules {
    std::size_t mostPlayers = kMostPlayers; ///< Whoever admits them keeps to this.
    Seconds longestSilence{15};
    Rate sections{40, 200}; ///< A message with none counts as one.
    Rate impossibleMoves{0.5, 20};
    Rate chat{1, 5}; ///< Further lines are declined.
    Rate renames{0.1, 5};
    Rate orders{2, 20};
    int mostLinesPerTick = 8; ///< For one listener. Further ones are not passed on.
    int mostIntroductionsPerTick = 128;
    float earshot = 30;
    Seconds storeEvery{2}; ///< For where players have walked to.
    /// A message that confirms something waits this long for the store. The player is then
    /// dismissed, or with `playsUnsaved` told that saves are behind.
    Seconds longestHold{5};
    bool playsUnsaved = false;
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

        /// False if nobody keeps names unique. Otherwise `rename` or `declineName` follows.
        virtual bool claimName(PlayerId, const std::string&) { return false; }

        /// The player is a moderator or a host.
        virtual void carryOut(PlayerId, const message::Order&) {}

        // These are for a room with other servers.
        virtual void relay(const message::Said&) {}
        virtual void moveToServerOf(PlayerId, AccountId) {}
    };

    struct Occupant {
        PlayerId id = 0;
        const Content& content;
        Account account;
        message::Move move; ///< The latest that was accepted.
        int refusedMoves = 0;

        Seconds heardAt{};
        MoveValidator moves;
        TokenBucket sections;
        TokenBucket impossibleMoves;
        TokenBucket chat;
        TokenBucket renames;
        TokenBucket orders;
        TokenBucket travel;

        bool unstored = false;
        bool awaitsCommit = false; ///< The outbox confirms something that is not yet safe.
        Packet outbox;
        std::bitset<kMostPlayers> untold; ///< Who has come, changed or gone.
        Roster::Untold untoldElsewhere;
        AccountStore::Serial awaited = 0; ///< The commit that makes the outbox safe.
        std::optional<Seconds> heldSince;
        bool toldBehind = false;
        std::string askedName; ///< A client sends it again with each change of look.
        int linesHeard = 0;
        std::optional<message::Ping> ping;
        Seconds pingedAt{};

        /// It points into this struct, which therefore must not be moved.
        Combatant combatant{id, content, account.hero, move.posture, outbox};
        Protagonist protagonist{combatant, account.id};
        Contestant contestant{protagonist};
        std::optional<PlayerId> driver; ///< In whose passenger seat they are.
        std::optional<PlayerId> passenger;
        BodySystem::Viewer toldBodies;
        std::uint32_t toldBoard = 0;

        bool hosts() const { return account.standing.role == AccountRole::Host; }
        const Posture& foothold() const { return hosts() ? move.posture : moves.foothold(); }
        void decline(const auto& request) { outbox.add(message::Declined{request.kKind}); }
        void notify(std::string text) { outbox.addIfRoom(message::Notice{std::move(text)}); }
    };

    /// `accounts` and `transport` must outlive the room.
    Room(WorldPtr world, AccountStore& accounts, Transport& transport, RoomRules rules = {});

    /// Whether a join is for this world.
    bool fits(const message::Join& join) const;

    /// The room must not be full, and the account must not be in it.
    PlayerId admit(const message::Join& join, Admission admission, Seconds now);
    void receive(PlayerId id, Bytes message, Seconds now);

    /// The connection has ended.
    void leave(PlayerId id);
    void dismiss(PlayerId id, DisconnectReason why);

    /// Stores everyone, and dismisses them.
    void close(DisconnectReason why = DisconnectReason::ShuttingDown);

    /// Gives those whose turn has come their one message of the tick.
    void advance(Seconds now);

    /// Sends what waits for a player without waiting for their turn.
    void answerNow(PlayerId id);

    /// Goes on in another version of the world, with the same players, hour and games of chess.
    /// Bodies and monsters that it has not changed stay as they are.
    void replaceWorld(WorldPtr world, const std::function<SavedFlags(AccountId)>& flagsOf);

    /// Has the next `advance` commit, for what was stored behind the room's back.
    void commitSoon() { m_uncommitted = true; }

    void setClock(message::Clock clock);
    void setHero(PlayerId id, const Hero& hero);
    void setResumeState(std::optional<PlayerId> id, const ResumeState& state);
    void setHealth(const message::Health& health) { m_health = health; }

    // What the store and the other servers have to say.
    void rename(PlayerId id, const std::string& name);
    void declineName(PlayerId id, std::string why, bool mayAskAgain);
    void setStanding(PlayerId id, message::Standing standing);
    void tell(PlayerId id, const auto& section) { m_players[id]->outbox.add(section); }
    void hear(const message::Said& said) { passOn(said, nullptr); }
    void setElsewhere(std::map<AccountId, std::string> names);

    const World& world() const { return *m_world; }
    std::optional<PlayerId> playerWith(AccountId account) const;
    const Occupant& player(PlayerId id) const { return *m_players[id]; }
    std::size_t playerCount() const { return m_playerCount; }
    std::size_t movesTaken() const { return m_movesTaken; }
    std::size_t movesUndone() const { return m_movesUndone; }
    const CombatSystem& combat() const { return *m_combat; }
    const StorySystem& story() const { return *m_story; }
    const BodySystem& bodies() const { return *m_bodies; }
    float hour() const { return clock().hour; }

private:
    void handle(Occupant&, const message::Join&) {}
    void handle(Occupant&, const message::Recall&) {}
    void handle(Occupant&, const message::Fetch&) {}
    void handle(Occupant& player, const message::Move& move);
    void handle(Occupant& player, const message::Travel& wish);
    void handle(Occupant& player, const message::Clock& request);
    void handle(Occupant& player, const message::Ping& ping);
    void handle(Occupant& player, const message::Identity& identity);
    void handle(Occupant& player, const message::Say& say);
    void handle(Occupant& player, const message::Visit& visit);
    void handle(Occupant& player, const message::Follow& follow);
    void handle(Occupant& player, const message::Whisper& whisper);
    void handle(Occupant& player, const message::Order& order);
    void handle(Occupant& player, const message::Forget&)
    {
        dismiss(player.id, DisconnectReason::Forgotten);
    }

    void handle(Occupant& player, const message::BodyMoves& moves)
    {
        m_bodies->take({player.id, player.move.posture, player.outbox}, moves, m_now);
    }
    void handle(Occupant& player, const message::EndTalk&)
    {
        player.protagonist.conversation.reset();
    }

    void handle(Occupant& player, const message::Gesticulate& request)
    {
        changeAppearance(player, [&](message::Appearance& it) { it.gesture = request.gesture; });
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
    bool grant(Occupant& player, message::ChessMove move);
    bool grant(Occupant& player, message::Dodge dodge);
    bool grant(Occupant& player, message::Dress request);
    bool grant(Occupant& player, message::Ride request);
    bool grant(Occupant& player, const message::Park& request);
    bool grant(Occupant& player, message::Buy it) { return m_story->buy(player.protagonist, it); }
    bool grant(Occupant& player, message::StartRace it)
    {
        return m_courses->startRace(player.contestant, it.goal, m_now);
    }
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
    void tellOthersNear(const Occupant& player, const auto& section);

    /// Tells the story and the courses of a move, or of a `jump`.
    void moved(Occupant& player, bool jump);

    void changeAppearance(const Occupant& player, const auto& change)
    {
        message::Appearance appearance = m_interest.appearanceOf(player.id);
        change(appearance);
        m_interest.setAppearance(appearance);
    }

    void setDriver(Occupant& passenger, Occupant* driver);
    void carryPassenger(const Occupant& driver);
    void letOut(Occupant& passenger, const Posture& vehicle);

    /// Between two pairs of feet.
    bool wallBetween(const Occupant& player, Vec3 from, Vec3 to, Walls::Girth girth = {});

    void storeBeforeTelling(Occupant& player)
    {
        player.unstored = player.awaitsCommit = m_uncommitted = true;
    }

    /// Calls `judge(Surroundings)` with the doors as they stand for a player.
    auto judged(const Occupant& player, const auto& judge)
    {
        const Walls::Doors doors{m_story->flagsOf(&player.protagonist), [&](FlagId flag) {
                                     return m_story->ageOf(flag, player.protagonist);
                                 }};
        return judge(Surroundings{*m_world, *m_walls, doors, *m_bodies});
    }

    void arrive(Occupant& player, const std::optional<message::Travel>& wish, Seconds awayFor);
    bool resume(Occupant& player, const message::Travel& wish, Seconds awayFor);
    std::optional<Barred> travel(Occupant& player, const message::Travel& wish);
    void putDown(Occupant& player, Vec2 below, float heading);
    Vec3 besideOthers(const Occupant& player, Vec3 feet);
    void sendTo(Occupant& player, const message::Travel& travel);
    void undoMove(Occupant& player);
    bool maySpeak(Occupant& player, const auto& request);
    void passOn(const message::Said& said, const Occupant* speaker);

    Occupant& seat(Account account);
    /// One who `arrives` gets a moment's grace. A passenger stays with a vehicle that comes along.
    void place(Occupant& player, Vec3 feet, float heading, std::optional<VehicleKind> by,
               bool arrives = true);
    void publish(Occupant& player);
    void announce(PlayerId changed);
    void store(Occupant& player);
    void commit();
    bool mayBeTold(Occupant& player);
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
    std::unique_ptr<CourseSystem> m_courses;
    std::unique_ptr<BodySystem> m_bodies;
    std::unique_ptr<CombatSystem> m_combat;
    std::optional<Walls> m_walls;
    std::optional<TravelRules> m_travelRules;
    std::optional<std::uint32_t> m_doorsAt; ///< The story's revision that the monsters go by.
    ChessSystem m_chess{m_accounts, m_rules.thinksAtOnce};
    Roster m_elsewhere;
    std::vector<message::ToRoom> m_sections;
    std::vector<PlayerId> m_due; ///< Those whose turn it is, and between calls those who are held.

    Seconds m_now{};
    std::int64_t m_turn = 0;
    Seconds m_storedAt{};
    bool m_uncommitted = false;
    std::uint32_t m_committedBoard = 0; ///< Its revision.
    message::Clock m_clock{m_world->startHour};
    Seconds m_clockSetAt{};
    message::Health m_health;
    std::size_t m_movesTaken = 0;
    std::size_t m_movesUndone = 0;
};

} // namespace sf
