#pragma once

#include "view/Camera.h"

namespace sf {

/// How high houses and hills rise before the camera, in each direction and within each distance.
/// It may miss that something is hidden, but never hides what can be seen. It allocates nothing.
class HorizonBuffer {
public:
    /// Starts again for a camera. From one that looks steeply up or down, nothing is hidden.
    void open(const Camera& camera);
    void add(const Occluder& occluder);
    void close();

    /// Makes it hide nothing.
    void clear() { m_inUse = false; }
    bool inUse() const { return m_inUse; }

    bool hides(const Box& box) const;

    /// Of an upright cylinder.
    bool hides(Vec2 centre, float radius, float top) const;

private:
    static constexpr int kColumns = 320;
    static constexpr int kBands = 36;

    /// To the right of the camera, and ahead of it.
    Vec2 seen(Vec2 point) const;
    float columnOf(Vec2 at) const { return at.x / at.y * m_columnsPerTangent + kColumns / 2.0F; }
    bool covers(float left, float right, float nearest, float farthest, float top) const;

    bool m_inUse = false;
    Vec3 m_eye{};
    Vec2 m_ahead{};
    float m_columnsPerTangent = 0;

    /// By band of distance and column: the rise per metre below which all beyond is hidden.
    std::vector<std::array<float, kColumns>> m_slopes{kBands};
};

} // namespace sf
