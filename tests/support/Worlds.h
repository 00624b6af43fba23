#pragma once

#include "world/WorldReader.h"

#include <map>
#include <optional>

namespace sf::test {

using MemoryFiles = std::map<std::string, std::string>;

/// Reads "world.toml" from among files that exist only in memory. A picture there is a square
/// of raw pixels.
WorldReading readAll(const MemoryFiles& files, WorldSources supply = {});
std::expected<WorldPtr, Problem> readFiles(const MemoryFiles& files);

/// A world with `body` in it, flat unless that says otherwise, whose spawn is the origin. It has
/// the prefabs "hut" (a solid 4 m cube) and "lamp" (which shines at 3 m).
WorldPtr worldWith(const std::string& body, int size = 4096, MemoryFiles others = {});
std::string textWith(const std::string& body, int size = 4096);

/// A [[piece]] table.
std::string piece(std::string_view prefab, Vec2 at, std::string_view more = {});

/// A chessboard 1.8 m north of the origin, on a table with its two stools.
std::string chessTable();

WorldPtr island();

/// The path of one of the outside files that lie beside the project, or nothing if they are absent.
std::optional<std::string> outsideFile(const std::string& name);

/// Empty if it cannot be read.
std::string fileText(const std::string& path);

/// The TOML examples of a page of the manual, one after another, with the model that they name.
MemoryFiles examplesOf(const std::string& page);

/// tests/worlds/castle-town.toml with its models. Empty if the outside files are absent.
MemoryFiles castleTown();

/// Reads a world from the disk, without its textures.
WorldPtr worldAt(const std::string& path);

} // namespace sf::test
