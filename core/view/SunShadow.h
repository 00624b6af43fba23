#pragma once

#include "quality/Ladder.h"
#include "view/Camera.h"

namespace sf {

/// Decides when the sun's shadow map is drawn again, and what square it covers.
class SunShadow {
public:
    static constexpr float kWidth = 128; ///< Of the square, in metres across the light.
    static constexpr float kDepth = 240; ///< Along the light.

    /// Call once a frame. Between redraws the square stays where it was drawn.
    void update(const Camera& camera, float hour, const Quality& quality);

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
