#pragma once

#include "view/DrawListBuilder.h"

namespace sf {

/// Lists the fullscreen materials, and the prepass of what is solid and near that they read.
class PostEffects {
public:
    static constexpr std::size_t kMostColourDraws =
        std::ranges::count_if(kMaterialSpecs, &MaterialSpec::fullscreen);

    explicit PostEffects(MeshStore& meshes);

    /// After the colour pass has all that is solid.
    void addTo(DrawListBuilder& builder) const;

private:
    const MeshStore& m_meshes;
    /// Each has a triangle of its own, since a pass may hold a mesh only once.
    std::vector<Draw> m_draws;
};

} // namespace sf
