#include "world/Path.h"

#include <glm/gtx/spline.hpp>

#include <cassert>

namespace sf {

Path::Path(const std::vector<Vec2>& points)
{
    for (const Vec2 point : points) {
        if (m_points.empty())
            m_distances.push_back(0);
        else if (point != m_points.back())
            m_distances.push_back(m_distances.back() + glm::distance(point, m_points.back()));
        else
            continue;
        m_points.push_back(point);
    }
    assert(m_points.size() >= 2);
}

Path Path::curveThrough(const std::vector<Vec2>& points, float step)
{
    constexpr int kSamples = 16;
    const std::size_t last = points.size() - 1;
    std::vector<Vec2> fine;
    for (std::size_t index = 0; index < last; ++index) {
        for (int sample = 0; sample < kSamples; ++sample) {
            fine.push_back(glm::catmullRom(points[index == 0 ? 0 : index - 1], points[index],
                                           points[index + 1], points[std::min(index + 2, last)],
                                           static_cast<float>(sample) / kSamples));
        }
    }
    fine.push_back(points.back());

    const Path curve(fine);
    const int stretches = std::max(2, static_cast<int>(std::round(curve.length() / step)));
    std::vector<Vec2> even;
    for (int index = 0; index <= stretches; ++index)
        even.push_back(curve.pointAt(curve.length() * index / stretches));
    return Path(even);
}

std::size_t Path::stretchAt(float distance) const
{
    const auto after = std::upper_bound(m_distances.begin() + 1, m_distances.end() - 1, distance);
    return after - m_distances.begin() - 1;
}

Vec2 Path::directionAt(float distance) const
{
    const std::size_t stretch = stretchAt(distance);
    return glm::normalize(m_points[stretch + 1] - m_points[stretch]);
}

Vec2 Path::pointAt(float distance) const
{
    const std::size_t stretch = stretchAt(distance);
    return m_points[stretch] + directionAt(distance) * (distance - m_distances[stretch]);
}

} // namespace sf
