#pragma once

#include "combat/Weapons.h"
#include "geometry/Mesh.h"

namespace sf {

/// A weapon is gripped at the origin and points up, with its edge to the north.
Mesh itemMesh(Item item);

} // namespace sf
