#pragma once

// The readers of each part of a world file, in the order that `readWorld` calls them.

#include "world/reading/EffectReader.h"
#include "world/reading/PrefabLibrary.h"

namespace sf::reading {

/// Weapons, pickups, attacks, monsters, kinds of vehicle, particles and the sea's colours.
void readContent(const WorldFiles& files, PrefabLibrary& library, World& world);
/// Terrain, paint, waters, roads and paving.
void readGround(const WorldFiles& files, const Palette& palette, World& world);

/// Lakes and rivers, on the painted land.
void readWaters(const WorldFiles& files, World& world);

/// Interiors and holes, once the ground is final.
void readHollows(const WorldFiles& files, World& world);

StreamingOverrides readStreaming(const TomlTable& table, bool ofTheWorld);

/// A piece that moves or acts, and the table that placed it.
struct LivelyPiece {
    std::size_t piece;
    TomlTable table;
};

/// Regions, pieces, rows and scenes, with their pads and lamps.
std::vector<LivelyPiece> readPieces(const WorldFiles& files, PrefabLibrary& library, World& world);

void readScatter(const WorldFiles& files, PrefabLibrary& library, World& world);

/// Places, routes, vehicles, crowds, goals, ambiences and the weather.
void readGameplay(const WorldFiles& files, World& world);

/// The flags, states, actions and rounds of pieces.
void readThings(const WorldFiles& files, const PrefabLibrary& library,
                std::span<const LivelyPiece> pieces, EffectReader& effects, World& world);

/// Triggers, rules, quests, dialogues, shops and the goals' rewards.
void readStory(const WorldFiles& files, EffectReader& effects, World& world);

/// The wilds and the chessboard.
void readWildsAndChess(const WorldFiles& files, EffectReader& effects, World& world);

/// `name` is the value, or one of the values, of `key`.
const Road& roadNamed(const WorldFiles& files, const TomlTable& table, Key key,
                      const std::string& name, const World& world);

/// Refuses a point that lies outside the world.
void requireInside(const World& world, Vec2 point, const TomlTable& table, Key key);

/// The table's "points", refused if any lies outside the world.
std::vector<Vec2> pointsInside(const TomlTable& table, const World& world);

} // namespace sf::reading
