#include "world/reading/EffectReader.h"

#include <charconv>

namespace sf::reading {

namespace {

constexpr std::size_t kMostConditions = 16;
constexpr std::size_t kMostChanges = 16;
constexpr std::size_t kMostSayings = 65'535;

std::string_view withoutSpaces(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

} // namespace

EffectReader::EffectReader(const WorldFiles& files, World& world) : m_world(world)
{
    declare({.name = "hour",
             .shared = true,
             .start = static_cast<FlagValue>(world.startHour),
             .most = 23});
    m_names["hour"].writable = false;
    for (const TomlTable& top : files.tops()) {
        files.attempt([&] {
            const auto all = top.table("flag", "the flags");
            for (const std::string& name : all ? all->keys() : std::vector<std::string>())
                files.attempt([&] { declareOwn(*all, name, files.inherited(top)); });
        });
    }
    for (const TomlTable& quest : files.tables("quest", "a quest"))
        files.attempt([&] { declareQuest(quest); });
    for (const TomlTable& dialogue : files.tables("dialogue", "a dialogue"))
        files.attempt(
            [&] { m_story.dialogues.push_back({dialogue.uniqueName(m_story.dialogues)}); });
    for (const TomlTable& shop : files.tables("shop", "a shop"))
        files.attempt([&] { m_story.shops.push_back({shop.uniqueName(m_story.shops)}); });
    declareCourses();
    declareGarments();
}

void EffectReader::declareOwn(const TomlTable& all, const std::string& name, bool inherited)
{
    requireFlagName(all, name, name);
    if (m_names.contains(lowered(name)) && inherited)
        return;
    if (m_names.contains(lowered(name)))
        all.refuse(name, "there is already a flag named \"{}\"", name);
    // One that is refused is still declared, so that each use of it is not reported too.
    Flag& flag = m_story.flags[declare(
        {.name = name,
         .shared = all.hasTable(name) && all.table(name, "a flag")->flag("shared", false),
         .source = all.sourceOf(name)})];
    all.table(name, "a flag")->read([&](const TomlTable& own) {
        const std::uint16_t slot = flag.slot;
        flag = readFlag(own, name, lowered(name));
        flag.slot = slot;
    });
}

void EffectReader::declareQuest(const TomlTable& table)
{
    const std::string name = lowered(table.text("name"));
    requireFlagName(table, "name", name);
    if (m_names.contains(name + ".step"))
        table.refuse("name", "there is already a quest named \"{}\"", table.text("name"));
    const FlagId flag = declare({.name = name + ".step",
                                 .key = name + ".step",
                                 .most = Quest::kDone,
                                 .source = table.source()});
    m_names[name + ".step"] = m_names[name + ".started"] = {{flag}, false};
    m_names[name + ".done"] = {{flag, Quest::kDone}, false};
}

FlagId EffectReader::declareKept(const std::string& name, Flag flag)
{
    flag.name = flag.key = lowered(name);
    const FlagId id = declare(std::move(flag));
    m_names[lowered(name)].writable = false;
    return id;
}

void EffectReader::declareCourses()
{
    for (std::size_t index = 0; index < m_world.goals.size(); ++index) {
        const Goal& goal = m_world.goals[index];
        if (!goal.rewarded && !goal.race)
            continue;
        Course course{index,
                      declareKept(goal.name + ".reached", {.most = 1, .source = goal.source})};
        if (goal.race) {
            course.best = declareKept(goal.name + ".best", {.source = goal.source});
            course.record =
                declareKept(goal.name + ".record", {.shared = true, .source = goal.source});
        }
        m_story.courses.push_back(course);
    }
}

void EffectReader::declareGarments()
{
    for (const WearSlot slot : kWearSlots) {
        for (const auto& [number, wear] : std::views::enumerate((*m_world.content)[slot])) {
            if (!wear.free)
                m_story.garments.push_back(
                    {{slot, static_cast<std::uint8_t>(number)},
                     declareKept(wear.name + ".owned", {.most = 1, .source = m_world.source})});
        }
    }
}

FlagId EffectReader::declare(Flag flag)
{
    if (m_story.flags.size() == kMostFlags)
        throw FatalParseError(
            flag.source, "a world may have {} flags, counting those of each piece", kMostFlags);
    const auto id = static_cast<FlagId>(m_story.flags.size());
    const auto [entry, isNew] = m_names.try_emplace(lowered(flag.name), Named{{id}});
    entry->second.ambiguous = !isNew;
    flag.slot = m_slots[flag.shared]++;
    m_story.flags.push_back(std::move(flag));
    return id;
}

EffectReader::Named EffectReader::find(const TomlTable& table, Key key, const std::string& name,
                                       Scope scope) const
{
    if (const auto own = numberNamed<std::size_t>(scope.flags, name))
        return {{static_cast<FlagId>(scope.first + *own)}};
    const auto found = m_names.find(lowered(name));
    if (found == m_names.end()) {
        std::vector<std::string> known = std::views::keys(m_names) | std::ranges::to<std::vector>();
        known.append_range(scope.flags | std::views::transform(&Flag::name));
        const std::string hint = suggestionFor(name, known);
        table.refuse(key, "there is no flag named \"{}\"{}", name,
                     hint.empty() && !name.contains('.') ? "; declare it under [flag]" : hint);
    }
    if (found->second.ambiguous)
        table.refuse(
            key, "\"{}\" could mean several pieces or quests; give each a 'name' of its own", name);
    return found->second;
}

Condition EffectReader::parse(const TomlTable& table, Key key, std::string_view text,
                              Scope scope) const
{
    std::string_view rest = withoutSpaces(text);
    const bool negated = sameName(rest.substr(0, 4), "not ");
    rest.remove_prefix(negated ? 4 : 0);
    const std::size_t sign = std::min(rest.find_first_of("<>=!"), rest.size());
    const std::size_t afterSign = std::min(rest.find_first_not_of("<>=!", sign), rest.size());
    const std::string_view comparison = rest.substr(sign, afterSign - sign);
    const std::string_view name = withoutSpaces(rest.substr(0, sign));
    const std::string_view digits = withoutSpaces(rest.substr(afterSign));

    FlagValue number = -1;
    const char* end = std::to_address(digits.end());
    const bool whole = std::from_chars(std::to_address(digits.begin()), end, number).ptr == end &&
                       number >= 0 && number <= kLargestFlagValue;
    const std::map<std::string_view, Condition> tests{{"<", {0, 0, number - 1}},
                                                      {"<=", {0, 0, number}},
                                                      {">", {0, number + 1}},
                                                      {">=", {0, number}},
                                                      {"=", {0, number, number}},
                                                      {"==", {0, number, number}},
                                                      {"!=", {0, number, number, false}}};
    if (name.empty() || (!comparison.empty() && (!whole || !tests.contains(comparison))))
        table.refuse(
            key,
            R"("{}" is no condition; write one such as "key", "not key" or "coins >= 3", and several as a list)",
            text);

    const Condition named = find(table, key, std::string(name), scope); // NOLINT(*-slicing)
    Condition condition = comparison.empty() ? named : tests.at(comparison);
    condition.flag = named.flag;
    condition.inside = condition.inside != negated;
    return condition;
}

Conditions EffectReader::conditions(const TomlTable& table, Key key, Scope scope) const
{
    Conditions all;
    for (const std::string& text : table.has(key) ? table.texts(key) : std::vector<std::string>())
        all.push_back(parse(table, key, text, scope));
    if (all.size() > kMostConditions)
        table.refuse(key, "'{}' may list {} conditions", key, kMostConditions);
    return all;
}

/// TOML reads a name with a dot in it as a table within the table, unless it is in quotes.
void EffectReader::readChanges(const TomlTable& table, const std::string& prefix, bool adds,
                               Scope scope, Effect& effect) const
{
    for (const std::string& key : table.keys()) {
        if (prefix.empty() && table.hasTable(key)) {
            readChanges(*table.table(key, "the flags"), key + '.', adds, scope, effect);
            continue;
        }
        const Named named = find(table, key, prefix + key, scope);
        if (!named.writable)
            table.refuse(key, "only the game changes \"{}{}\"", prefix, key);
        if (effect.changes.size() == kMostChanges)
            table.refuse(key, "an effect may change {} flags", kMostChanges);
        const std::int64_t amount =
            table.hasFlag(key) && !adds
                ? table.flag(key, false)
                : table.whole(key, adds ? -kLargestFlagValue : 0, kLargestFlagValue);
        effect.changes.push_back({named.flag, static_cast<FlagValue>(amount), adds});
    }
}

FlagId EffectReader::flagNamed(const TomlTable& table, Key key) const
{
    const Named named = find(table, key, table.text(key), {});
    if (!named.writable)
        table.refuse(key, "only the game changes \"{}\"", table.text(key));
    return named.flag;
}

Garment EffectReader::garmentNamed(const TomlTable& table, Key key, const std::string& name) const
{
    const std::optional<WearId> wear = m_world.content->wearNamed(name);
    if (!wear)
        table.refuse(key, "there is no [wear] named \"{}\"", name);
    const auto found = std::ranges::find(m_story.garments, *wear, &Garment::wear);
    if (found == m_story.garments.end())
        table.refuse(key, "\"{}\" is free, so every player has it already", name);
    return *found;
}

std::size_t EffectReader::bodyNamed(const TomlTable& table, Key key) const
{
    const std::string name = table.text(key);
    const auto found = std::ranges::find_if(
        m_world.prefabs, [&](const Prefab& prefab) { return prefab.name == name && prefab.body; });
    if (found == m_world.prefabs.end())
        table.refuse(key, "'{}' names a prefab that has a 'body', and \"{}\" is none", key, name);
    return found - m_world.prefabs.begin();
}

void EffectReader::readGift(const TomlTable& table, const std::string& name, Effect& effect) const
{
    const Content& content = *m_world.content;
    if (content.wearNamed(name) && !findNamed(content.items, name))
        effect.changes.push_back({garmentNamed(table, "give", name).owned, 1});
    else
        effect.items.push_back(table.oneOf<Item>(content.items, "give", name));
}

Effect EffectReader::effect(const TomlTable& table, Key when, Scope scope)
{
    constexpr std::size_t kMostItemsGiven = 8;
    Effect effect{table.source(), when.empty() ? Conditions() : conditions(table, when, scope)};
    for (const Key key : {"set", "add"}) {
        if (const std::optional<TomlTable> changes = table.table(key, "the flags"))
            readChanges(changes->unlogged(), "", key == "add", scope, effect);
    }
    if (table.has("say")) {
        const auto [found, isNew] =
            m_sayings.try_emplace(table.words("say", kLongestText), m_sayings.size());
        if (found->second >= kMostSayings)
            throw FatalParseError(table.sourceOf("say"),
                                  "a world may have {} different things to 'say'", kMostSayings);
        if (isNew)
            m_story.sayings.push_back(found->first);
        effect.saying = found->second;
    }
    for (const std::string& name :
         table.has("give") ? table.texts("give") : std::vector<std::string>())
        readGift(table, name, effect);
    if (effect.items.size() > kMostItemsGiven)
        table.refuse("give", "'give' may list {} items", kMostItemsGiven);
    effect.experience = static_cast<int>(table.whole("experience", 0, 1'000'000, 0));
    if (table.has("travel"))
        effect.travel = table.oneOf<std::size_t>(m_world.places, "travel");
    if (table.has("shop"))
        effect.shop = table.oneOf<std::size_t>(m_story.shops, "shop");
    if (table.has("send_home"))
        effect.sendHome = bodyNamed(table, "send_home");
    return effect;
}

std::optional<Effect> EffectReader::innerEffect(const TomlTable& table, Key key)
{
    return table.table(key, formatted("'{}'", key)).transform([&](const TomlTable& inner) {
        return effect(inner, "when");
    });
}

std::size_t EffectReader::dialogueNamed(const TomlTable& table, Key key) const
{
    return table.oneOf<std::size_t>(m_story.dialogues, key);
}

void EffectReader::finish()
{
    const auto rewards = [](const Wilds& wilds) {
        return std::ranges::any_of(wilds.dens,
                                   [](const Den& den) { return den.defeated.has_value(); });
    };
    if (m_story.flags.size() == 1 && m_story.things.empty() && m_story.triggers.empty() &&
        m_story.rules.empty() && !m_story.chess.moved && !m_story.chess.won &&
        std::ranges::none_of(m_world.wilds, rewards))
        m_story.flags.clear();
    for (const auto& [index, trigger] : std::views::enumerate(m_story.triggers))
        m_story.triggerGrid.insert(index,
                                   boundsWhenPlaced(trigger.box, trigger.placement).footprint());
}

} // namespace sf::reading
