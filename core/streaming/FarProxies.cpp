#include "streaming/FarProxies.h"

#include "world/Scatter.h"

namespace sf {
namespace {

/// The spacing of cones, by the tile's level.
constexpr std::array<float, kCoarsestLevel + 1> kSpacing{0, 12, 15, 21, 34};

/// The colour of a prefab from above.
Colour crownColour(const Prefab& prefab, Seed seed)
{
    Vec4 sum{0, 0, 0, 1e-6F};
    prefab.forEachFarFace(seed, [&](const Polygon& face, Colour colour) {
        const float area = glm::cross(face[1] - face[0], face[2] - face[0]).y;
        sum += Vec4(colour, 1) * std::max(area, 0.0F);
    });
    return Colour(sum) / sum.w;
}

void addCone(Mesh& mesh, Vec3 base, float radius, float height, float turn, Colour colour)
{
    constexpr int kSides = 4;
    for (int side = 0; side < kSides; ++side) {
        const auto rim = [&](int index) {
            return base + lifted(directionOf(turn + 2 * kPi * index / kSides) * radius, 0);
        };
        const Triangle face{{rim(side), rim(side + 1), base + kUp * height}};
        const auto corner = [&](std::size_t index, float shade) {
            return Corner{face.corners[index], face.normal(), colour * shade, kStandInTag};
        };
        mesh.addPolygon(std::array{corner(0, 0.85F), corner(1, 0.85F), corner(2, 1)});
    }
}

void addWoods(Mesh& mesh, const World& world, UnitKey tile, const HeightPatch& ground)
{
    // The same rule on a wider grid keeps the cones to where the real trees grow.
    std::vector<ScatterLayer> woods;
    std::ranges::copy_if(world.scatter, std::back_inserter(woods), [](const ScatterLayer& layer) {
        return !layer.cover && !std::isfinite(layer.range) && layer.spacing < kSpacing[1];
    });
    const float spacing = kSpacing[tile.level];
    for (ScatterLayer& layer : woods)
        layer.spacing = spacing;
    forEachCell(tile.area(), spacing, [&](Cell square) {
        for (const ScatterLayer& layer : woods) {
            const auto item = scatterItemIn(world, layer, square, tile.area(), &ground);
            if (!item)
                continue;
            const Prefab& prefab = world.prefabs[item->prefab];
            const float height = prefab.bounds.max.y * item->placement.scale;
            if (height < 3)
                continue;
            addCone(mesh, item->placement.position - kUp, spacing * 0.5F, height + spacing * 0.15F,
                    item->placement.turn, crownColour(prefab, world.seed) * item->tint);
            return;
        }
    });
}

void addStructures(Mesh& mesh, const World& world, UnitKey tile, const HeightPatch& ground)
{
    world.pieceGrid.forEachIn(tile.area(), [&](std::size_t index) {
        const Piece& piece = world.pieces[index];
        const Prefab& prefab = world.prefabs[piece.prefab];
        if (piece.priority != Priority::Structure || prefab.landmark ||
            cellOf(piece.anchor(), tile.size()) != tile.cell())
            return;
        Placement placement = piece.placement;
        const float coarse = ground.triangleAt(piece.anchor()).heightAt(piece.anchor());
        placement.position.y = std::max(placement.position.y, coarse - 1);
        prefab.addStandInTo(mesh, placement, piece.id, static_cast<float>(tile.level * tile.level));
    });
}

} // namespace

Mesh withFarProxies(const Mesh& bare, const World& world, UnitKey tile)
{
    if (tile.level == 0)
        return {};
    Mesh mesh = bare;
    const HeightPatch ground(world.terrain, tile.cell() * HeightPatch::kQuads,
                             tile.size() / HeightPatch::kQuads);
    addWoods(mesh, world, tile, ground);
    addStructures(mesh, world, tile, ground);
    if (mesh.triangles() == bare.triangles())
        return {};
    return mesh;
}

} // namespace sf
