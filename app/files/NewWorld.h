#pragma once

#include "world/World.h"

#include <QString>

#include <expected>

namespace sf {

/// Writes a small world, or one that extends the island, with an id of its own. It makes the file's
/// folder, and never replaces a file.
std::expected<void, QString> createWorld(const QString& path, bool fromIsland);

/// Whether the world has an id, and may have been played without it. What is kept under its name
/// and seed is then its own. One from `createWorld` has no past, whoever else had its name.
bool wasGivenItsIdLater(const World& world);

} // namespace sf
