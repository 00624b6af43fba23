#pragma once

#include "base/SpatialGrid.h"
#include "world/Gameplay.h"
#include "world/content/Items.h"
#include "world/moving/Round.h"
#include "world/story/Flags.h"

namespace sf {

// What a world declares of things to use, people to talk to, and quests. Only a room acts on it.

struct FlagChange {
    FlagId flag = 0;
    FlagValue amount = 0;
    bool adds = false;
};

/// What happens, if its conditions hold.
struct Effect {
    Source source;
    Conditions when;
    std::vector<FlagChange> changes;
    std::optional<std::size_t> saying; ///< In `Story::sayings`.
    std::vector<Item> items;
    int experience = 0;
    std::optional<std::size_t> travel;   ///< In `World::places`.
    std::optional<std::size_t> shop;     ///< In `Story::shops`. It is opened.
    std::optional<std::size_t> sendHome; ///< A prefab, whose bodies return to where they began.
};

/// One thing that a player can do with a piece.
struct Use {
    std::string label;
    Effect effect;
    std::optional<std::size_t> dialogue;
    std::optional<Vec3> at; ///< In the prefab. By default, it is used from anywhere round it.
    float reach = 0;
};

/// A piece that flags act on, that can be used, or that walks.
struct Thing {
    std::size_t piece = 0;
    FlagId firstFlag = 0; ///< Its prefab's flags follow one another from here.
    std::vector<std::pair<State, Conditions>> states;
    std::vector<Use> uses;
    std::optional<Round> round;

    States statesIn(const FlagView& flags) const
    {
        States held = bitOf(State::Idle);
        for (const auto& [state, conditions] : states)
            held |= flags.meets(conditions) ? bitOf(state) : 0;
        return held;
    }
};

/// A box that acts when a player or a body comes into it, or goes out.
struct Trigger {
    Placement placement;
    Box box;
    std::optional<std::size_t>
        by; ///< The prefab of the bodies that set it off, in place of players.
    Effect enter;
    std::optional<Effect> leave;
    std::optional<Activity> activity; ///< A player is in it only while doing this.
};

/// An effect that happens whenever its conditions come true.
struct Rule {
    Effect effect;
    Seconds after{};
    bool shared = false; ///< It concerns no player, and so happens once and not for each.
    bool undoes = false; ///< It changes a flag of its own conditions.
};

struct Quest {
    /// Its flag is 0 until it begins, then the number of its step from 1, and at last this.
    static constexpr FlagValue kDone = 1000;

    struct Step {
        std::string text;
        Effect effect;                     ///< Its conditions finish the step.
        std::optional<Vec3> at;            ///< For the compass.
        std::optional<std::size_t> follow; ///< A piece, which the compass marks wherever it goes.
    };

    std::string name;
    std::string title;
    Source source;
    FlagId flag = 0;
    Conditions when;
    std::vector<Step> steps;
    Effect reward;
    bool inherited = false; ///< It is the island's, in a world that extends that.

    /// The last, if an edit has left a save beyond it.
    const Step* stepAt(FlagValue progress) const
    {
        return progress == 0 || progress == kDone
                   ? nullptr
                   : &steps[std::min<std::size_t>(progress, steps.size()) - 1];
    }
};

/// Indices into `Story::lines`. The first whose conditions hold is said.
using LineChoices = std::vector<std::uint16_t>;

/// What someone says, and what the player may answer.
struct Line {
    static constexpr std::size_t kMostAnswers = 6;

    struct Answer {
        std::string text;
        Effect effect;
        LineChoices next;
    };

    std::string text;
    Effect effect;
    std::vector<Answer> answers;
    LineChoices next; ///< If no answer can be given.
};

struct Dialogue {
    std::string name;
    LineChoices lines;
};

/// A goal that the room follows too, since it has a reward or is a race.
struct Course {
    /// What the flags of a race count.
    static constexpr Seconds kTimeUnit{0.1};

    std::size_t goal = 0;
    FlagId reached = 0;
    Effect reward;

    // Of a race: a player's best time, and the room's. Each is 0 until there is one.
    FlagId best = 0;
    FlagId record = 0;
};

/// Something to wear that is not free, and the flag that says a player has it.
struct Garment {
    WearId wear;
    FlagId owned = 0;
};

struct Shop {
    struct Ware : Garment {
        FlagValue price = 0;
    };

    std::string name;
    std::string title;
    FlagId currency = 0;
    std::vector<Ware> wares;

    bool sells(std::size_t ware, const FlagView& flags) const
    {
        return ware < wares.size() && flags[wares[ware].owned] == 0 &&
               flags[currency] >= wares[ware].price;
    }
};

/// What a world adds to its game of chess.
struct ChessStory {
    std::optional<Effect> moved;
    std::optional<Effect> won;
    std::optional<std::size_t> opponent; ///< The piece of a person, who sits for the computer.
};

struct Story {
    /// A rule that is set off by this many others in a row, with no wait, sets off no more.
    static constexpr int kLongestChain = 16;

    std::vector<Flag> flags; ///< Empty, or else the hour is the first.
    std::vector<Thing> things;
    std::vector<Trigger> triggers;
    std::vector<Rule> rules;
    std::vector<Quest> quests;
    std::vector<Dialogue> dialogues;
    std::vector<Line> lines;
    std::vector<std::string> sayings;
    std::vector<Course> courses;
    std::vector<Garment> garments;
    std::vector<Shop> shops;
    ChessStory chess;

    bool partial = false;                       ///< Errors in the files have left some of it out.
    std::multimap<FlagId, std::size_t> rulesOn; ///< By the flags of their conditions.
    SpatialGrid triggerGrid{32};

    /// Whether a player may wear something that the world's content has.
    bool owns(WearId wear, const FlagView& view) const
    {
        const auto found = std::ranges::find(garments, wear, &Garment::wear);
        return found == garments.end() || view[found->owned] > 0;
    }
};

} // namespace sf
