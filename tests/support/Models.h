#pragma once

#include "base/Math.h"

#include <string>
#include <vector>

namespace sf::test {

/// A .gltf file with one mesh of these triangles, one material and one node. A corner's texture
/// coordinates are (x, 1 - y). The keys of `patch`, a JSON object, replace the file's own.
std::string gltfOf(const std::vector<Vec3>& corners, const std::string& patch = "{}");

/// The same as a .glb file.
std::string glbOf(const std::vector<Vec3>& corners, const std::string& patch = "{}");

/// A patch that gives the material a picture.
std::string texturedBy(const std::string& picture, const std::string& alphaMode = "OPAQUE");

/// From the origin to (1, 1, 0), facing +z.
std::vector<Vec3> squareCorners();

/// Closed, and facing out.
std::vector<Vec3> boxCorners(const Box& box);

} // namespace sf::test
