#include "world/ShoreField.h"

namespace sf {
namespace {

constexpr int kSide = ShoreField::kSide;

std::size_t indexOf(Cell cell)
{
    const Cell inside = glm::clamp(cell, 0, kSide - 1);
    return static_cast<std::size_t>(inside.y) * kSide + static_cast<std::size_t>(inside.x);
}

/// A block that is high and dry, or on the sea's flat floor, takes one height for all its samples.
std::vector<float> sampleHeights(const Terrain& terrain, float width)
{
    constexpr int kBlock = 4;
    const float spacing = width / kSide;
    const auto heightAt = [&](Vec2 cell) { return terrain.heightAt(cell * spacing - width / 2); };
    std::vector<float> heights(std::size_t{kSide} * kSide);
    forEachCell({Vec2(0), Vec2(kSide - 1)}, kBlock, [&](Cell block) {
        const float middle = heightAt((Vec2(block) + 0.5F) * float{kBlock});
        const bool even = middle > spacing * 2 || middle <= Terrain::kSeaFloor;
        forEachCell(Rect::ofCell(block, kBlock).grown(-0.5F), 1, [&](Cell cell) {
            heights[indexOf(cell)] = even ? middle : heightAt(Vec2(cell) + 0.5F);
        });
    });
    return heights;
}

/// In samples. Those beside the waterline get theirs from the slope, and two sweeps spread it.
std::vector<float> distancesToWaterline(const std::vector<float>& heights)
{
    std::vector<float> distances(heights.size(), kInfinity);
    forEachCell({Vec2(0), Vec2(kSide - 1)}, 1, [&](Cell cell) {
        const auto at = [&](int x, int z) { return heights[indexOf(cell + Cell(x, z))]; };
        const auto [low, high] = std::minmax({at(0, 0), at(1, 0), at(-1, 0), at(0, 1), at(0, -1)});
        const float slope = std::hypot(at(1, 0) - at(-1, 0), at(0, 1) - at(0, -1)) / 2;
        if (low < 0 && high >= 0)
            distances[indexOf(cell)] = std::min(std::abs(at(0, 0)) / std::max(slope, 1e-4F), 1.0F);
    });
    for (const int sense : {1, -1}) {
        forEachCell({Vec2(0), Vec2(kSide - 1)}, 1, [&](Cell counted) {
            const Cell cell = sense > 0 ? counted : kSide - 1 - counted;
            float& own = distances[indexOf(cell)];
            for (const Cell step : {Cell(-1, 0), Cell(-1, -1), Cell(0, -1), Cell(1, -1)})
                own = std::min(own,
                               distances[indexOf(cell + step * sense)] + glm::length(Vec2(step)));
        });
    }
    return distances;
}

std::uint8_t byteOf(float share)
{
    return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0F, 1.0F) * 255));
}

} // namespace

float ShoreField::widthFor(const World& world)
{
    constexpr float kShallows = 110;
    const auto& coast = world.terrain.landform().coast;
    return coast ? 2 * (coast->radius + coast->wobble + kShallows) : 0;
}

ShoreField::ShoreField(const World& world) : m_width(widthFor(world))
{
    if (!world.terrain.hasSea())
        return;
    const std::vector<float> heights = sampleHeights(world.terrain, m_width);
    const std::vector<float> distances = distancesToWaterline(heights);
    m_samples.reserve(heights.size());
    for (std::size_t index = 0; index < heights.size(); ++index) {
        const float metres = std::copysign(distances[index] * m_width / kSide, -heights[index]);
        m_samples.push_back({byteOf(0.5F + metres / (2 * kFarthest)),
                             byteOf(std::sqrt(std::max(-heights[index], 0.0F) / kDeepest))});
    }
}

float ShoreField::distanceAt(Vec2 point) const
{
    if (m_samples.empty())
        return -kFarthest;
    const Sample sample = m_samples[indexOf(cellOf(point + m_width / 2, m_width / kSide))];
    return (sample.distance / 255.0F - 0.5F) * 2 * kFarthest;
}

} // namespace sf
