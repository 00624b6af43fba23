#include "world/reading/Sections.h"

namespace sf::reading {
namespace {

void readLairs(const TomlTable& table, const World& world, Wilds& wilds)
{
    for (const std::vector<float>& at : table.positions("lairs")) {
        const Vec2 point{at.front(), at.back()};
        if (wilds.dens.size() == Wilds::kMostLairs)
            table.refuse("lairs", std::format("there are only {} bosses", Wilds::kMostLairs));
        if (!wilds.contains(point))
            table.refuse("lairs", "a lair must lie inside the wilds' points");
        wilds.dens.push_back({world.onGround(point), 1, wilds.dens.size()});
    }
}

void readCaches(const TomlTable& table, const World& world, Wilds& wilds)
{
    for (const TomlTable& cache : table.tables("caches", "a cache")) {
        const int weapon = static_cast<int>(cache.whole("weapon", 1, Wilds::kWeaponCount)) - 1;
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
    if (!wilds.settle(world, table.whole("monsters", 0, Wilds::kMostMonsters)))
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
    files.readEach("wilds", "the wilds", [&](const TomlTable& table) { readWilds(table, world); });
    files.readEach("chess", "a chessboard", [&](const TomlTable& table) { readChess(table, world); });
}

} // namespace sf::reading
