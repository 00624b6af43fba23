#pragma once

#include "geometry/Curtain.h"

#include <span>
#include <vector>

namespace sf {

struct Part;
class GroundSampler;
class HeightPatch;

/// A prefab's curtain, which counts only where the ground comes up to its foot.
struct HungCurtain {
    Curtain curtain;
    float foot = 0;
};

/// The few largest that fit inside upright boxes, cylinders and gables, stacked from the ground.
std::vector<HungCurtain> curtainsIn(std::span<const Part> parts);

/// Adds those of a placed prefab that meet the ground.
void placeCurtains(std::span<const HungCurtain> hung, const Placement& placement,
                   GroundSampler& ground, std::vector<Curtain>& placed);

/// Along every second line of a patch's grid.
std::vector<Curtain> curtainsUnder(const HeightPatch& ground);

} // namespace sf
