#include "world/Terrain.h"

#include "base/Digest.h"

namespace sf {
namespace {

constexpr float kShelfWidth = 130; ///< The sea bed slopes down to its floor over this.
constexpr float kBeachWidth = 40;
constexpr float kBeachHeight = 2.2F;

// The drawn ground has a corner every 4 m, so level ground must reach past what stands on it.
constexpr float kShoulder = 1.5F;
constexpr int kRoadEveningPasses = 12;
/// A road crosses a lake or a river this far above it.
constexpr float kCauseway = 0.6F;

bool within(float radius, Vec2 centre, Vec2 point)
{
    return glm::dot(point - centre, point - centre) < radius * radius;
}

float hillHeight(const Landform::Hill& hill, Seed seed, Vec2 point)
{
    if (!within(hill.radius, hill.at, point))
        return 0;
    const float distance = std::min(glm::distance(point, hill.at), hill.radius);
    const float dome = ramp(hill.radius, 0, distance);
    const float peak = std::pow(1 - distance / hill.radius, 1.5F);
    const float ridges = 1 - 2 * std::abs(fractalNoise(seed, point * 2.6F / hill.radius, 4));
    return hill.height * glm::mix(dome, peak + dome * (ridges - 0.7F) * 0.3F, hill.rough);
}

float withCoast(const Landform::Coast& coast, Seed seed, Vec2 point, float height)
{
    const float wobble = coast.wobble * fractalNoise(seed, point * 2.5F / coast.radius, 4);
    const float inland = coast.radius + wobble - glm::length(point);
    if (inland < 0)
        return Terrain::kSeaFloor * std::min(-inland / kShelfWidth, 1.0F);
    const float beach = kBeachHeight * std::min(inland / kBeachWidth, 1.0F);
    return glm::mix(beach, height, ramp(0, coast.width, inland));
}

} // namespace

Terrain::Terrain(Landform landform, Seed seed) : m_landform(std::move(landform)), m_seed(seed) {}

float Terrain::baseHeightAt(Vec2 point) const
{
    const auto& [map, heights, size] = m_landform.relief;
    return m_landform.height +
           (map ? glm::mix(heights.x, heights.y, map->at(point / size + 0.5F)) : 0);
}

float Terrain::naturalHeightAt(Vec2 point) const
{
    float height = baseHeightAt(point);
    height += m_landform.roll * fractalNoise(mixed(m_seed, 1), point / m_landform.wavelength, 4);
    for (const Landform::Hill& hill : m_landform.hills)
        height += hillHeight(hill, mixed(m_seed, 2), point);
    if (m_landform.coast)
        height = withCoast(*m_landform.coast, mixed(m_seed, 3), point, height);
    for (const Landform::Flat& flat : m_landform.flats) {
        if (!within(flat.radius + flat.blend, flat.at, point))
            continue;
        const float weight =
            ramp(flat.radius + flat.blend, flat.radius, glm::distance(point, flat.at));
        height = glm::mix(height, flat.height, weight);
    }
    return height;
}

float Terrain::unbuiltHeightAt(Vec2 point) const
{
    return m_waters.shape(m_paint.at(point).heightOver(naturalHeightAt(point)), point, seaLevel());
}

float Terrain::heightAt(Vec2 point) const
{
    return m_pads.applyTo(m_roads.applyTo(unbuiltHeightAt(point), point), point);
}

void Terrain::gradeRoad(std::span<const Vec2> centreLine, float width)
{
    std::vector<float> heights;
    for (const Vec2 point : centreLine)
        heights.push_back(std::max(heightAt(point), m_waters.levelAt(point) + kCauseway));
    for (int pass = 0; pass < kRoadEveningPasses; ++pass) {
        for (std::size_t index = 1; index + 1 < heights.size(); ++index)
            heights[index] = (heights[index - 1] + heights[index] + heights[index + 1]) / 3;
    }
    for (std::size_t index = 0; index + 1 < centreLine.size(); ++index)
        m_roads.add({{centreLine[index], centreLine[index + 1]},
                     heights[index],
                     heights[index + 1],
                     width / 2 + kShoulder});
}

void Terrain::addPad(Vec2 centre, float radius, std::optional<float> height)
{
    // Other pads are left out, so that the result does not depend on the order of the pieces.
    const float level = height.value_or(m_roads.applyTo(unbuiltHeightAt(centre), centre));
    m_pads.add({{centre, centre}, level, level, radius + kShoulder});
}

std::vector<std::pair<Seed, Rect>> Terrain::features() const
{
    std::vector<std::pair<Seed, Rect>> all = m_paint.features();
    all.append_range(m_waters.features());
    for (const auto& [at, radius, height, rough] : m_landform.hills)
        all.emplace_back(Digest::of(at, radius, height, rough), Rect::around(at, radius));
    // Where flats overlap, their order matters.
    for (const auto& [order, flat] : std::views::enumerate(m_landform.flats)) {
        const auto& [at, radius, blend, height] = flat;
        all.emplace_back(Digest::of(order, at, radius, blend, height),
                         Rect::around(at, radius + blend));
    }
    for (const Gradings* gradings : {&m_roads, &m_pads}) {
        for (const auto& [line, fromHeight, toHeight, radius] : gradings->all)
            all.emplace_back(Digest::of(line.from, line.to, fromHeight, toHeight, radius),
                             line.bounds().grown(radius + gradings->blend));
    }
    return all;
}

void Terrain::Gradings::add(const Grading& grading)
{
    grid.insert(all.size(), grading.line.bounds().grown(grading.radius + blend));
    all.push_back(grading);
}

float Terrain::Gradings::applyTo(float height, Vec2 point) const
{
    float pull = 0;
    float weightedHeights = 0;
    float weights = 0;
    grid.forEachIn({point, point}, [&](std::size_t index) {
        const Grading& grading = all[index];
        const float share = grading.line.nearestShare(point);
        const float distance = grading.line.distanceTo(point);
        const float closeness = ramp(grading.radius + blend, grading.radius, distance);
        // Where gradings overlap the nearest dominates, and the height stays continuous.
        const float weight = closeness / (1.01F - closeness) / (1 + distance * distance);
        pull = std::max(pull, closeness);
        weightedHeights += weight * glm::mix(grading.fromHeight, grading.toHeight, share);
        weights += weight;
    });
    return weights > 0 ? glm::mix(height, weightedHeights / weights, pull) : height;
}

} // namespace sf
