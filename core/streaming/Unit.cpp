#include "streaming/Unit.h"

#include "streaming/StandIns.h"
#include "streaming/TerrainTile.h"
#include "world/Scatter.h"

#include <glm/matrix.hpp>

namespace sf {
namespace {

constexpr float kShortestShadowCaster = 1.2F;

UnitContents buildPieces(const World& world, const Batch& batch)
{
    UnitContents contents{.bounds = batch.bounds};
    // Counted from close by, trim that lies a millimetre off its wall stays there in any cell.
    contents.meshes.near.origin = contents.meshes.far.origin = glm::round(batch.bounds.centre());
    GroundSampler ground(world.terrain);
    for (const std::size_t index : batch.pieces) {
        const Piece& piece = world.pieces[index];
        const Prefab& prefab = world.prefabs[piece.prefab];
        placeCurtains(prefab.curtains, piece.placement, ground, contents.curtains);
        if (prefab.instanced)
            continue;
        for (const Detail detail : kDetails) {
            prefab.addTo(contents.meshes[detail], detail, piece.placement, piece.id, piece.indoors);
            contents.meshes[detail].closeCluster();
        }
    }
    return contents;
}

Planted plant(const World& world, const ScatterLayer& layer, const ScatterItem& item)
{
    const Prefab& prefab = world.prefabs[item.prefab];
    const Mat4 transform = item.placement.matrix();
    const float scale = item.placement.scale;
    Planted planted{.centre = transformed(transform, prefab.bounds.centre()),
                    .radius = glm::length(prefab.bounds.size()) / 2 * scale,
                    .range = layer.range,
                    // What can be walked into is never thinned.
                    .rank = prefab.colliders.empty() ? item.rank : 0,
                    .prefab = static_cast<std::uint32_t>(item.prefab),
                    .castsShadow =
                        !layer.cover && prefab.bounds.max.y * scale >= kShortestShadowCaster,
                    .instance = Instance::of(transform, {item.tint, 1}),
                    .groundNormal = item.groundNormal,
                    .crownRadius = prefab.radius * scale,
                    .top = item.placement.position.y + prefab.bounds.max.y * scale};
    planted.instance.data.x = std::isfinite(layer.range) ? layer.range : 0;
    return planted;
}

UnitContents buildScatter(const World& world, UnitKey key)
{
    const bool cover = key.kind == UnitKey::Kind::Cover;
    const HeightPatch ground(world.terrain, key.cell() * HeightPatch::kQuads);
    // Bushes and the like, which have a range of their own, are clumped apart from the trees.
    std::map<std::pair<bool, std::uint64_t>, std::vector<Planted>> clumps;
    for (const ScatterLayer& layer : world.scatter) {
        if (layer.cover != cover)
            continue;
        forEachScatterItem(world, layer, key.area(), ground, [&](const ScatterItem& item) {
            const Cell square = cellOf(flat(item.placement.position), kCellSize / (cover ? 8 : 2));
            clumps[{std::isfinite(layer.range), packed(square)}].push_back(
                plant(world, layer, item));
        });
    }
    UnitContents contents;
    contents.planted.reserve(std::ranges::distance(clumps | std::views::values | std::views::join));
    for (const std::vector<Planted>& items : clumps | std::views::values) {
        Clump clump{{static_cast<std::uint32_t>(contents.planted.size()),
                     static_cast<std::uint32_t>(items.size())}};
        for (const Planted& item : items) {
            clump.bounds.include(Box::around(item.centre, item.radius));
            clump.range = std::max(clump.range, item.range);
        }
        contents.planted.append_range(items);
        contents.clumps.push_back(clump);
        contents.bounds.include(clump.bounds);
    }
    return contents;
}

} // namespace

Instance Instance::of(const Mat4& transform, Vec4 colour)
{
    const Mat4 rows = glm::transpose(transform);
    return {{rows[0], rows[1], rows[2]}, colour};
}

std::size_t UnitContents::bytes() const
{
    return meshes.near.bytes() + meshes.far.bytes() + std::span(planted).size_bytes();
}

UnitContents buildUnit(const Registry& registry, UnitKey key)
{
    const World& world = registry.world();
    if (key.kind == UnitKey::Kind::Pieces)
        return buildPieces(world, registry.batch(key.batch()));
    if (key.kind != UnitKey::Kind::Terrain)
        return buildScatter(world, key);
    UnitContents contents = buildTerrainTile(world, key);
    contents.meshes.far = withStandIns(contents.meshes.near, world, key);
    contents.meshes.far.closeCluster();
    return contents;
}

} // namespace sf
