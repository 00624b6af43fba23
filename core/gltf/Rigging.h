#pragma once

#include "gltf/Materials.h"
#include "gltf/Nodes.h"

namespace sf::gltf {

/// Ties every vertex of a scene to joints: those of its skin, or else one for its node. Vertices
/// are moved to about where the file's pose has them, so that they can be simplified as one mesh.
RiggedModel riggedModelOf(const SceneObject& scene, Nodes& nodes, Materials& materials);

} // namespace sf::gltf
