#pragma once

// The readers of each part of a world file, in the order that `readWorld` calls them.

#include "world/reading/PrefabLibrary.h"

namespace sf::reading {

/// Weapons, pickups, attacks, monsters, kinds of vehicle and the sea's colours.
void readContent(const WorldFiles& files, const Palette& palette, World& world);
/// Terrain, roads and paving.
void readGround(const WorldFiles& files, const Palette& palette, World& world);

/// Regions, pieces, rows and scenes, with their pads and lamps.
void readPieces(const WorldFiles& files, PrefabLibrary& library, World& world);

void readScatter(const WorldFiles& files, PrefabLibrary& library, World& world);

/// Places, routes, vehicles, crowds and goals.
void readGameplay(const WorldFiles& files, World& world);

/// The wilds and the chessboard.
void readWildsAndChess(const WorldFiles& files, World& world);

/// `name` is the value, or one of the values, of `key`.
const Road& roadNamed(const WorldFiles& files, const TomlTable& table, Key key,
                      const std::string& name, const World& world);

/// Refuses a point that lies outside the world.
void requireInside(const World& world, Vec2 point, const TomlTable& table, Key key);

/// The table's "points", refused if any lies outside the world.
std::vector<Vec2> pointsInside(const TomlTable& table, const World& world);

} // namespace sf::reading
