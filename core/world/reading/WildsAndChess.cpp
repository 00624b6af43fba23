#include "world/reading/Sections.h"

namespace sf::reading {
namespace {

/// Those that "bosses" names, or else all, in their order.
std::vector<Breed> bossesOf(const TomlTable& table, const Content& content)
{
    std::vector<Breed> bosses;
    if (!table.has("bosses")) {
        std::ranges::copy_if(content.allBreeds(), std::back_inserter(bosses),
                             [&](Breed breed) { return content[breed].boss; });
        return bosses;
    }
    for (const std::string& name : table.texts("bosses")) {
        if (!content[bosses.emplace_back(table.oneOf<Breed>(content.breeds, "bosses", name))].boss)
            table.refuse("bosses", "\"{}\" is no boss; give it boss = true", name);
    }
    return bosses;
}

void readLairs(const TomlTable& table, EffectReader& effects, const World& world, Wilds& wilds)
{
    const std::vector<Breed> bosses = bossesOf(table, *world.content);
    const auto lairs = table.positions("lairs");
    std::size_t earlier = 0;
    for (const Wilds& other : world.wilds)
        earlier +=
            std::ranges::count_if(other.dens, [](const Den& den) { return den.lair.has_value(); });
    if (earlier + lairs.size() > Wilds::kMostLairs)
        table.refuse("lairs", "the wilds may have {} lairs", Wilds::kMostLairs);
    if (lairs.size() > bosses.size())
        table.refuse("lairs", "there are more lairs than bosses ({})", bosses.size());
    if (lairs.size() < bosses.size() && table.has("bosses"))
        table.refuse("bosses", "there are more bosses than lairs ({})", lairs.size());
    for (const auto& [lair, boss] : std::views::zip(lairs, bosses)) {
        const Vec2 point = lair.at;
        if (!wilds.contains(point))
            table.refuse("lairs", "a lair must lie inside the wilds' points");
        wilds.dens.push_back({wilds.surfaceAt(world, point), boss, 1, earlier + wilds.dens.size()});
    }
    const std::vector<TomlTable> prizes =
        table.tables("bosses_defeated", "a boss's effects", lairs.size());
    for (const auto& [den, prize] : std::views::zip(wilds.dens, prizes))
        den.defeated = effects.effect(prize, "when");
}

/// The monsters that are put in a place of their own.
void readDens(const TomlTable& table, EffectReader& effects, const World& world, Wilds& wilds)
{
    for (const TomlTable& den : table.tables("dens", "a den", Wilds::kMostDens)) {
        const Vec2 at = den.pair("at", kCoordinate);
        if (!wilds.contains(at))
            den.refuse("at", "a den must lie inside the wilds' points");
        wilds.dens.push_back({wilds.surfaceAt(world, at),
                              den.oneOf<Breed>(world.content->breeds, "monster"),
                              1,
                              {},
                              effects.innerEffect(den, "defeated")});
    }
}

/// Those that "breeds" names, or else all the common ones.
std::vector<Breed> strewnBreedsOf(const TomlTable& table, const Content& content)
{
    std::vector<Breed> breeds;
    if (!table.has("breeds"))
        std::ranges::copy_if(content.allBreeds(), std::back_inserter(breeds),
                             [&](Breed breed) { return content[breed].isCommon(); });
    for (const std::string& name :
         table.has("breeds") ? table.texts("breeds") : std::vector<std::string>())
        breeds.push_back(table.oneOf<Breed>(content.breeds, "breeds", name));
    return breeds;
}

void readCaches(const TomlTable& table, const World& world, Wilds& wilds)
{
    for (const TomlTable& cache : table.tables("caches", "a cache")) {
        const Item weapon = cache.hasNumber("weapon")
                                ? static_cast<Item>(cache.whole("weapon", 1, ItemRules::kSlots) - 1)
                                : cache.oneOf<Item>(world.content->items, "weapon");
        if (!isWeapon(weapon))
            cache.refuse("weapon", "a cache holds a weapon");
        if (std::ranges::contains(wilds.caches, weapon, &Cache::weapon))
            cache.refuse("weapon", "this weapon already has a cache");
        const auto [at, y] = cache.position("at");
        requireInside(world, at, cache, "at");
        wilds.caches.push_back({weapon, world.positionOf({.at = at, .y = y})});
    }
}

void readWilds(const TomlTable& table, EffectReader& effects, World& world)
{
    if (world.wilds.size() == Wilds::kMostDens)
        table.refuse("points", "a world may have {} wilds", Wilds::kMostDens);
    const auto [gate, y] = table.position("gate");
    requireInside(world, gate, table, "gate");
    Wilds wilds{{table.text("name", "wilds"), gate, table.angle("turn"), y},
                pointsInside(table, world)};
    if (wilds.outline.size() < 3)
        table.refuse("points", "the wilds need three points or more round them");
    if (wilds.contains(gate))
        table.refuse("gate",
                     "the gate must lie outside the wilds' points, where the fallen are safe");
    for (const Vec2 point : wilds.outline)
        wilds.bounds.include(point);
    if (table.has("floor"))
        wilds.floor = table.number("floor", kAltitude);
    if (table.has("lairs"))
        readLairs(table, effects, world, wilds);
    readDens(table, effects, world, wilds);
    readCaches(table, world, wilds);
    const std::size_t monsters = table.whole("monsters", 0, Wilds::kMostMonsters,
                                             table.has("dens") ? std::optional(0) : std::nullopt);
    const auto elsewhere =
        std::ranges::distance(world.wilds | std::views::transform(&Wilds::dens) | std::views::join);
    if (elsewhere + monsters + wilds.dens.size() > Wilds::kMostDens)
        table.refuse("monsters", "the wilds may have {} monsters and bosses", Wilds::kMostDens);
    wilds.breeds = strewnBreedsOf(table, *world.content);
    if (monsters > 0 && wilds.breeds.empty())
        table.refuse("monsters", "every monster is a boss or has a 'weight' of 0");
    if (!wilds.settle(world, monsters))
        table.refuse("monsters", "there is not enough level, dry, open ground for so many");
    const std::optional<Effect> defeated = effects.innerEffect(table, "defeated");
    for (Den& den : wilds.dens)
        den.defeated = den.defeated ? den.defeated : defeated;
    world.wilds.push_back(std::move(wilds));
}

void readChess(const TomlTable& table, EffectReader& effects, World& world)
{
    table.has("name"); // Only tells which of the island's boards it replaces.
    if (world.chess)
        table.refuse("at", "this world already has its chessboard");
    const auto [at, y] = table.position("at");
    requireInside(world, at, table, "at");
    const float height = y.value_or(world.onGround(at).y) + table.number("above", kLift, 0);
    world.chess = Placement{lifted(at, height), table.angle("turn")};
    ChessStory& story = world.story.chess;
    story.moved = effects.innerEffect(table, "moved");
    story.won = effects.innerEffect(table, "won");
    if (!table.has("opponent"))
        return;
    const std::string name = table.text("opponent");
    const auto found = std::ranges::find_if(world.story.things, [&](const Thing& thing) {
        const Piece& piece = world.pieces[thing.piece];
        return thing.round && sameName(piece.name, name) &&
               world.prefabs[piece.prefab].walker->figure;
    });
    if (found == world.story.things.end())
        table.refuse(
            "opponent",
            "'opponent' names the piece of a person who has no model or parts, and \"{}\" is none",
            name);
    story.opponent = found->piece;
}

} // namespace

void readWildsAndChess(const WorldFiles& files, EffectReader& effects, World& world)
{
    files.readEach("wilds", "the wilds", readWilds, effects, world);
    files.readEach("chess", "a chessboard", readChess, effects, world);
}

} // namespace sf::reading
