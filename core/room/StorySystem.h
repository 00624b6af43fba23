#pragma once

#include "room/AccountStore.h"
#include "room/Combatant.h"
#include "world/story/Reach.h"

#include <bitset>

namespace sf {

/// A room's record of one player in the world's story.
struct Protagonist {
    struct Conversation {
        std::size_t piece = 0;
        std::uint16_t line = 0;
    };

    Combatant& fighter;
    AccountId account = 0;

    std::vector<FlagValue> values;  ///< Of their own flags, by slot.
    std::vector<Seconds> changedAt; ///< By slot too.
    std::vector<bool> untold;       ///< By flag.
    std::vector<bool> waiting;      ///< By rule: whether it is in the queue for them.
    bool anyUntold = false;
    bool arriving = true; ///< They have yet to be told how they found the flags.
    bool questsStale = true;
    bool changed = false; ///< In a way that must be stored before they hear of it.
    std::optional<Vec3> lastFeet;
    Activity activity{}; ///< At `lastFeet`. A passenger's is their driver's.
    std::optional<Conversation> conversation;
    Vec3 talkingAt{};                  ///< Where they were when it began.
    std::optional<std::size_t> travel; ///< A place that an effect sends them to.
    std::optional<std::size_t> shop;   ///< The last that was opened for them, until they walk away.
};

/// A room's authority over flags: it decides every use, answer, trigger, rule and reward. It reads
/// no clock. Rules wait in a queue, with a bound on each chain and on each call, so no loop can
/// hang it.
class StorySystem {
public:
    /// Rules that are due beyond this many wait for the next call.
    static constexpr int kMostRulesAtOnce = 256;

    /// `accounts` must outlive this.
    StorySystem(WorldPtr world, AccountStore& accounts);

    /// `player` must stay where it is until it has left.
    void join(Protagonist& player, const SavedFlags& saved);
    void leave(Protagonist& player);

    /// Takes the flags of a saved game in place of those that it has.
    void restore(const SavedFlags& shared, Protagonist* player, const SavedFlags& own);

    /// Whoever `work` puts in a trigger was there all along, and so does not set it off.
    void quietly(const auto& work)
    {
        m_quiet = true;
        work();
        m_quiet = false;
        settleTriggers(nullptr);
    }

    // Each returns whether it was granted.
    bool use(Protagonist& player, std::size_t piece);
    bool answer(Protagonist& player, const message::Answer& answer);
    bool buy(Protagonist& player, const message::Buy& request);

    /// Sets off the triggers on the player's way, or after a `jump` only those at its two ends.
    void moved(Protagonist& player, Activity activity, bool jump);
    void bodyMoved(std::size_t piece, Vec3 from, Vec3 to, bool jump, Protagonist* mover);

    /// If its conditions hold. What it does to shared flags may be left out.
    void apply(const Effect& effect, Protagonist* player, bool sharedToo = true);

    /// For the flags that only the game changes.
    void record(FlagId flag, FlagValue value, Protagonist& player);

    /// A prefab whose bodies an effect has sent home, until there are no more.
    std::optional<std::size_t> takeRecall();

    void advance(const Moment& moment);

    /// At each of a player's turns, before anything is committed.
    void advanceQuests(Protagonist& player);

    /// Adds what a player has not been told to their outbox.
    void report(Protagonist& player);

    /// Whether anything has been stored since the last call.
    bool takeChanged() { return std::exchange(m_changed, false); }

    FlagView flagsOf(const Protagonist* player) const;

    /// How long ago a flag last changed for a player.
    Seconds ageOf(FlagId flag, const Protagonist& player) const;

    /// Changes with every shared flag.
    std::uint32_t revision() const { return m_revision; }

private:
    struct Pending {
        Seconds due{};
        std::uint64_t order = 0;
        std::size_t rule = 0;
        Protagonist* player = nullptr;
        int depth = 0;

        bool operator<(const Pending& other) const
        {
            return std::tie(other.due, other.order) < std::tie(due, order);
        }
    };

    /// `held` changes are left out.
    void perform(const Effect& effect, Protagonist* player,
                 const std::function<bool(const FlagChange&)>& held = {});
    void set(FlagId flag, FlagValue value, Protagonist* player);
    void reconsider(std::size_t rule, FlagId flag, FlagValue was, Protagonist* player);
    void enqueue(std::size_t rule, Protagonist* player);
    void armTimers(Protagonist* player);
    void runRules();
    void say(Protagonist& player, std::size_t piece, const LineChoices& lines);
    bool reaches(const Protagonist& player, const Thing& thing, const Use& use);
    void cross(const Trigger& trigger, std::optional<Vec3> from, std::optional<Vec3> to, bool jump,
               Vec3 margin, Protagonist* player);
    void forEachTriggerNear(std::optional<Vec3> from, std::optional<Vec3> to, bool jump,
                            const std::function<void(const Trigger&)>& visit) const;
    void countBodiesInTriggers();
    void settleTriggers(Protagonist* player);
    void crossAll(Protagonist& player, std::optional<Vec3> to, Activity activity, bool jump);

    WorldPtr m_world;
    const Story& m_story = m_world->story;
    AccountStore& m_accounts;
    Barriers m_barriers{*m_world};
    std::vector<FlagValue> m_shared;
    std::vector<Seconds> m_changedAt; ///< By slot, as `m_shared` is.
    std::vector<bool> m_waiting;      ///< By shared rule.
    std::vector<int> m_occupants;     ///< By trigger.
    std::vector<Protagonist*> m_players;
    std::vector<Pending> m_queue; ///< A heap, with the next at its front.
    std::vector<std::uint8_t> m_records;
    std::vector<std::size_t> m_recalls;
    Moment m_moment;
    int m_depth = 0; ///< Of the rule being run.
    std::uint64_t m_enqueued = 0;
    std::uint32_t m_revision = 0;
    bool m_started = false;
    bool m_quiet = false;
    bool m_changed = false;
};

} // namespace sf
