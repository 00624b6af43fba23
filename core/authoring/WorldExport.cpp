#include "authoring/WorldExport.h"

#include "base/Digest.h"
#include "streaming/Streamer.h"
#include "streaming/TerrainTile.h"
#include "world/Scatter.h"
#include "world/moving/Limbs.h"

namespace sf {
namespace {

constexpr std::size_t kMostNodesExported = 600'000;
constexpr std::size_t kMostBytesExported = std::size_t{1} << 30;

/// A larger world's ground is exported coarser.
constexpr float kMostTilesASide = 32;

std::vector<UnitKey> unitsOfAll(const BatchIndex& batchIndex)
{
    const World& world = batchIndex.world();
    std::vector<UnitKey> keys;
    UnitKey tile;
    while (tile.level < kCoarsestLevel && world.size > kMostTilesASide * tile.size())
        ++tile.level;
    const Rect land = world.bounds().grown(-1);
    forEachCell(land, tile.size(),
                [&](Cell cell) { keys.push_back(UnitKey::tile(tile.level, cell)); });
    for (std::size_t batch = 0; batch < batchIndex.batches(); ++batch)
        keys.push_back(UnitKey::pieces(batch));
    if (!std::ranges::all_of(world.scatter, &ScatterLayer::cover))
        forEachCell(land, kCellSize, [&](Cell cell) {
            keys.push_back({UnitKey::Kind::Scatter, 0, cell.x, cell.y});
        });
    return keys;
}

/// With the finest of the tiles that lie over one another.
std::vector<UnitKey> unitsBuiltAt(const WorldPtr& world, Vec2 at)
{
    InlineRunner runner;
    MeshStore meshes;
    Streamer streamer(world, runner, meshes);
    // One tick queues all that is in range.
    streamer.tick(at, {}, {}, {.jobs = 0});
    std::vector<UnitKey> keys;
    for (const Unit& unit : streamer.units()) {
        const UnitKey key = unit.key;
        const bool split = key.kind == UnitKey::Kind::Terrain && key.level > 0 &&
                           streamer.stateOf(key.children().front()) != UnitState::Unbuilt;
        if (!split && key.kind != UnitKey::Kind::Cover)
            keys.push_back(key);
    }
    return keys;
}

class Exporter {
public:
    Exporter(const BatchIndex& batchIndex, const gltf::ImageWriter& images)
        : m_batchIndex(batchIndex), m_writer(m_world.atlas.get(), images)
    {
    }

    void add(UnitKey key)
    {
        if (key.kind == UnitKey::Kind::Terrain)
            addGround(key);
        else if (key.kind == UnitKey::Kind::Scatter)
            addScatter(key);
        else
            std::ranges::for_each(m_batchIndex.batch(key.batch()).pieces,
                                  [&](std::size_t piece) { addPiece(piece); });
    }

    bool tooLarge() const
    {
        return m_writer.nodes() > kMostNodesExported || m_writer.bytes() > kMostBytesExported;
    }

    WorldExport finish() &&
    {
        if (m_world.terrain.hasSea()) {
            const SeaColours& colours = m_world.content->sea;
            Mesh sea;
            sea.addPolygon(m_ground.corners(), [&](Vec2 at) {
                return Corner{lifted(at, 0), kUp, glm::mix(colours.shallow, colours.deep, 0.7F)};
            });
            m_writer.addNode("Sea", m_writer.addMesh(sea, "Sea"));
        }
        m_result.glb = m_writer.finish();
        return std::move(m_result);
    }

private:
    void addGround(UnitKey tile)
    {
        const Rect area = tile.area();
        const std::string name = formatted("Ground {:g}, {:g}", area.min.x, area.min.y);
        m_writer.addNode(name, m_writer.addMesh(buildTerrainTile(m_world, tile).meshes.near, name));
        m_ground.include(area.min);
        m_ground.include(area.max);
    }

    void addPiece(std::size_t index)
    {
        const Piece& piece = m_world.pieces[index];
        m_writer.addNode(piece.name, meshOf(piece.prefab, piece.id), piece.placement);
        for (const Lamp& lamp : std::ranges::equal_range(m_world.lamps, index, {}, &Lamp::piece))
            m_writer.addLamp(piece.name + " lamp", lamp.light);
        ++m_result.pieces;
    }

    void addScatter(UnitKey cell)
    {
        const HeightPatch ground(m_world.terrain, cell.cell() * HeightPatch::kQuads);
        for (const ScatterLayer& layer : m_world.scatter) {
            if (layer.cover)
                continue;
            forEachScatterItem(m_world, layer, cell.area(), ground, [&](const ScatterItem& item) {
                m_writer.addNode(layer.name, meshOf(item.prefab, m_world.seed), item.placement);
                ++m_result.scattered;
            });
        }
    }

    /// Copies that pick the same colours share a mesh.
    std::optional<std::size_t> meshOf(std::size_t index, Seed seed)
    {
        const Prefab& prefab = m_world.prefabs[index];
        Digest colours;
        for (const Part& part : prefab.parts)
            colours.add(part.swatch ? part.swatch->pick(seed) : Colour());
        const auto [found, isNew] = m_meshes.try_emplace({index, colours.value()});
        if (isNew)
            found->second = m_writer.addMesh(wholeMeshOf(m_world, prefab, {}, seed), prefab.name);
        return found->second;
    }

    const BatchIndex& m_batchIndex;
    const World& m_world = m_batchIndex.world();
    gltf::Writer m_writer;
    std::map<std::pair<std::size_t, Seed>, std::optional<std::size_t>> m_meshes;
    Rect m_ground;
    WorldExport m_result;
};

} // namespace

Result<WorldExport> exportWorld(const WorldPtr& world, std::optional<Vec2> at,
                                const gltf::ImageWriter& images,
                                const std::function<void(float)>& progress)
{
    const BatchIndex batchIndex(world);
    const std::vector<UnitKey> keys = at ? unitsBuiltAt(world, *at) : unitsOfAll(batchIndex);
    Exporter exporter(batchIndex, images);
    for (const auto& [done, key] : std::views::enumerate(keys)) {
        exporter.add(key);
        if (exporter.tooLarge())
            return std::unexpected(formatted(
                "an export may have {} things and {} MiB; give --at for a part of the world",
                kMostNodesExported, kMostBytesExported >> 20));
        progress(1.0F * done / keys.size());
    }
    return std::move(exporter).finish();
}

} // namespace sf
