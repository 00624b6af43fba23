#pragma once

#include "view/DrawListBuilder.h"

namespace sf {

/// Dome, stars, sun, moon and clouds as one mesh, back to front. Positions are directions, and
/// `resources/shaders/sky.vert` colours and moves each part by its tag.
Mesh skyMesh(Seed seed);

/// Lists the parts of a `skyMesh` that show, and the whole of it if the sea `mirrors`. Call it once
/// the sea is listed.
void addSky(DrawListBuilder& builder, MeshId sky, bool mirrors);

/// A disc of radius 1 in the ground's plane, white at the centre and black at the rim, for lamp
/// halos and blob shadows.
Mesh softDiscMesh();

} // namespace sf
