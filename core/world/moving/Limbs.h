#pragma once

#include "world/World.h"

namespace sf {

/// Which node of an armature each of a prefab's triangles belongs to.
struct LimbPlan {
    /// Before it come the whole prefab, and the model's place in that.
    static constexpr std::size_t kFirstModelNode = 2;

    const RiggedModel* rigged =
        nullptr; ///< The model of the prefab's first part, if its nodes are used.
    std::vector<std::size_t> nodeOfPart;
    std::vector<bool> hidden; ///< By node. What is under one is hidden too.
};

/// Takes the parts that move out of a prefab, and makes limbs of them: one skinned mesh for a model
/// that plays clips, and otherwise a rigid one for each node that has a motion.
void buildLimbs(Prefab& prefab, Armature armature, LimbPlan plan);

/// The limbs of a prefab that has some, as one mesh in their file's pose.
Mesh limbsAtRestOf(const World& world, const Prefab& prefab);

/// One copy of a prefab with its limbs at rest and its panes made solid, for picking and exporting.
Mesh wholeMeshOf(const World& world, const Prefab& prefab, const Placement& placement, Seed seed);

} // namespace sf
