#pragma once

#include "quality/Ladder.h"
#include "view/Camera.h"
#include "world/Daylight.h"

#include <glm/ext/matrix_clip_space.hpp>

namespace sf {

/// Decides when the sun's shadow map is drawn again, and what square it covers.
class SunShadow {
public:
    static constexpr float kWidth = 128; ///< Of the square, in metres across the light.
    static constexpr float kDepth = 240; ///< Along the light.

    /// Call once a frame. Between redraws the square stays where it was drawn.
    void update(const Camera& camera, float hour, const Quality& quality)
    {
        const int size = quality.has(Feature::Shadow) ? quality.shadowSize : 0;
        m_age = size == m_size ? (m_age + 1) % quality.shadowEvery : 0;
        m_size = size;
        // With no map, every point lies outside it.
        if (size == 0)
            m_viewProjection = {Vec4(0), Vec4(0), Vec4(0), Vec4(2, 2, 0, 1)};
        if (!redrawn())
            return;

        // A sun that moved in every frame would make every shadow's edge crawl.
        constexpr float kSunStepsPerHour = 120;
        const Vec3 toLight =
            daylightAt(std::floor(hour * kSunStepsPerHour) / kSunStepsPerHour).toLight;
        const Mat4 view = glm::lookAt(Vec3(0), -toLight, kUp);

        // Moving by whole texels keeps edges still while the camera moves.
        const float texel = kWidth / size;
        const Vec3 ahead = camera.position + camera.forward() * (kWidth * 0.3F);
        const Vec3 centre = glm::round(transformed(view, ahead) / texel) * texel;
        const Vec3 half{kWidth / 2, kWidth / 2, kDepth / 2};
        m_viewProjection = glm::ortho(-half.x, half.x, -half.y, half.y, -half.z, half.z) *
                           glm::translate(Mat4(1), -centre) * view;
    }

    /// Makes the next update redraw, as after a teleport.
    void invalidate() { m_size = 0; }

    bool redrawn() const { return m_age == 0 && m_size > 0; }

    /// From the world to -1..1 on each axis.
    const Mat4& viewProjection() const { return m_viewProjection; }

private:
    Mat4 m_viewProjection{1};
    int m_size = 0;
    int m_age = 0;
};

} // namespace sf
