#pragma once

#include "geometry/Loft.h"
#include <functional>

namespace sf {

/// A rounded lump, a little darker underneath.
void addLump(Mesh& mesh, Vec3 centre, Vec3 radius, int sides, Colour colour,
             Finish finish = Finish::Plain);

/// A rod that tapers from one radius to another, and is closed at both ends.
void addRod(Mesh& mesh, Vec3 from, Vec3 to, Vec2 radii, int sides, Colour colour,
            Finish finish = Finish::Plain);

/// A rough stone with flat faces.
void addStone(Mesh& mesh, Vec3 centre, Vec3 radius, int sides, Colour colour, Finish finish);

/// Adds a copy of `part`. `transform` must not mirror it.
void addCopy(Mesh& mesh, const Mesh& part, const Mat4& transform);

/// The same, with a transform for each vertex.
void addCopy(Mesh& mesh, const Mesh& part,
             const std::function<Mat4(std::size_t vertex)>& transformOf);

} // namespace sf
