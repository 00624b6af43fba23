#pragma once

// The readers of each part of a world file, in the order that `readWorld` calls them.

#include "world/reading/Table.h"

#include <map>

namespace sf::reading {

/// The top-level tables of a world's file and of all that it includes, its own first.
using Files = std::vector<Table>;

/// The tables listed under `key` in all the files.
std::vector<Table> tablesOf(const Files& files, std::string_view key, const std::string& what);

/// Colours by name.
class Palette {
public:
    explicit Palette(const Files& files);

    /// The key's value is a palette name or "#rrggbb".
    std::shared_ptr<const Swatch> swatch(const Table& table, std::string_view key) const;
    Colour colour(const Table& table, std::string_view key, Colour fallback) const;

private:
    std::map<std::string, std::shared_ptr<const Swatch>> m_swatches;
};

std::vector<Prefab> readPrefabs(const Files& files, const Palette& palette);

/// The indices of the prefabs that the table's "prefab" names.
std::vector<std::size_t> prefabsNamedIn(const Table& table, const World& world);

/// Terrain, roads and paving.
void readGround(const Files& files, const Palette& palette, World& world);

/// Regions, pieces and rows, with their pads and lamps.
void readPieces(const Files& files, World& world);

void readScatter(const Files& files, const Palette& palette, World& world);

/// Places, routes, vehicles, crowds and goals.
void readPlay(const Files& files, World& world);

/// `name` is the value, or one of the values, of `key`.
const Road& roadNamed(const Table& table, std::string_view key, const std::string& name,
                      const World& world);

/// Refuses a point that lies outside the world.
void requireInside(const World& world, Vec2 point, const Table& table, std::string_view key);

} // namespace sf::reading
