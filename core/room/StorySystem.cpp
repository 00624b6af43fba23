#include "room/StorySystem.h"

namespace sf {

// Flags, rules and quests. StoryActions.cpp and StoryTriggers.cpp have what sets them off.

namespace {

constexpr std::size_t kMostFlagsInAMessage = 1024;

void noteUntold(Protagonist& player, FlagId flag)
{
    player.untold[flag] = player.anyUntold = player.questsStale = true;
}

} // namespace

StorySystem::StorySystem(WorldPtr world, AccountStore& accounts)
    : m_world(std::move(world)),
      m_accounts(accounts),
      m_shared(valuesOf(m_story.flags, true, accounts.sharedFlags())),
      m_changedAt(m_shared.size(), Seconds(-kInfinity)),
      m_waiting(m_story.rules.size()),
      m_occupants(m_story.triggers.size())
{
    m_queue.reserve(2 * m_story.rules.size());
    m_records.reserve(m_story.flags.size() * message::Flags::kRecordBytes);
    m_recalls.reserve(m_world->prefabs.size());
    armTimers(nullptr);
    countBodiesInTriggers();
    settleTriggers(nullptr);
}

FlagView StorySystem::flagsOf(const Protagonist* player) const
{
    return {m_story.flags, m_shared, player ? player->values : std::span<const FlagValue>()};
}

void StorySystem::join(Protagonist& player, const SavedFlags& saved)
{
    m_players.push_back(&player);
    player.values = valuesOf(m_story.flags, false, saved);
    player.changedAt.assign(player.values.size(), Seconds(-kInfinity));
    player.waiting.resize(m_story.rules.size());
    for (const auto& [id, flag] : std::views::enumerate(m_story.flags))
        player.untold.push_back(flagsOf(&player)[id] != flag.start);
    player.anyUntold = !m_story.flags.empty();
    armTimers(&player);
    settleTriggers(&player);
    advanceQuests(player);
}

void StorySystem::leave(Protagonist& player)
{
    crossAll(player, {}, player.activity, true);
    std::erase(m_players, &player);
    std::erase_if(m_queue, [&](const Pending& pending) { return pending.player == &player; });
    std::make_heap(m_queue.begin(), m_queue.end());
}

void StorySystem::restore(const SavedFlags& shared, Protagonist* player, const SavedFlags& own)
{
    std::ranges::copy(valuesOf(m_story.flags, true, shared), m_shared.begin());
    ++m_revision;
    armTimers(nullptr);
    settleTriggers(nullptr);
    if (!player || m_story.flags.empty())
        return;
    player->values = valuesOf(m_story.flags, false, own);
    player->untold.assign(m_story.flags.size(), true);
    player->anyUntold = player->arriving = player->questsStale = true;
    armTimers(player);
    settleTriggers(player);
    advanceQuests(*player);
}

/// Timers are not saved. A rule that would have undone its own conditions has not yet run if they
/// hold.
void StorySystem::armTimers(Protagonist* player)
{
    for (const auto& [index, rule] : std::views::enumerate(m_story.rules)) {
        if (rule.shared == !player && rule.undoes && flagsOf(player).meets(rule.effect.when))
            enqueue(index, player);
    }
}

void StorySystem::apply(const Effect& effect, Protagonist* player, bool sharedToo)
{
    if (!flagsOf(player).meets(effect.when))
        return;
    perform(effect, player, [this, sharedToo](const FlagChange& it) {
        return !sharedToo && m_story.flags[it.flag].shared;
    });
    runRules();
}

void StorySystem::perform(const Effect& effect, Protagonist* player,
                          const std::function<bool(const FlagChange&)>& held)
{
    for (const FlagChange& change : effect.changes) {
        const auto [flag, amount, adds] = change;
        if ((player || m_story.flags[flag].shared) && !(held && held(change)))
            set(flag, amount + (adds ? flagsOf(player)[flag] : 0), player);
    }
    for (Protagonist* listener : player ? std::span(&player, 1) : std::span(m_players)) {
        if (effect.saying)
            listener->fighter.outbox->addIfRoom(
                message::Saying{static_cast<std::uint16_t>(*effect.saying)});
    }
    if (effect.sendHome && !std::ranges::contains(m_recalls, *effect.sendHome))
        m_recalls.push_back(*effect.sendHome);
    if (!player)
        return;
    if (effect.shop) {
        player->shop = effect.shop;
        player->fighter.outbox->addIfRoom(
            message::ShopOpened{static_cast<std::uint8_t>(*effect.shop)});
    }
    player->fighter.receive(effect.experience, effect.items, m_moment.time);
    player->travel = effect.travel ? effect.travel : player->travel;
    if (effect.experience > 0 || !effect.items.empty())
        player->changed = m_changed = true;
}

void StorySystem::record(FlagId flag, FlagValue value, Protagonist& player)
{
    set(flag, value, &player);
    runRules();
}

std::optional<std::size_t> StorySystem::takeRecall()
{
    if (m_recalls.empty())
        return std::nullopt;
    const std::size_t prefab = m_recalls.back();
    m_recalls.pop_back();
    return prefab;
}

void StorySystem::set(FlagId flag, FlagValue value, Protagonist* player)
{
    const Flag& rules = m_story.flags[flag];
    value = std::clamp(value, 0, rules.most);
    const FlagValue was =
        std::exchange((rules.shared ? m_shared : player->values)[rules.slot], value);
    if (was == value)
        return;
    (rules.shared ? m_changedAt : player->changedAt)[rules.slot] = m_moment.time;
    if (!rules.key.empty()) {
        m_accounts.store(rules.shared ? 0 : player->account, rules.key, value);
        m_changed = true;
        if (player)
            player->changed = true;
    }
    m_revision += rules.shared;
    const std::span<Protagonist*> concerned =
        rules.shared ? std::span(m_players) : std::span(&player, 1);
    for (Protagonist* each : concerned)
        noteUntold(*each, flag);
    const auto [first, last] = m_story.rulesOn.equal_range(flag);
    for (const std::size_t rule : std::ranges::subrange(first, last) | std::views::values) {
        if (m_story.rules[rule].shared)
            reconsider(rule, flag, was, nullptr);
        for (Protagonist* each : concerned.first(m_story.rules[rule].shared ? 0 : concerned.size()))
            reconsider(rule, flag, was, each);
    }
}

void StorySystem::reconsider(std::size_t rule, FlagId flag, FlagValue was, Protagonist* player)
{
    const FlagView flags = flagsOf(player);
    const Conditions& when = m_story.rules[rule].effect.when;
    const bool held = std::ranges::all_of(when, [&](const Condition& it) {
        return it.admits(it.flag == flag ? was : flags[it.flag]);
    });
    if (held == flags.meets(when))
        return;
    if (!held)
        return enqueue(rule, player);
    // A timer starts again each time.
    if (auto waiting = (player ? player->waiting : m_waiting)[rule];
        waiting && m_story.rules[rule].after > Seconds::zero()) {
        waiting = false;
        std::erase_if(m_queue, [&](const Pending& pending) {
            return pending.rule == rule && pending.player == player;
        });
        std::make_heap(m_queue.begin(), m_queue.end());
    }
}

void StorySystem::enqueue(std::size_t rule, Protagonist* player)
{
    // One that waits begins a chain of its own, which is how something can blink for ever.
    const Seconds after = m_story.rules[rule].after;
    const int depth = after > Seconds::zero() ? 1 : m_depth + 1;
    auto waiting = (player ? player->waiting : m_waiting)[rule];
    if (waiting || depth > Story::kLongestChain)
        return;
    waiting = true;
    m_queue.push_back(
        {m_moment.time + (after > Seconds::zero() ? std::max(after, kRoomTick) : after),
         ++m_enqueued, rule, player, depth});
    std::push_heap(m_queue.begin(), m_queue.end());
}

void StorySystem::runRules()
{
    for (int run = 0;
         run < kMostRulesAtOnce && !m_queue.empty() && m_queue.front().due <= m_moment.time;
         ++run) {
        std::pop_heap(m_queue.begin(), m_queue.end());
        const Pending next = m_queue.back();
        m_queue.pop_back();
        (next.player ? next.player->waiting : m_waiting)[next.rule] = false;
        const Effect& effect = m_story.rules[next.rule].effect;
        m_depth = next.depth;
        if (flagsOf(next.player).meets(effect.when))
            perform(effect, next.player);
    }
    m_depth = 0;
}

void StorySystem::advance(const Moment& moment)
{
    // Timers that were armed before the first call count from it.
    if (!std::exchange(m_started, true)) {
        for (Pending& pending : m_queue)
            pending.due += moment.time;
    }
    m_moment = moment;
    if (m_story.flags.empty())
        return;
    set(kHourFlag, static_cast<FlagValue>(moment.hour) % 24, nullptr);
    runRules();
}

void StorySystem::advanceQuests(Protagonist& player)
{
    // It ends, since each round that changes anything takes a quest further.
    while (std::exchange(player.questsStale, false)) {
        for (const Quest& quest : m_story.quests) {
            const FlagView flags = flagsOf(&player);
            const Quest::Step* step = quest.stepAt(flags[quest.flag]);
            if (flags[quest.flag] == Quest::kDone ||
                !flags.meets(step ? step->effect.when : quest.when))
                continue;
            const bool last = step == &quest.steps.back();
            set(quest.flag, last ? Quest::kDone : flags[quest.flag] + 1, &player);
            if (step)
                perform(step->effect, &player);
            if (last && flags.meets(quest.reward.when))
                perform(quest.reward, &player);
        }
    }
}

void StorySystem::report(Protagonist& player)
{
    if (!player.anyUntold)
        return;
    m_records.clear();
    std::size_t flag = 0;
    for (; flag < player.untold.size() &&
           m_records.size() < kMostFlagsInAMessage * message::Flags::kRecordBytes;
         ++flag) {
        if (!player.untold[flag])
            continue;
        player.untold[flag] = false;
        m_records.append_range(
            std::bit_cast<std::array<std::uint8_t, sizeof(FlagId)>>(static_cast<FlagId>(flag)));
        m_records.append_range(
            std::bit_cast<std::array<std::uint8_t, sizeof(FlagValue)>>(flagsOf(&player)[flag]));
    }
    player.fighter.outbox->add(message::Flags{player.arriving, m_records});
    player.anyUntold = flag < player.untold.size();
    player.arriving = player.arriving && player.anyUntold;
}

Seconds StorySystem::ageOf(FlagId flag, const Protagonist& player) const
{
    const Flag& rules = m_story.flags[flag];
    return m_moment.time - (rules.shared ? m_changedAt : player.changedAt)[rules.slot];
}

} // namespace sf
