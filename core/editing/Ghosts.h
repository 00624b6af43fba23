#pragma once

#include "view/Sketch.h"
#include "world/World.h"

namespace sf {

using MeshPtr = std::shared_ptr<const Mesh>;

/// Keeps the meshes that stand in for pieces while they are dragged, and until they are rebuilt.
class GhostMeshes {
public:
    /// `seed` picks its colours.
    MeshPtr of(const World& world, const Prefab& prefab, Seed seed);

    /// For a prefab that the world does not have yet.
    void lend(const std::string& prefab, MeshPtr mesh) { m_lent[prefab] = std::move(mesh); }
    MeshPtr lent(const std::string& prefab) const
    {
        return m_lent.contains(prefab) ? m_lent.at(prefab) : nullptr;
    }

private:
    std::map<Seed, MeshPtr> m_made;
    std::map<std::string, MeshPtr> m_lent;
};

/// One copy of a prefab with a flat colour for each triangle, so that it needs no atlas.
Mesh flatMeshOf(const World& world, const Prefab& prefab);

/// A picture of such a mesh from above its front corner, on a clear ground. Safe on any thread.
Image thumbnailOf(const Mesh& mesh, int side);

} // namespace sf
