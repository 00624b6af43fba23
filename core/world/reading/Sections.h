#pragma once

// The readers of each part of a world file, in the order that `readWorld` calls them.

#include "world/reading/Shelf.h"

namespace sf::reading {

/// Terrain, roads and paving.
void readGround(const Files& files, const Palette& palette, World& world);

/// Regions, pieces, rows and scenes, with their pads and lamps.
void readPieces(const Files& files, Shelf& shelf, World& world);

void readScatter(const Files& files, Shelf& shelf, World& world);

/// Places, routes, vehicles, crowds and goals.
void readPlay(const Files& files, World& world);

/// The wilds and the chessboard.
void readPastimes(const Files& files, World& world);

/// `name` is the value, or one of the values, of `key`.
const Road& roadNamed(const Files& files, const Table& table, std::string_view key,
                      const std::string& name, const World& world);

/// Refuses a point that lies outside the world.
void requireInside(const World& world, Vec2 point, const Table& table, std::string_view key);

/// The table's "points", refused if any lies outside the world.
std::vector<Vec2> pointsInside(const Table& table, const World& world);

} // namespace sf::reading
