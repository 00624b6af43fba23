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

/// A frame that keeps an older shadow map does not tell what casts.
inline bool showsCasters(const Frame& frame)
{
    return frame.redrawShadow || !frame.quality.has(Feature::Shadow);
}

/// The 15 with the most triangles in the frame last presented, heaviest first.
std::vector<HeavyMesh> heaviestMeshes(const Runtime& runtime);

} // namespace sf
