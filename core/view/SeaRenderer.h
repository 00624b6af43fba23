#pragma once

#include "view/DrawListBuilder.h"

namespace sf {

/// Lists the sea: one disc that follows the camera, left out while no water shows. It also knows
/// what can appear in that water.
class SeaRenderer {
public:
    /// Call before the first frame, and whenever the world is replaced.
    void fitTo(const World& world, MeshStore& meshes);

    /// Finds the water that shows. `tiles` are all the frame's, whether or not they are in view.
    void survey(const DrawListBuilder& builder, std::span<const Unit* const> tiles);

    /// Whether the mirror image of something may fall on water that shows.
    bool mayMirror(const Box& bounds) const;

    /// Whether some of it is under water that can be seen through.
    bool mayShowUnder(const Box& bounds) const;

    bool mirrors() const { return m_mirrored.has_value(); }

    /// Call after all that appears in the water has been listed.
    void addTo(DrawListBuilder& builder);

private:
    static constexpr std::size_t kMostWaters = 128;

    void note(const DrawListBuilder& builder, const Rect& area);

    Instanced m_disc;
    float m_fieldWidth = 0;

    Vec3 m_eye{};
    std::vector<Rect> m_waters; ///< When it is full, the last one grows.
    float m_nearestWater = kInfinity;
    std::optional<Frustum> m_mirrored;
    bool m_refracts = false;
};

} // namespace sf
