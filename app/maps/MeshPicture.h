#pragma once

#include "geometry/Mesh.h"

#include <QImage>

namespace sf {

/// A small picture of a mesh, outlined, on a clear ground. What lies flat is seen from higher up,
/// and what is long and thin leans. Only what is worn or driven has `dyes`, and that faces north.
QImage pictureOf(const Mesh& mesh, const std::optional<std::array<Colour, 2>>& dyes = {});

} // namespace sf
