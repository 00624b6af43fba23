#include "world/reading/Sections.h"
#include <glm/gtx/spline.hpp>
#include <numeric>

namespace sf::reading {
namespace {

constexpr float kRiverStep = 6;
constexpr float kLongestRivers = 200'000;
constexpr std::size_t kMostLakes = 256;
constexpr std::size_t kMostLakePoints = 64;
constexpr std::size_t kMostHollows = 1024;
constexpr float kMostHollowArea = 250'000;
constexpr Range kDepth{0.3F, 50};

/// The more that the shore differs from the land, the wider the bank between them.
float bankFor(float difference)
{
    return std::clamp(4 + 1.5F * std::abs(difference), 4.0F, 80.0F);
}

/// A river runs down from its higher end, just under its banks, and cuts through what rises.
std::vector<float> levelsAlong(const TomlTable& table, std::span<const float> ground,
                               float seaLevel)
{
    std::vector<float> levels;
    if (table.has("levels")) {
        const Vec2 ends = table.pair("levels", kAltitude);
        for (std::size_t index = 0; index < ground.size(); ++index)
            levels.push_back(glm::mix(ends.x, ends.y, 1.0F * index / (ground.size() - 1)));
        return levels;
    }
    for (const float height : ground)
        levels.push_back(std::max(height - 2 * Waters::kFreeboard, seaLevel));
    if (ground.front() >= ground.back())
        std::inclusive_scan(levels.begin(), levels.end(), levels.begin(), std::ranges::min);
    else
        std::inclusive_scan(levels.rbegin(), levels.rend(), levels.rbegin(), std::ranges::min);
    return levels;
}

void readRiver(const TomlTable& table, const World& world, Waters& waters, float& length)
{
    table.has("name");
    const std::vector<Vec2> given = pointsInside(table, world);
    length += Path(given).length();
    if (length > kLongestRivers)
        table.refuse("points", "a world may have {} km of rivers", kLongestRivers / 1000);
    const std::vector<Vec2> points = Path::curveThrough(given, kRiverStep).points();
    const float radius = table.number("width", {6, 200}, 10) / 2;
    const float depth = table.number("depth", kDepth, 1.6F);
    std::vector<float> ground;
    ground.reserve(points.size());
    // Where it meets water that is already there, it takes that level.
    for (const Vec2 point : points) {
        const float met = waters.levelAt(point);
        ground.push_back(std::isfinite(met) ? met + 2 * Waters::kFreeboard
                                            : world.terrain.heightAt(point));
    }
    const std::vector<float> levels = levelsAlong(table, ground, world.terrain.seaLevel());
    for (std::size_t index = 1; index < points.size(); ++index)
        waters.add(Waters::Reach{{points[index - 1], points[index]},
                                 {levels[index - 1], levels[index]},
                                 radius,
                                 depth,
                                 bankFor(ground[index] - levels[index])});
}

/// A closed curve through the points, with its corners rounded.
std::vector<Vec2> shoreThrough(const std::vector<Vec2>& points)
{
    constexpr int kSamples = 4;
    const auto at = [&](std::size_t index) { return points[index % points.size()]; };
    std::vector<Vec2> outline;
    for (std::size_t index = 0; index < points.size(); ++index) {
        for (int sample = 0; sample < kSamples; ++sample)
            outline.push_back(glm::catmullRom(at(index), at(index + 1), at(index + 2),
                                              at(index + 3), 1.0F * sample / kSamples));
    }
    return outline;
}

void readLake(const TomlTable& table, const World& world, Waters& waters)
{
    table.has("name");
    const std::vector<Vec2> points = pointsInside(table, world);
    if (points.size() < 3 || points.size() > kMostLakePoints ||
        waters.features().size() == kMostLakes)
        table.refuse("points", "a world may have {} lakes, each with 3 to {} points round it",
                     kMostLakes, kMostLakePoints);
    Waters::Lake lake{shoreThrough(points)};
    const auto heightAt = [&](Vec2 point) { return world.terrain.heightAt(point); };
    const auto [lowest, highest] =
        std::ranges::minmax(lake.outline | std::views::transform(heightAt));
    lake.level = table.number("level", kAltitude,
                              std::max(lowest - Waters::kFreeboard, world.terrain.seaLevel()));
    lake.depth = table.number("depth", kDepth, 3);
    lake.bank = bankFor(std::max(highest - lake.level, lake.level - lowest));
    waters.add(std::move(lake));
}

Placement floorOf(const TomlTable& table, const World& world, float depth)
{
    table.has("name");
    const auto [at, y] = table.position("at");
    requireInside(world, at, table, "at");
    return {lifted(at, y.value_or(world.onGround(at).y - depth)), table.heading()};
}

Hollow interiorOf(const TomlTable& table, const World& world)
{
    return {floorOf(table, world, -table.frame().position.y - table.number("above", kLift, 0)),
            table.triple("size", {0.5F, 100}), true};
}

Hollow holeOf(const TomlTable& table, const World& world)
{
    if (table.position("at").y && table.has("depth"))
        table.refuse("depth", "a hole has either a 'depth' or a height in 'at'");
    Hollow hole{floorOf(table, world, table.number("depth", {0.5F, 200}, 4)),
                lifted(table.pair("size", {0.5F, 100}), 0)};
    const Mat4 matrix = hole.placement.matrix();
    const float highest = GroundSampler(world.terrain).rangeUnder(hole.footprint()).y;
    // It is open to the sky, over any rise between its corners.
    hole.size.y =
        std::max(highest - hole.placement.position.y, 0.0F) + 1 + glm::length(hole.size) / 8;
    if (table.flag("ramp", false))
        hole.rampTop = world.onGround(flat(transformed(matrix, {0, 0, -hole.size.z / 2}))).y;
    return hole;
}

} // namespace

void readWaters(const WorldFiles& files, World& world)
{
    Waters waters;
    float length = 0;
    files.readEach("lake", "a lake", readLake, world, waters);
    files.readEach("river", "a river", readRiver, world, waters, length);
    world.terrain.setWaters(std::move(waters));
}

void readHollows(const WorldFiles& files, World& world)
{
    std::vector<Hollow> all;
    float area = 0;
    const auto add = [&](const TomlTable& table, const auto& read) {
        const Hollow hollow = read(table, world);
        area += hollow.size.x * hollow.size.z;
        if (area > kMostHollowArea || all.size() == kMostHollows)
            table.refuse("size",
                         "a world may have {} interiors and holes, with {} square metres of floor",
                         kMostHollows, kMostHollowArea);
        all.push_back(hollow);
    };
    files.readEach("interior", "an interior", add, interiorOf);
    files.readEach("hole", "a hole", add, holeOf);
    world.hollows = Hollows(std::move(all), world.terrain);
}

} // namespace sf::reading
