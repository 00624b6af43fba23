#include "world/LineOfSight.h"
#include "world/World.h"

namespace sf {
namespace {

constexpr float kPeaceAtTheGate = 16;
constexpr float kPeaceAtALair = 19;
constexpr float kSteepestDen = 0.6F;

bool levelAt(const World& world, Vec3 ground)
{
    const auto rise = [&](Vec2 by) { return world.onGround(flat(ground) + by).y - ground.y; };
    return glm::length(Vec2(rise({1, 0}), rise({0, 1}))) < kSteepestDen;
}

/// Whether there is a floor at a point, and no wall close to it or over it.
bool roomOnFloor(const World& world, Vec3 feet)
{
    constexpr float kStep = 0.4F;
    constexpr std::array kWays{Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1),
                               Vec3(0, 1.5F, 0)};
    const Vec3 knees = feet + kUp * kStep;
    return (std::abs(world.onGround(flat(feet)).y - feet.y) < kStep ||
            pieceBetween(world, knees, feet - kUp * kStep)) &&
           std::ranges::none_of(kWays, [&](Vec3 way) {
               return pieceBetween(world, knees, knees + way * Wilds::kElbowRoom);
           });
}

/// Each band has an equal share of the dens, from the lowest up, and grows tougher towards its top.
void populate(const World& world, std::span<const Breed> breeds, std::span<Den> dens)
{
    const Content& content = *world.content;
    std::map<int, std::vector<Breed>> bands;
    for (const Breed breed : breeds)
        bands[content[breed].band].push_back(breed);
    Random random(mixed(world.seed, "breeds"));
    for (const auto& [rank, den] : std::views::enumerate(dens)) {
        const float level = (rank + 0.5F) / dens.size() * bands.size();
        den.toughness = 1 + 0.4F * glm::fract(level);
        float weights = 0;
        for (const Breed breed : std::next(bands.begin(), static_cast<int>(level))->second) {
            // One that lives only where it is named has no weight of its own.
            const float weight = content[breed].weight > 0 ? content[breed].weight : 1;
            weights += weight;
            den.breed = random.unit() <= weight / weights ? breed : den.breed;
        }
    }
}

} // namespace

bool Wilds::contains(Vec2 point) const
{
    bool inside = false;
    Vec2 last = outline.back();
    for (const Vec2 next : outline) {
        if ((next.y > point.y) != (last.y > point.y) &&
            point.x < glm::mix(last.x, next.x, (point.y - last.y) / (next.y - last.y)))
            inside = !inside;
        last = next;
    }
    return inside;
}

Vec3 Wilds::surfaceAt(const World& world, Vec2 point) const
{
    return floor ? lifted(point, *floor) : world.onGround(point);
}

bool Wilds::settle(const World& world, std::size_t count)
{
    constexpr int kMostTries = 20'000;
    constexpr float kLeastSpacing = 2;
    const std::size_t lairs = dens.size();
    const Vec2 size = bounds.max - bounds.min;
    float spacing = 0.7F * std::sqrt(size.x * size.y / static_cast<float>(count + 1));
    Random random(mixed(world.seed, "dens"));
    for (int tries = 0; tries < kMostTries && dens.size() < lairs + count; ++tries) {
        spacing = std::max(spacing * 0.9998F, kLeastSpacing);
        const Vec2 at = random.within(bounds);
        const auto crowds = [&](const Den& den) {
            return glm::distance(flat(den.home), at) < (den.lair ? kPeaceAtALair : spacing);
        };
        if (glm::distance(at, gate.at) < kPeaceAtTheGate || std::ranges::any_of(dens, crowds) ||
            !contains(at))
            continue;
        const Vec3 home = surfaceAt(world, at);
        if (floor ? roomOnFloor(world, home)
                  : roomToStand(world, at, kElbowRoom) && home.y > world.waterAt(home) &&
                        levelAt(world, home))
            dens.push_back({home});
    }
    const std::span common = std::span(dens).subspan(lairs);
    // On level ground, the farther from the gate counts as the higher.
    std::ranges::sort(common, {}, [&](const Den& den) {
        return std::pair(den.home.y, glm::distance(flat(den.home), gate.at));
    });
    populate(world, breeds, common);
    return common.size() == count;
}

bool roomToStand(const World& world, Vec2 point, float radius)
{
    return !world.pieceGrid.anyIn(Rect::around(point, radius), [&](std::size_t piece) {
        return world.distanceToFootprint(world.pieces[piece], point) < radius;
    });
}

} // namespace sf
