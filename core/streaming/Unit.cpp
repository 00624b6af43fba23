#include "streaming/Unit.h"

#include "streaming/FarProxies.h"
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
        const ZoneScope zone(Zone::Merge, prefab.name);
        placeOccluders(prefab.occluders, piece.placement, ground, contents.occluders);
        if (prefab.instanced)
            continue;
        for (const Detail detail : kDetails) {
            Mesh& mesh = contents.meshes[detail];
            const std::size_t first = mesh.clusters.size();
            prefab.addTo(mesh, detail, piece.placement, piece.id, piece.indoors);
            mesh.closeCluster();
            for (Cluster& cluster : std::span(mesh.clusters).subspan(first))
                cluster.owner = world.digestOf(piece);
        }
    }
    return contents;
}

ScatterInstance plant(const World& world, const ScatterLayer& layer, const ScatterItem& item)
{
    const Prefab& prefab = world.prefabs[item.prefab];
    const Mat4 transform = item.placement.matrix();
    const float scale = item.placement.scale;
    ScatterInstance scattered{.centre = transformed(transform, prefab.bounds.centre()),
                              .radius = glm::length(prefab.bounds.size()) / 2 * scale,
                              .range = layer.range,
                              // What can be walked into is never thinned.
                              .rank = prefab.colliders.empty() ? item.rank : 0,
                              .prefab = static_cast<std::uint32_t>(item.prefab),
                              .castsShadow = !layer.cover &&
                                             prefab.bounds.max.y * scale >= kShortestShadowCaster,
                              .instance = Instance::of(transform, {item.tint, 1}),
                              .groundNormal = item.groundNormal,
                              .crownRadius = prefab.radius * scale,
                              .top = item.placement.position.y + prefab.bounds.max.y * scale};
    scattered.instance.data.x = std::isfinite(layer.range) ? layer.range : 0;
    return scattered;
}

UnitContents buildScatter(const World& world, UnitKey key)
{
    const bool cover = key.kind == UnitKey::Kind::Cover;
    const HeightPatch ground(world.terrain, key.cell() * HeightPatch::kQuads);
    // Bushes and the like, which have a range of their own, are clumped apart from the trees.
    std::map<std::pair<bool, std::uint64_t>, std::vector<ScatterInstance>> clusters;
    for (const ScatterLayer& layer : world.scatter) {
        if (layer.cover != cover)
            continue;
        const ZoneScope zone(Zone::Scatter, world.prefabs[layer.prefabs.front()].name);
        forEachScatterItem(world, layer, key.area(), ground, [&](const ScatterItem& item) {
            const Cell square = cellOf(flat(item.placement.position), kCellSize / (cover ? 8 : 2));
            clusters[{std::isfinite(layer.range), packed(square)}].push_back(
                plant(world, layer, item));
        });
    }
    UnitContents contents;
    contents.scattered.reserve(
        std::ranges::distance(clusters | std::views::values | std::views::join));
    for (const std::vector<ScatterInstance>& items : clusters | std::views::values) {
        ScatterCluster cluster{{static_cast<std::uint32_t>(contents.scattered.size()),
                                static_cast<std::uint32_t>(items.size())}};
        for (const ScatterInstance& item : items) {
            cluster.bounds.include(Box::around(item.centre, item.radius));
            cluster.range = std::max(cluster.range, item.range);
        }
        contents.scattered.append_range(items);
        contents.clusters.push_back(cluster);
        contents.bounds.include(cluster.bounds);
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
    return meshes.near.bytes() + meshes.far.bytes() + std::span(scattered).size_bytes();
}

void UnitSubject::operator()(ZoneSubject& text) const
{
    if (key.kind == UnitKey::Kind::Pieces) {
        const World& world = batchIndex.world();
        const Batch& batch = batchIndex.batch(key.batch());
        text << world.regions[world.pieces[batch.pieces.front()].region].name << " at "
             << flat(batch.bounds.centre());
    } else if (key.kind == UnitKey::Kind::Terrain) {
        text << static_cast<int>(key.size()) << " m of ground at " << key.area().centre();
    } else {
        text << (key.kind == UnitKey::Kind::Cover ? "grass at " : "scatter at ")
             << key.area().centre();
    }
}

UnitContents buildUnit(const BatchIndex& batchIndex, UnitKey key)
{
    const ZoneScope zone(Zone::Build, UnitSubject{batchIndex, key});
    const World& world = batchIndex.world();
    if (key.kind == UnitKey::Kind::Pieces)
        return buildPieces(world, batchIndex.batch(key.batch()));
    if (key.kind != UnitKey::Kind::Terrain)
        return buildScatter(world, key);
    UnitContents contents = [&] {
        const ZoneScope ground(Zone::Ground);
        return buildTerrainTile(world, key);
    }();
    const ZoneScope standIns(Zone::StandIns);
    contents.meshes.far = withFarProxies(contents.meshes.near, world, key);
    contents.meshes.far.closeCluster();
    return contents;
}

} // namespace sf
