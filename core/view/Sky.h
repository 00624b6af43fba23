#pragma once

#include "base/Random.h"
#include "geometry/Mesh.h"

namespace sf {

/// Dome, stars, sun, moon and clouds as one mesh, back to front. Positions are directions, and
/// `resources/shaders/sky.vert` colours and moves each part by its tag.
Mesh skyMesh(Seed seed);

/// A disc of radius 1 in the ground's plane, white at the centre and black at the rim, for lamp
/// halos and blob shadows.
Mesh softDiscMesh();

} // namespace sf
