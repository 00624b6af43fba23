#pragma once

#include "geometry/Occluder.h"

#include <span>
#include <vector>

namespace sf {

struct Part;
class GroundSampler;
class HeightPatch;

/// A prefab's occluder, which counts only where the ground comes up to its foot.
struct PrefabOccluder {
    Occluder occluder;
    float foot = 0;
};

/// The few largest occluders that fit inside upright boxes, cylinders and gables, stacked from the
/// ground.
std::vector<PrefabOccluder> occludersIn(std::span<const Part> parts);

/// Adds those of a placed prefab's occluders that meet the ground.
void placeOccluders(std::span<const PrefabOccluder> hung, const Placement& placement,
                    GroundSampler& ground, std::vector<Occluder>& placed);

/// The occluders inside the ground, along every second line of a patch's grid.
std::vector<Occluder> occludersUnder(const HeightPatch& ground);

} // namespace sf
