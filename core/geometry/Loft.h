#pragma once

#include "geometry/Mesh.h"

#include <initializer_list>

namespace sf {

/// One horizontal ellipse of a loft.
struct LoftRing {
    float y = 0;
    Vec2 radius{}; ///< Along x and z. Zero closes the loft.
    Colour colour{1};
    float z = 0; ///< Moves the ring's centre.
};

/// Adds a smooth skin over `rings`, given from the bottom up, with its axis through `origin`.
void addLoft(Mesh& mesh, Vec3 origin, int sides, Finish finish, std::span<const LoftRing> rings);

inline void addLoft(Mesh& mesh, Vec3 origin, int sides, Finish finish,
                    std::initializer_list<LoftRing> rings)
{
    addLoft(mesh, origin, sides, finish, std::span(rings));
}

} // namespace sf
