#pragma once

#include "gltf/Materials.h"
#include "gltf/Meshes.h"

namespace sf::gltf {

/// Where one of a primitive's vertices goes.
struct VertexPlace {
    Mat4 transform{1};
    Influences influences;
};

/// Refuses a length that is not a number, or is beyond a million.
void requireNumber(float value);

/// Adds three painted corners for each of a primitive's triangles, and its texture if that is new.
void addCorners(const MeshPrimitive& primitive, Materials& materials,
                std::vector<ModelVertex>& corners, std::vector<TexturePtr>& textures,
                const std::function<VertexPlace(std::size_t vertex)>& placeOf);

} // namespace sf::gltf
