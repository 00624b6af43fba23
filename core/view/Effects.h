#pragma once

#include "view/Listing.h"

namespace sf {

/// Lists ambient occlusion and bloom: a prepass of what is solid and near, and the steps that
/// each cover a target with one triangle.
class Effects {
public:
    static constexpr std::size_t kMostColourDraws = 2;

    explicit Effects(MeshStore& meshes);

    /// After the colour pass has all that is solid.
    void addTo(Listing& listing) const;

private:
    const MeshStore& m_meshes;
    MeshId m_cover;
    MeshId m_secondCover; ///< A pass may hold a mesh only once.
};

} // namespace sf
