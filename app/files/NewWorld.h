#pragma once

#include "world/World.h"

#include <QString>

namespace sf {

/// What a new world begins as.
enum class Starter : std::uint8_t { Blank, Hamlet, Island };

/// Gives it an id of its own. It makes the file's folder, and never replaces a file.
std::expected<void, QString> createWorld(const QString& path, Starter kind);

/// Whether the world has an id but may have been played without it, so that what is stored under
/// its name and seed belongs to it. This is never true of a world from `createWorld`.
bool wasGivenItsIdLater(const World& world);

} // namespace sf
