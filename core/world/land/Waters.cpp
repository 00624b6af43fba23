#include "world/land/Waters.h"

#include "base/Digest.h"

namespace sf {
namespace {

/// A built-up bank is level for more than a ground triangle's length, so that no water runs over.
constexpr float kRim = 6;

/// Negative inside it.
float distanceToOutline(std::span<const Vec2> outline, Vec2 point)
{
    float nearest = kInfinity;
    bool inside = false;
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
        nearest = std::min(nearest, Segment{from, to}.distanceTo(point));
        if ((from.y > point.y) != (to.y > point.y))
            inside ^= (cross(to - from, point - from) > 0) == (to.y > from.y);
        from = to;
    }
    return inside ? -nearest : nearest;
}

} // namespace

void Waters::add(const Reach& reach)
{
    const auto& [line, levels, radius, depth, bank] = reach;
    const Rect area = line.bounds().grown(radius + kRim + bank);
    m_features.emplace_back(Digest::of(line.from, line.to, levels, radius, depth, bank), area);
    m_reachGrid.insert(m_reaches.size(), area);
    m_reaches.push_back(reach);
}

void Waters::add(Lake lake)
{
    const auto& [outline, level, depth, bank] = lake;
    Rect area;
    for (const Vec2 point : outline)
        area.include(point);
    m_features.emplace_back(Digest::of(outline, level, depth, bank), area.grown(kRim + bank));
    m_lakeGrid.insert(m_lakes.size(), m_features.back().second);
    m_lakes.push_back(std::move(lake));
}

Waters::Shore Waters::nearestShore(Vec2 point) const
{
    Shore nearest;
    if (m_features.empty())
        return nearest;
    forEachReachIn({point, point}, [&](const Reach& reach) {
        if (const float distance = reach.line.distanceTo(point) - reach.radius;
            distance < nearest.distance)
            nearest = {distance,
                       glm::mix(reach.levels.x, reach.levels.y, reach.line.nearestShare(point)),
                       reach.depth, reach.radius * 0.6F, reach.bank};
    });
    m_lakeGrid.forEachIn({point, point}, [&](std::size_t index) {
        const Lake& lake = m_lakes[index];
        if (const float distance = distanceToOutline(lake.outline, point);
            distance < nearest.distance)
            nearest = {distance, lake.level, lake.depth, 2 + 2 * lake.depth, lake.bank};
    });
    return nearest;
}

float Waters::shape(float land, Vec2 point, float seaLevel) const
{
    const auto [distance, level, depth, shelf, bank] = nearestShore(point);
    if (distance >= kRim + bank)
        return land;
    const float edge = level + kFreeboard;
    const float shaped =
        distance < 0 ? glm::mix(edge, std::min(land, level - depth), ramp(0, shelf, -distance))
                     : glm::mix(edge, land, ramp(land < edge ? kRim : 0, kRim + bank, distance));
    return level <= seaLevel ? std::min(shaped, land) : shaped;
}

float Waters::levelAt(Vec2 point, float margin) const
{
    const Shore shore = nearestShore(point);
    return shore.distance <= margin ? shore.level : -kInfinity;
}

bool Waters::anyIn(const Rect& area) const
{
    const auto any = [](std::size_t) { return true; };
    return !m_features.empty() && (m_reachGrid.anyIn(area, any) || m_lakeGrid.anyIn(area, any));
}

} // namespace sf
