#include "authoring/LampOverlap.h"

namespace sf {
namespace {

constexpr float kLevelHeight = 2;
constexpr int kMostSamplesASide = 128;

bool covers(const Light& light, Vec3 spot)
{
    const Vec3 offset = spot - light.position;
    return glm::dot(offset, offset) < light.range * light.range;
}

/// Counts the lamps onto a grid at each height that has one, and keeps the fullest square.
void findSpot(const World& world, const Rect& area, std::span<const std::size_t> lamps,
              LampOverlap& best)
{
    const float step = std::max((area.max.x - area.min.x) / kMostSamplesASide, 1.0F);
    const Cell last = cellOf(area.max - area.min, step);
    std::set<float> levels;
    for (const std::size_t lamp : lamps)
        levels.insert(std::round(world.lamps[lamp].light.position.y / kLevelHeight) * kLevelHeight);
    std::size_t most = best.lamps.size();
    for (const float level : levels) {
        std::vector<std::uint32_t> counts(static_cast<std::size_t>(last.x + 1) * (last.y + 1));
        for (const std::size_t lamp : lamps) {
            const Light& light = world.lamps[lamp].light;
            const Rect reach = Rect::around(flat(light.position) - area.min, light.range);
            const Rect inside{glm::max(reach.min, 0.0F), glm::min(reach.max, area.max - area.min)};
            forEachCell(inside, step, [&](Cell cell) {
                const Vec3 spot = lifted(area.min + Vec2(cell) * step, level);
                if (covers(light, spot) && ++counts[cell.y * (last.x + 1) + cell.x] > most) {
                    ++most;
                    best.spot = spot;
                }
            });
        }
    }
    if (most == best.lamps.size())
        return;
    best.lamps.clear();
    std::ranges::copy_if(lamps, std::back_inserter(best.lamps), [&](std::size_t lamp) {
        return covers(world.lamps[lamp].light, best.spot);
    });
}

} // namespace

LampOverlap largestLampOverlapIn(const World& world, const Rect& area, float longestRange)
{
    constexpr std::pair kOutdoors{SIZE_MAX, SIZE_MAX};
    std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> byInterior;
    world.lampGrid.forEachIn(area.grown(longestRange), [&](std::size_t index) {
        const auto& [light, piece, interior] = world.lamps[index];
        if (area.distanceTo(flat(light.position)) < light.range)
            byInterior[interior ? std::pair(interior->piece, interior->box) : kOutdoors].push_back(
                index);
    });
    LampOverlap best{lifted(area.centre(), 0)};
    for (const auto& [interior, lamps] : byInterior) {
        if (lamps.size() > best.lamps.size())
            findSpot(world, area, lamps, best);
    }
    return best;
}

float longestLampRange(const World& world)
{
    return std::ranges::fold_left(world.lamps, 0.0F, [](float longest, const Lamp& lamp) {
        return std::max(longest, lamp.light.range);
    });
}

} // namespace sf
