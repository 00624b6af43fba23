#include "world/Paving.h"

#include <numeric>

namespace sf {
namespace {

int countOf(float length, float tile)
{
    return tile > 0 ? std::max(1, static_cast<int>(std::round(length / tile))) : 1;
}

} // namespace

Rect Paving::Slab::bounds() const
{
    Rect rect;
    for (const Vec2 corner : corners)
        rect.include(corner);
    return rect;
}

float Paving::Slab::distanceTo(Vec2 point) const
{
    bool inside = true;
    float nearest = kInfinity;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Segment edge{corners[index], corners[(index + 1) % corners.size()]};
        inside = inside && cross(edge.to - edge.from, point - edge.from) <= 0;
        nearest = std::min(nearest, edge.distanceTo(point));
    }
    return inside ? 0 : nearest;
}

bool Paving::covers(Vec2 point, float margin) const
{
    const Level& level = m_levels.far;
    return level.grid.anyIn(Rect::around(point, margin), [&](std::size_t index) {
        return level.slabs[index].distanceTo(point) <= margin;
    });
}

bool Paving::hides(const Triangle& ground) const
{
    return m_discGrid.anyIn(ground.bounds().footprint(), [&](std::size_t index) {
        return std::ranges::all_of(ground.corners, [&](Vec3 corner) {
            return glm::distance(flat(corner), m_discs[index].centre) < m_discs[index].radius;
        });
    });
}

int Paving::layerFor(const std::vector<Vec2>& points, float margin) const
{
    int layer = 0;
    for (const Vec2 point : points) {
        forEachIn(Rect::around(point, margin), Detail::Far, [&](const Slab& slab) {
            if (slab.distanceTo(point) <= margin)
                layer = std::max(layer, slab.layer + 1);
        });
    }
    return layer;
}

void Paving::add(Detail detail, Slab slab, const Surface& surface)
{
    const std::vector<Colour>& choices = surface.swatch->choices;
    Level& level = m_levels[detail];
    const Seed seed = mixed(surface.seed, cellOf(slab.bounds().centre(), 0.25F));
    const Colour mean = std::accumulate(choices.begin(), choices.end(), Colour(0)) /
                        static_cast<float>(choices.size());
    const Colour base = detail == Detail::Far ? mean : surface.swatch->pick(seed);
    slab.colour = base * (0.985F + 0.03F * unitOf(seed));
    level.grid.insert(level.slabs.size(), slab.bounds());
    level.slabs.push_back(slab);
}

void Paving::addRoad(const Path& path, float width, const Surface& surface)
{
    const std::vector<Vec2>& points = path.points();
    const int layer = layerFor(points, width);
    const auto across = [&](std::size_t index, float share) {
        const Vec2 ahead = points[std::min(index + 1, points.size() - 1)];
        const Vec2 behind = points[index == 0 ? 0 : index - 1];
        const float ragged = 0.94F + 0.12F * unitOf(mixed(surface.seed, index));
        return points[index] +
               rightOf(glm::normalize(ahead - behind)) * width * ragged * (share - 0.5F);
    };
    for (const Detail detail : kDetails) {
        const int lanes = detail == Detail::Near ? countOf(width, surface.tile) : 1;
        for (std::size_t index = 0; index + 1 < points.size(); ++index) {
            const auto at = [&](int lane, float ahead) {
                const float share = static_cast<float>(lane) / lanes;
                return glm::mix(across(index, share), across(index + 1, share), ahead);
            };
            for (int lane = 0; lane < lanes; ++lane) {
                // Joints in neighbouring lanes are staggered, as a mason would lay them.
                const float joint = lanes == 1 ? 1 : lane % 2 == 0 ? 0.38F : 0.64F;
                for (const Vec2 span : {Vec2(0, joint), Vec2(joint, 1)}) {
                    const std::array corners{at(lane, span.x), at(lane + 1, span.x),
                                             at(lane + 1, span.y), at(lane, span.y)};
                    if (span.x < span.y)
                        add(detail, {corners, {}, layer}, surface);
                }
            }
        }
    }
}

void Paving::addDisc(Vec2 centre, float radius, const Surface& surface)
{
    const int layer = layerFor({centre}, radius);
    // Every ring has the same spokes, so neighbouring rings leave no gaps between them.
    const int spokes = std::clamp(countOf(radius * kPi, surface.tile), 12, 48);
    m_discGrid.insert(m_discs.size(), Rect::around(centre, radius));
    m_discs.push_back({centre, radius * std::cos(kPi / spokes)});
    for (const Detail detail : kDetails) {
        const int rings = detail == Detail::Near ? countOf(radius, surface.tile) : 1;
        const auto at = [&](int ring, int spoke) {
            return centre + directionOf(2 * kPi * spoke / spokes) * (radius * ring / rings);
        };
        for (int ring = 0; ring < rings; ++ring) {
            for (int spoke = 0; spoke < spokes; ++spoke) {
                const std::array corners{at(ring, spoke), at(ring + 1, spoke),
                                         at(ring + 1, spoke + 1), at(ring, spoke + 1)};
                add(detail, {corners, {}, layer}, surface);
            }
        }
    }
}

void Paving::addField(Vec2 centre, Vec2 size, float turn, const Surface& surface)
{
    const int layer = layerFor({centre}, glm::length(size) / 2);
    const auto at = [&](float x, float z) {
        return centre + turned((Vec2(x, z) - 0.5F) * size, turn);
    };
    for (const Detail detail : kDetails) {
        const int furrows = detail == Detail::Near ? countOf(size.x, surface.tile) : 1;
        for (int furrow = 0; furrow < furrows; ++furrow) {
            const float west = static_cast<float>(furrow) / furrows;
            const float east = static_cast<float>(furrow + 1) / furrows;
            add(detail, {{at(west, 0), at(west, 1), at(east, 1), at(east, 0)}, {}, layer}, surface);
        }
    }
}

} // namespace sf
