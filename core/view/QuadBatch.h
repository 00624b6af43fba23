#pragma once

#include "view/DrawListBuilder.h"

namespace sf {

/// A colour, with how it is laid over the picture.
struct Tint {
    Colour colour{1};
    float alpha = 1;
    float cover = 1; ///< 1 is paint, and 0 is light that is added.

    Tint faded(float share) const { return {colour, alpha * share, cover}; }
};

/// Everything translucent that play brings: sparks, trails, bars and marks. Each is an instance
/// whose matrix holds its four corners, so all are one draw call, in the order they were added.
class QuadBatch {
public:
    using Quad = std::array<Vec3, 4>;

    explicit QuadBatch(MeshStore& meshes);

    /// Before the first quad of a frame. `world` must last until `addTo`.
    void begin(const Frame& frame, const World& world);

    /// `alphas` multiply the tint's, by corner. A `round` one fades out from its middle.
    void add(const Quad& corners, const Tint& tint, Vec4 alphas = Vec4(1), bool round = false);

    /// These face the camera. The bar's `area` is in metres to the right of `at` and above it.
    void addGlow(Vec3 at, float radius, const Tint& tint, float tallness = 1);
    void addStreak(Vec3 from, Vec3 to, float width, const Tint& tint);
    void addBar(Vec3 at, const Rect& area, const Tint& tint);

    /// These lie on the ground. Alphas are at the inner and the outer radius.
    void addArc(Vec2 centre, Vec2 radii, const Tint& tint, Vec2 alphas = Vec2(1), float heading = 0,
                float degrees = 360);
    void addStrip(const Segment& line, float width, const Tint& tint);

    /// A little towards the camera, where it looks the same and clears the paving and the ridges.
    Vec3 clearOfGround(Vec3 point) const
    {
        const Vec3 raised = point + kUp * 0.07F;
        return raised + glm::normalize(m_eye - raised) * 0.45F;
    }

    Vec3 onGround(Vec2 point) const;
    void addTo(DrawListBuilder& builder) { builder.add(m_quads, Shading::Quad, Layer::Quads); }

private:
    Vec3 overGround(Vec2 point) const { return clearOfGround(onGround(point)); }

    Instanced m_quads;
    const World* m_world = nullptr;
    Vec3 m_eye{};
    Vec3 m_right{};
    Vec3 m_up{};
    Seed m_groundOf = 0; ///< The world's fingerprint.
    Vec2 m_focus{};
    std::optional<float>
        m_floor; ///< Of the wilds that the player is in, if that is not the ground.
    mutable std::optional<HeightPatch> m_ground; ///< Round the focus. It is made when first read.
};

} // namespace sf
