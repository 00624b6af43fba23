#include "authoring/Warnings.h"

namespace sf {

// Finds the quests that no order of effects can finish. It follows the range of values that each
// flag can reach, and errs on the side of silence: it does not ask whether a place can be walked
// to.

namespace {

class Reachability {
public:
    explicit Reachability(const World& world)
        : m_story(world.story), m_spoken(m_story.lines.size()), m_steps(m_story.quests.size())
    {
        for (const Flag& flag : m_story.flags)
            m_ranges.push_back({flag.start, flag.start});
        m_ranges[kHourFlag] = {0, 23};
        for (const Thing& thing : m_story.things) {
            for (const Use& use : thing.uses)
                m_open.push_back({&use.effect, use.dialogue
                                                   ? &m_story.dialogues[*use.dialogue].lines
                                                   : nullptr});
        }
        for (const Trigger& trigger : m_story.triggers) {
            m_open.push_back({&trigger.enter});
            if (trigger.leave)
                m_open.push_back({&*trigger.leave});
        }
        for (const Rule& rule : m_story.rules)
            m_open.push_back({&rule.effect});
        for (const Den& den :
             world.wilds | std::views::transform(&Wilds::dens) | std::views::join) {
            if (den.defeated)
                m_open.push_back({&*den.defeated});
        }
        addPastimes();
        noteChanges();
        while (takeWhatIsPossible() + advanceQuests() > 0) {
        }
    }

    /// 0 if it cannot begin, then the number of the step that cannot be finished, or one beyond the
    /// last.
    std::size_t progressOf(std::size_t quest) const { return m_steps[quest]; }

    /// Why some conditions never hold, or nothing if they can.
    std::optional<std::string> obstacleTo(const Conditions& conditions) const
    {
        const auto impossible = std::ranges::find_if_not(
            conditions, [&](const Condition& it) { return possible(conditions, it.flag); });
        if (impossible == conditions.end())
            return std::nullopt;
        const std::string& name = m_story.flags[impossible->flag].name;
        const auto [low, high] = m_ranges[impossible->flag].values();
        if (std::ranges::contains(m_story.quests, impossible->flag, &Quest::flag))
            return formatted("the quest \"{}\" never gets so far", name.substr(0, name.find('.')));
        if (low == high)
            return formatted("nothing that a player can do changes \"{}\"", name);
        return formatted("\"{}\" is only ever from {} to {}", name, low, high);
    }

private:
    struct Step {
        const Effect* effect = nullptr;
        const LineChoices* next = nullptr;
        const Line* line = nullptr;
    };

    struct Range {
        FlagValue low = 0;
        FlagValue highestSet = 0;
        std::int64_t added = 0;
        FlagValue most = kLargestFlagValue;

        std::pair<FlagValue, FlagValue> values() const
        {
            return {low, static_cast<FlagValue>(std::min<std::int64_t>(highestSet + added, most))};
        }
    };

    /// It takes for granted that a goal can be reached, a game of chess won, and a ware paid for.
    void addPastimes()
    {
        for (const Course& course : m_story.courses) {
            m_open.push_back({&course.reward});
            m_ranges[course.reached].highestSet = 1;
            if (course.best != course.record)
                m_ranges[course.best].added = m_ranges[course.record].added = kLargestFlagValue;
        }
        for (const std::optional<Effect>* effect : {&m_story.chess.moved, &m_story.chess.won}) {
            if (*effect)
                m_open.push_back({&**effect});
        }
        for (const Shop& shop : m_story.shops) {
            for (const Shop::Ware& ware : shop.wares)
                m_ranges[ware.owned].highestSet = 1;
        }
    }

    void noteChanges()
    {
        const auto note = [&](const Effect& effect) {
            for (const FlagChange& change : effect.changes)
                m_changes.emplace(change.flag, change);
        };
        for (const Step& step : m_open)
            note(*step.effect);
        for (const Line& line : m_story.lines) {
            note(line.effect);
            std::ranges::for_each(line.answers, note, &Line::Answer::effect);
        }
        for (const Quest& quest : m_story.quests) {
            note(quest.reward);
            std::ranges::for_each(quest.steps, note, &Quest::Step::effect);
        }
    }

