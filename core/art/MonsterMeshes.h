#pragma once

#include "combat/Breed.h"
#include "geometry/Mesh.h"

namespace sf {

/// A body at its real size, standing on the origin and facing north.
Mesh bodyMesh(Breed breed);

/// One mesh serves every leg and arm. It hangs 1 below the origin, and takes the first dye.
Mesh pawMesh();

/// A pair of limbs, of which this is the right one.
struct LimbPair {
    Vec3 joint{};
    float length = 0; ///< 0 for none.
    float girth = 0;
};

struct Anatomy {
    LimbPair hind;
    LimbPair fore;
    bool upright = false; ///< Its forelimbs are arms.
    std::uint32_t limbDye = 0;
};

const Anatomy& anatomyOf(Breed breed);

} // namespace sf
