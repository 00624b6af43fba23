#pragma once

// The effects of a fight. Each is worked out afresh from its age, so none holds any state.

#include "view/QuadBatch.h"

namespace sf {

/// Streaks that fly out of a point, and fall. `share` of their flight is over.
void addSparks(QuadBatch& quads, Vec3 at, Seed seed, int count, float speed, float share,
               const Tint& tint);

/// Marks where monsters are about to strike, and shows the combat view's effects.
void addCombatEffects(const DrawListBuilder& builder, QuadBatch& quads);

/// The trail of a figure's weapon, and what its attack does to the ground.
void addAttackEffects(const Content& content, QuadBatch& quads, const AvatarPose& pose,
                      const WeaponState& arms, const Mat4& root);

using EffectLights = std::array<std::optional<Light>, LightPool::kMostBorrowed>;

/// What the effects would borrow from the light pool: those that matter most to someone `here`.
EffectLights lightsOf(const CombatView& combat, Vec3 here);

} // namespace sf
