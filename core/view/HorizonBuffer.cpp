#include "view/HorizonBuffer.h"

#include <bit>

namespace sf {
namespace {

/// Where the first band begins. Nothing nearer is hidden.
constexpr float kNearestHidden = 4;

/// Occluders are cut off here, well clear of the camera's near plane.
constexpr float kNearestOccluder = 2.5F;

/// Four bands to each doubling of the distance, which a float's upper bits count.
int bandOf(float distance)
{
    constexpr int kLowerBits = 21;
    return (std::bit_cast<int>(std::max(distance, kNearestHidden)) >> kLowerBits) -
           (std::bit_cast<int>(kNearestHidden) >> kLowerBits);
}

} // namespace

void HorizonBuffer::open(const Camera& camera)
{
    // The columns are those of a level camera. The picture's corners reach widest in them.
    const float up = std::tan(camera.verticalFov / 2);
    const float leastAhead = std::cos(camera.pitch) - up * std::abs(std::sin(camera.pitch));
    m_inUse = leastAhead > 0.3F;
    if (!m_inUse)
        return;
    m_eye = camera.position;
    m_ahead = directionOf(camera.heading);
    m_columnsPerTangent = kColumns / 2.0F * leastAhead / (up * camera.aspect);
    for (auto& band : m_slopes)
        band.fill(-kInfinity);
}

Vec2 HorizonBuffer::seen(Vec2 point) const
{
    const Vec2 offset = point - flat(m_eye);
    return {cross(m_ahead, offset), glm::dot(m_ahead, offset)};
}

void HorizonBuffer::add(const Occluder& occluder)
{
    Vec2 near = seen(occluder.line.from);
    Vec2 far = seen(occluder.line.to);
    if (near.y > far.y)
        std::swap(near, far);
    const int band = bandOf(far.y) + 1;
    if (far.y <= kNearestOccluder || band >= kBands ||
        (occluder.girth > 0 && glm::length(near + far) / 2 < occluder.girth + 0.5F))
        return;
    const auto beside = [&](float side) {
        constexpr float kEdge = kColumns / 2.0F;
        return side * near.x * m_columnsPerTangent > near.y * kEdge &&
               side * far.x * m_columnsPerTangent > far.y * kEdge;
    };
    if (beside(1) || beside(-1))
        return;
    if (near.y < kNearestOccluder)
        near = glm::mix(near, far, (kNearestOccluder - near.y) / (far.y - near.y));

    const float rise = occluder.top - m_eye.y;
    Vec2 left{columnOf(near), rise / near.y};
    Vec2 right{columnOf(far), rise / far.y};
    if (left.x > right.x)
        std::swap(left, right);
    // Only the columns that it covers whole, each at its lower edge.
    const auto first = static_cast<int>(std::ceil(std::clamp(left.x, 0.0F, 1.0F * kColumns)));
    const auto end = static_cast<int>(std::clamp(right.x, 0.0F, 1.0F * kColumns));
    if (first >= end)
        return;
    const float step = (right.y - left.y) / (right.x - left.x);
    const float start = left.y + std::min(step, 0.0F);
    float* slopes = m_slopes[band].data();
    for (int column = first; column < end; ++column)
        slopes[column] = std::max(slopes[column], start + step * (column - left.x));
}

void HorizonBuffer::close()
{
    for (int band = 1; band < kBands; ++band) {
        for (int column = 0; column < kColumns; ++column)
            m_slopes[band][column] = std::max(m_slopes[band][column], m_slopes[band - 1][column]);
    }
}

bool HorizonBuffer::hides(const Box& box) const
{
    if (!m_inUse)
        return false;
    Rect extent; // In columns, and ahead.
    for (const Vec2 corner : box.footprint().corners()) {
        const Vec2 place = seen(corner);
        if (place.y < kNearestHidden)
            return false;
        extent.include({columnOf(place), place.y});
    }
    return covers(extent.min.x, extent.max.x, extent.min.y, extent.max.y, box.max.y);
}

bool HorizonBuffer::hides(Vec2 centre, float radius, float top) const
{
    const Vec2 place = seen(centre);
    const float nearest = place.y - radius;
    const float farthest = place.y + radius;
    if (!m_inUse || nearest < kNearestHidden)
        return false;
    const float left = place.x - radius;
    const float right = place.x + radius;
    return covers(columnOf({left, left < 0 ? nearest : farthest}),
                  columnOf({right, right > 0 ? nearest : farthest}), nearest, farthest, top);
}

bool HorizonBuffer::covers(float left, float right, float nearest, float farthest, float top) const
{
    const float rise = top - m_eye.y;
    const float slope = rise / (rise > 0 ? nearest : farthest);
    const auto& slopes = m_slopes[std::min(bandOf(nearest), kBands - 1)];
    const auto column = [](float at) {
        return static_cast<int>(std::clamp(at, 0.0F, kColumns - 1.0F));
    };
    return std::all_of(slopes.begin() + column(left), slopes.begin() + column(right) + 1,
                       [slope](float hidden) { return hidden > slope; });
}

} // namespace sf
