#pragma once

// The effects of a fight. Each is worked out afresh from its age, so none holds any state.

#include "view/Patches.h"

namespace sf {

/// Marks where monsters are about to strike, and shows the fray's flashes.
void addFireworks(const Listing& listing, Patches& patches);

/// The trail of a figure's weapon, and what its attack does to the ground.
void addStrokeEffects(Patches& patches, const AvatarPose& pose, const Arms& arms, const Mat4& root);

/// What the flashes would borrow from the light pool: those that matter most to someone `here`.
std::array<std::optional<Light>, LightPool::kMostBorrowed> lightsOf(const Fray& fray, Vec3 here);

} // namespace sf
