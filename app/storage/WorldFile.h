#pragma once

#include "world/WorldReader.h"

#include <QString>

namespace sf {

/// The built-in world.
constexpr const char* kIsland = ":/worlds/island/world.toml";

/// Reads a world from disk or from the program's resources. A folder stands for its world.toml.
std::expected<WorldPtr, Problem> loadWorld(const QString& path);

} // namespace sf