    bool possible(const Conditions& conditions, FlagId flag) const
    {
        const auto [low, high] = m_ranges[flag].values();
        const auto suits = [&](FlagValue value) {
            return value >= low && value <= high &&
                   std::ranges::all_of(conditions, [&](const Condition& it) {
                       return it.flag != flag || it.admits(value);
                   });
        };
        return suits(low) || std::ranges::any_of(conditions, [&](const Condition& it) {
                   return suits(it.low) || suits(it.high + 1);
               });
    }

    bool possible(const Conditions& conditions) const
    {
        return std::ranges::all_of(
            conditions, [&](const Condition& it) { return possible(conditions, it.flag); });
    }

    /// Whether it sets a flag against its own conditions, and nothing ever sets that back.
    bool happensOnce(const Effect& effect) const
    {
        return std::ranges::any_of(effect.when, [&](const Condition& condition) {
            const auto [first, last] = m_changes.equal_range(condition.flag);
            return std::ranges::contains(effect.changes, condition.flag, &FlagChange::flag) &&
                   std::all_of(first, last, [&](const auto& entry) {
                       return !entry.second.adds && !condition.admits(entry.second.amount);
                   });
        });
    }

    void take(const Effect& effect, bool once)
    {
        for (const auto [flag, amount, adds] : effect.changes) {
            Range& range = m_ranges[flag];
            range.most = m_story.flags[flag].most;
            range.low = std::min(range.low, adds ? (amount < 0 ? 0 : range.low) : amount);
            range.highestSet = std::max(range.highestSet, adds ? 0 : amount);
            if (adds && amount > 0)
                range.added += once ? amount : kLargestFlagValue;
        }
    }

    int takeWhatIsPossible()
    {
        int taken = 0;
        for (const Step& step : std::exchange(m_open, {})) {
            if (!possible(step.effect->when)) {
                m_open.push_back(step);
                continue;
            }
            ++taken;
            take(*step.effect, happensOnce(*step.effect));
            for (const Line::Answer& answer :
                 step.line ? step.line->answers : std::span<const Line::Answer>())
                m_open.push_back({&answer.effect, &answer.next});
            for (const std::uint16_t index :
                 step.next ? *step.next : std::span<const std::uint16_t>()) {
                if (const Line& line = m_story.lines[index]; !m_spoken[index])
                    m_open.push_back({&line.effect, &line.next, &line});
                m_spoken[index] = true;
            }
        }
        return taken;
    }

    int advanceQuests()
    {
        int taken = 0;
        for (auto [quest, step] : std::views::zip(m_story.quests, m_steps)) {
            if (step > quest.steps.size() ||
                !possible(step == 0 ? quest.when : quest.steps[step - 1].effect.when))
                continue;
            if (step > 0)
                take(quest.steps[step - 1].effect, true);
            if (++step > quest.steps.size())
                take(quest.reward, true);
            m_ranges[quest.flag].highestSet =
                step > quest.steps.size() ? Quest::kDone : static_cast<FlagValue>(step);
            ++taken;
        }
        return taken;
    }

    const Story& m_story;
    std::vector<Range> m_ranges; ///< By flag.
    std::multimap<FlagId, FlagChange> m_changes;
    std::vector<Step> m_open;         ///< What can be tried, but has not yet been found possible.
    std::vector<bool> m_spoken;       ///< By line.
    std::vector<std::size_t> m_steps; ///< By quest.
};

} // namespace

void findEndlessQuests(const World& world, std::vector<Finding>& findings)
{
    if (world.story.quests.empty() || world.story.partial)
        return;
    const Reachability reach(world);
    for (const auto& [index, quest] : std::views::enumerate(world.story.quests)) {
        const std::size_t step = reach.progressOf(index);
        if (step == 0)
            findings.push_back(
                {warningAt(Concern::Quest, quest.source,
                           "the quest \"{}\" cannot be finished: it never begins, since {}",
                           quest.name, *reach.obstacleTo(quest.when))});
        else if (step <= quest.steps.size())
            findings.push_back({warningAt(
                Concern::Quest, quest.steps[step - 1].effect.source,
                "the quest \"{}\" cannot be finished: step {} never ends, since {}", quest.name,
                step, *reach.obstacleTo(quest.steps[step - 1].effect.when))});
    }
}

} // namespace sf
