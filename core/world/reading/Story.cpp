#include "world/reading/Sections.h"

namespace sf::reading {

namespace {

constexpr std::size_t kMostTriggers = 20'000;
constexpr std::size_t kMostRules = 1024;
constexpr std::size_t kMostQuests = 128;
constexpr std::size_t kMostSteps = 32;
constexpr std::size_t kMostLines = 8192;
constexpr std::size_t kMostLinesInADialogue = 256;

void readTrigger(const TomlTable& table, EffectReader& effects, World& world)
{
    if (world.story.triggers.size() >= kMostTriggers)
        table.refuse("at", "a world may have {} triggers and actions on a touch", kMostTriggers);
    table.has("name"); // Only tells which of the island's it replaces.
    const auto [at, y] = table.position("at");
    requireInside(world, at, table, "at");
    const Vec3 size = table.triple("size", {0.05F, 250});
    const Vec3 corner = -lifted(flat(size) / 2.0F, 0);
    Trigger trigger{{lifted(at, y.value_or(world.onGround(at).y)), table.heading()},
                    {corner, corner + size}};
    if (table.has("by"))
        trigger.by = effects.bodyNamed(table, "by");
    else if (table.has("while"))
        trigger.activity = table.choice<Activity>("while", kActivityNames);
    trigger.enter = effects.effect(table, "when");
    trigger.leave = effects.innerEffect(table, "leave");
    world.story.triggers.push_back(std::move(trigger));
}

void readRule(const TomlTable& table, EffectReader& effects, Story& story)
{
    if (story.rules.size() == kMostRules)
        table.refuse("when", "a world may have {} rules", kMostRules);
    table.has("name");
    Rule rule{effects.effect(table, "when"), Seconds(table.number("after", {0, 3600}, 0))};
    const Effect& effect = rule.effect;
    if (effect.when.empty())
        table.refuse("when", "a rule needs 'when'");
    const auto isShared = [&](const auto& user) { return story.flags[user.flag].shared; };
    rule.shared = std::ranges::all_of(effect.when, isShared) &&
                  std::ranges::all_of(effect.changes, isShared) && effect.items.empty() &&
                  effect.experience == 0 && !effect.travel && !effect.shop;
    std::set<FlagId> tested;
    for (const Condition& condition : effect.when) {
        rule.undoes =
            rule.undoes || std::ranges::contains(effect.changes, condition.flag, &FlagChange::flag);
        if (tested.insert(condition.flag).second)
            story.rulesOn.emplace(condition.flag, story.rules.size());
    }
    story.rules.push_back(std::move(rule));
}

/// The first piece of the prefab that `key` names.
std::size_t pieceOf(const TomlTable& table, Key key, const World& world)
{
    const std::string name = table.text(key);
    const auto piece = std::ranges::find(
        world.pieces, numberNamed<std::size_t>(world.prefabs, name), &Piece::prefab);
    if (piece == world.pieces.end())
        table.refuse(key, "'{}' names the prefab of a piece, and no piece is a \"{}\"", key, name);
    return piece - world.pieces.begin();
}

void readQuest(const TomlTable& table, const WorldFiles& files, EffectReader& effects, World& world)
{
    std::vector<Quest>& quests = world.story.quests;
    if (quests.size() == kMostQuests)
        table.refuse("name", "a world may have {} quests", kMostQuests);
    Quest quest{table.uniqueName(quests), table.words("title", EffectReader::kLongestLabel),
                table.source()};
    requireFlagName(table, "name", lowered(quest.name));
    quest.flag = effects.flagOfQuest(quest.name);
    quest.when = effects.conditions(table, "when");
    quest.reward = effects.innerEffect(table, "reward").value_or(Effect{table.source()});
    for (const TomlTable& step : table.tables("steps", "a step", kMostSteps)) {
        Quest::Step& read = quest.steps.emplace_back(step.words("text", EffectReader::kLongestText),
                                                     effects.effect(step, "until"));
        if (read.effect.when.empty())
            step.refuse("until", "a step needs 'until', the condition that finishes it");
        if (step.has("at")) {
            const auto [at, y] = step.position("at");
            requireInside(world, at, step, "at");
            read.at = world.positionOf({.at = at, .y = y});
        }
        if (step.has("follow"))
            read.follow = pieceOf(step, "follow", world);
    }
    if (quest.steps.empty())
        table.refuse("steps", "a quest needs 'steps'");
    quest.inherited = files.inherited(table);
    quests.push_back(std::move(quest));
}

void readDialogue(const TomlTable& table, EffectReader& effects, Story& story)
{
    const std::optional<std::size_t> index =
        numberNamed<std::size_t>(story.dialogues, table.text("name"));
    const std::vector<TomlTable> tables = table.tables("lines", "a line", kMostLinesInADialogue);
    const std::size_t first = story.lines.size();
    if (!index)
        throw ParseError();
    if (tables.empty() || first + tables.size() > kMostLines)
        table.refuse("lines", "a dialogue needs 'lines', and a world may have {}", kMostLines);

    std::vector<Dialogue> names;
    names.reserve(tables.size());
    for (const TomlTable& line : tables)
        names.push_back({line.has("name") ? line.uniqueName(names) : ""});
    const auto nextOf = [&](const TomlTable& from) {
        LineChoices next;
        for (const std::string& name :
             from.has("next") ? from.texts("next") : std::vector<std::string>())
            next.push_back(first + from.oneOf<std::size_t>(names, "next", name));
        return next;
    };
    std::vector<Line> lines;
    for (const TomlTable& line : tables) {
        Line& read = lines.emplace_back(line.words("text", EffectReader::kLongestText),
                                        effects.effect(line, "when"));
        read.next = nextOf(line);
        for (const TomlTable& answer : line.tables("choices", "a choice", Line::kMostAnswers))
            read.answers.push_back({answer.words("text", EffectReader::kLongestLabel),
                                    effects.effect(answer, "when"), nextOf(answer)});
    }
    story.lines.append_range(lines);
    story.dialogues[*index].lines.assign_range(std::views::iota(first, story.lines.size()));
}

void readShop(const TomlTable& table, EffectReader& effects, Story& story)
{
    constexpr std::size_t kMostShops = 256;
    constexpr std::size_t kMostWares = 128;
    const auto index = numberNamed<std::size_t>(story.shops, table.text("name"));
    if (!index)
        throw ParseError();
    if (*index >= kMostShops)
        table.refuse("name", "a world may have {} shops", kMostShops);
    Shop& shop = story.shops[*index];
    shop.title = table.words("title", EffectReader::kLongestLabel, shop.name);
    shop.currency = effects.flagNamed(table, "currency");
    for (const TomlTable& ware : table.tables("wares", "a ware", kMostWares))
        shop.wares.push_back({effects.garmentNamed(ware, "wear", ware.text("wear")),
                              static_cast<FlagValue>(ware.whole("price", 0, kLargestFlagValue))});
    if (shop.wares.empty())
        table.refuse("wares", "a shop needs 'wares'");
}

/// The rest of a goal was read before the world had flags.
void readReward(const TomlTable& goal, EffectReader& effects, World& world)
{
    const auto index = numberNamed<std::size_t>(world.goals, goal.nameIfAny());
    const auto course = std::ranges::find(world.story.courses, index, &Course::goal);
    if (const auto reward = goal.table("reward", "'reward'");
        reward && course != world.story.courses.end())
        reward->read([&](const TomlTable& own) { course->reward = effects.effect(own, "when"); });
}

} // namespace

void readStory(const WorldFiles& files, EffectReader& effects, World& world)
{
    files.readEach("trigger", "a trigger", readTrigger, effects, world);
    files.readEach("rule", "a rule", readRule, effects, world.story);
    files.readEach("quest", "a quest", readQuest, files, effects, world);
    files.readEach("dialogue", "a dialogue", readDialogue, effects, world.story);
    files.readEach("shop", "a shop", readShop, effects, world.story);
    for (const TomlTable& goal : files.tables("goal", "a goal"))
        files.attempt([&] { readReward(goal, effects, world); });
}

} // namespace sf::reading
