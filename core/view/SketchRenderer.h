#pragma once

#include "view/QuadBatch.h"

#include <deque>

namespace sf {

/// Lists an editor's sketch. Its ghosts are lit as pieces are. Its lines are quads just in front of
/// the eye, so that nothing hides them and they need no shader of their own.
class SketchRenderer {
public:
    /// `meshes` must outlive this.
    explicit SketchRenderer(MeshStore& meshes) : m_meshes(meshes) {}

    /// After all other quads.
    void addTo(DrawListBuilder& builder, QuadBatch& quads, const World& world);

private:
    struct Copies {
        std::shared_ptr<const Mesh> source; ///< Null while it is spare.
        Instanced seen;
        Instanced casting;
        Box bounds;
    };

    void addGhosts(DrawListBuilder& builder, std::span<const Sketch::Ghost> ghosts,
                   const World& world);
    Copies& copiesOf(const std::shared_ptr<const Mesh>& mesh);

    MeshStore& m_meshes;
    std::deque<Copies> m_copies; ///< Never shrinks: the renderer knows tables by address.
};

} // namespace sf
