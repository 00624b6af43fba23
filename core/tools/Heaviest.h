#pragma once

#include "runtime/Runtime.h"

namespace sf {

/// One draw call of the main pass.
struct HeavyMesh {
    std::string name;
    int triangles = 0; ///< Of one copy, after culling.
    int instances = 0;
    bool castsShadow = false;

    std::int64_t total() const { return std::int64_t{triangles} * instances; }
};

/// The 15 with the most triangles in the frame last presented, heaviest first. The frame should
/// be one that redrew the shadow map.
std::vector<HeavyMesh> heaviestMeshes(const Runtime& runtime);

} // namespace sf
