#pragma once

// Places as people type and paste them.

#include "world/World.h"

#include <QString>

namespace sf {

/// A place's name, or X,Z or X,Y,Z with or without square brackets.
std::expected<Place, QString> parsePlace(const World& world, const QString& text);

/// The `at` and `turn` of a piece or a place. A point on the ground is given no height.
QString tomlOf(const World& world, Vec3 point, float heading);

} // namespace sf
