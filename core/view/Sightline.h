#pragma once

#include "view/Frame.h"

namespace sf {

/// The way from the camera to the player. What stands in it is drawn faintly. Solid things never
/// do, since the camera comes in front of them.
class Sightline {
public:
    /// A free camera has none.
    explicit Sightline(const Frame& frame)
        : m_eye(frame.camera.position), m_player(frame.player.avatar.feet + kUp * 1.1F)
    {
        if (frame.inspection.freeCamera)
            return;
        m_bounds.include(m_eye);
        m_bounds.include(m_player);
        m_bounds = m_bounds.grown(kClear + kSoftEdge);
    }

    bool near(const Box& bounds) const { return m_bounds.overlaps(bounds); }

    /// Of something that is `distanceTo(Vec3)` from a point: 1 if it is out of the way. It follows
    /// from where things are, so it needs no state and is the same in the past.
    float opacityOf(const auto& distanceTo) const
    {
        constexpr int kSamples = 24;
        constexpr float kShortOfThePlayer = 0.6F;
        constexpr float kFaintest = 0.22F;
        const float length = std::max(glm::distance(m_eye, m_player), kShortOfThePlayer);
        float cover = 0;
        for (int sample = 0; sample < kSamples && !m_bounds.empty(); ++sample) {
            const float share = (1 - kShortOfThePlayer / length) * sample / (kSamples - 1);
            const float clear = kClear * (1 - share);
            cover = std::max(cover, ramp(clear + kSoftEdge, clear,
                                         distanceTo(glm::mix(m_eye, m_player, share))));
        }
        return 1 - cover * (1 - kFaintest);
    }

    /// A wall can bring the camera so close that a head would fill the picture.
    float opacityOfPlayer() const
    {
        return ramp(0.55F, 1.4F, glm::distance(m_eye, m_player + kUp * 0.3F));
    }

    /// Of someone who stands at `feet`. They are narrow, and so count only if they really hide the
    /// player.
    float opacityOfPerson(Vec3 feet) const
    {
        const Box spine{feet, feet + kUp * 1.5F};
        return near(spine) ? opacityOf([&](Vec3 point) { return 1.6F * spine.distanceTo(point); })
                           : 1;
    }

    /// Of a copy of a prefab, some of whose parts are `soft`.
    float opacityOf(std::span<const Box> soft, const Mat4& matrix) const
    {
        const Mat4 inverse = glm::inverse(matrix);
        const float scale = glm::length(Vec3(matrix[1]));
        return opacityOf([&](Vec3 point) {
            const Vec3 local = transformed(inverse, point);
            float least = kInfinity;
            for (const Box& part : soft)
                least = std::min(least, part.distanceTo(local));
            return least * scale;
        });
    }

private:
    // Metres round the camera.
    static constexpr float kClear = 0.6F;
    static constexpr float kSoftEdge = 0.45F;

    Vec3 m_eye;
    Vec3 m_player;
    Box m_bounds;
};

} // namespace sf
