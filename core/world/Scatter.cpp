#include "world/Scatter.h"

namespace sf {
namespace {

constexpr float kDiscEdge = 12;
constexpr float kShoreHeight = 0.2F;

bool isClear(const World& world, Vec2 point, float clearance)
{
    const auto nearPiece = [&](std::size_t index) {
        return world.distanceToFootprint(world.pieces[index], point) <= clearance;
    };
    const auto inClearing = [&](std::size_t index) {
        return glm::distance(point, world.clearings[index].centre) <= world.clearings[index].radius;
    };
    return !world.paving.covers(point, clearance) &&
           !world.pieceGrid.anyIn(Rect::around(point, clearance), nearPiece) &&
           !world.clearingGrid.anyIn({point, point}, inClearing);
}

/// The far edges are left out, so an item on a border belongs to one side only.
bool standsIn(const Rect& area, Vec2 point)
{
    return point.x >= area.min.x && point.x < area.max.x && point.y >= area.min.y &&
           point.y < area.max.y;
}

} // namespace

float scatterDensity(const ScatterLayer& layer, Vec2 point)
{
    const auto inside = [&](const Disc& disc) {
        return ramp(disc.radius, disc.radius - kDiscEdge, glm::distance(point, disc.centre));
    };
    float density = layer.within ? inside(*layer.within) : 1;
    if (layer.outside)
        density *= 1 - inside(*layer.outside);
    if (layer.patchShare < 1 && density > 0) {
        const float edge = (0.5F - layer.patchShare) * 1.1F;
        density *=
            ramp(edge - 0.07F, edge + 0.07F, fractalNoise(layer.seed, point / layer.patchSize, 2));
    }
    return density;
}

std::optional<ScatterItem> scatterItemIn(const World& world, const ScatterLayer& layer, Cell square,
                                         const Rect& area, const HeightPatch* ground)
{
    Random random(mixed(layer.seed, square));
    // The margin keeps neighbours from standing in one another.
    const Vec2 point =
        random.within(Rect::ofCell(square, layer.spacing).grown(-0.14F * layer.spacing));
    const float draw = random.unit();
    if (!standsIn(area, point) || !standsIn(world.bounds(), point))
        return std::nullopt;
    const Dab dab = world.terrain.paint().at(point, layer.tag);
    const auto grows = [&](float chance) {
        return draw < glm::mix(chance * (1 - dab.cleared), 1.0F, dab.planted);
    };
    // The height costs most, and so is asked last.
    if (!grows(layer.chance) || !grows(layer.chance * scatterDensity(layer, point)))
        return std::nullopt;

    const Triangle triangle =
        ground ? ground->triangleAt(point) : HeightPatch::surfaceTriangle(world.terrain, point);
    const float y = triangle.heightAt(point);
    const Vec3 normal = triangle.normal();
    if (y < world.terrain.waterAt(point) + kShoreHeight ||
        world.hollows.opens(lifted(point, y), false) || y < layer.height.x || y > layer.height.y ||
        normal.y < std::cos(layer.steepest))
        return std::nullopt;
    if (!isClear(world, point, layer.clearance))
        return std::nullopt;

    ScatterItem item{.prefab = layer.prefabs[random.below(layer.prefabs.size())],
                     .groundNormal = normal};
    item.placement = {lifted(point, y), random.between(0, 2 * kPi),
                      random.between(layer.scale.x, layer.scale.y)};
    const float warmth = random.between(-0.06F, 0.06F);
    item.tint = Colour(1 + warmth, 1, 1 - warmth) * random.between(0.9F, 1.08F);
    item.rank = random.unit();
    return item;
}

} // namespace sf
