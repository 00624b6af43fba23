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

void readLairs(const TomlTable& table, const World& world, Wilds& wilds)
{
    const std::vector<Breed> bosses = bossesOf(table, *world.content);
    const auto lairs = table.positions("lairs");
    if (lairs.size() > Wilds::kMostLairs)
        table.refuse("lairs", "the wilds may have {} lairs", Wilds::kMostLairs);
    if (lairs.size() > bosses.size())
        table.refuse("lairs", "there are more lairs than bosses ({})", bosses.size());
    if (lairs.size() < bosses.size() && table.has("bosses"))
        table.refuse("bosses", "there are more bosses than lairs ({})", lairs.size());
    for (const auto& [at, boss] : std::views::zip(lairs, bosses)) {
        const Vec2 point{at.front(), at.back()};
        if (!wilds.contains(point))
            table.refuse("lairs", "a lair must lie inside the wilds' points");
        wilds.dens.push_back({world.onGround(point), boss, 1, wilds.dens.size()});
    }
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

void readWilds(const TomlTable& table, World& world)
{
    if (world.wilds)
        table.refuse("points", "this world already has its wilds");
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
    if (table.has("lairs"))
        readLairs(table, world, wilds);
    readCaches(table, world, wilds);
    const std::size_t monsters = table.whole("monsters", 0, Wilds::kMostMonsters);
    if (monsters + wilds.dens.size() > Wilds::kMostDens)
        table.refuse("monsters", "the wilds may have {} monsters and bosses", Wilds::kMostDens);
    if (monsters > 0 && std::ranges::none_of(world.content->breeds, &BreedRules::isCommon))
        table.refuse("monsters", "every monster is a boss or has a 'weight' of 0");
    if (!wilds.settle(world, monsters))
        table.refuse("monsters", "there is not enough level, dry, open ground for so many");
    world.wilds = std::move(wilds);
}

void readChess(const TomlTable& table, World& world)
{
    table.has("name"); // Only tells which of the island's boards it replaces.
    if (world.chess)
        table.refuse("at", "this world already has its chessboard");
    const auto [at, y] = table.position("at");
    requireInside(world, at, table, "at");
    const float height = y.value_or(world.onGround(at).y) + table.number("above", {-500, 500}, 0);
    world.chess = Placement{lifted(at, height), table.angle("turn")};
}

} // namespace

void readWildsAndChess(const WorldFiles& files, World& world)
{
    files.readEach("wilds", "the wilds", readWilds, world);
    files.readEach("chess", "a chessboard", readChess, world);
}

} // namespace sf::reading
