#pragma once

#include "view/Frame.h"

namespace sf {

/// A mesh with the table of its copies.
struct Instanced {
    MeshId mesh;
    InstanceTable table;
};

/// One frame's draw lists while they are being filled, and what the steps of that share.
class Listing {
public:
    /// Empties `lists`.
    Listing(const Frame& forFrame, const MeshStore& meshes, DrawLists& lists, Instanced& blobs);

    /// These leave out what has no mesh or no rows, and finish the table.
    void add(const Draw& draw) { add(m_lists.colour, draw); }
    void add(Instanced& instanced, Shading shading, Layer layer);
    void addCaster(MeshId mesh) { add(m_lists.shadow, {mesh, nullptr, Shading::Depth}); }
    void addCaster(Instanced& instanced);

    /// Does nothing on the rungs that have a shadow map.
    void addBlob(Vec3 at, Vec3 groundNormal, float radius, float strength);

    /// The cheapest shader that shows all the light on something solid: a shader pays for the
    /// slots and the shadow map whether or not they reach it.
    Shading shadingOf(const Box& bounds) const;

    DrawCounts& counts() { return m_lists.counts; }

    const Frame& frame;
    const Frustum view;
    const std::optional<Frustum> sun; ///< Empty when the shadow map is not redrawn.

private:
    void add(std::vector<Draw>& draws, const Draw& draw);

    const MeshStore& m_meshes;
    DrawLists& m_lists;
    Instanced& m_blobs;
};

} // namespace sf
