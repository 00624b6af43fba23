#include "profiling/HeavyMeshes.h"

namespace sf {
namespace {

constexpr std::size_t kMostHeavyMeshes = 15;

std::string nameOfBatch(const Runtime& runtime, const Unit& unit)
{
    const World& world = runtime.world();
    const Batch& batch = runtime.streamer().batchOf(unit.key);
    const auto weight = [&](std::size_t piece) {
        return world.prefabs[world.pieces[piece].prefab].triangles[unit.detail];
    };
    const Piece& heaviest = world.pieces[std::ranges::max(batch.pieces, {}, weight)];
    const std::size_t others = batch.pieces.size() - 1;
    return formatted("{}{} at {:.0f}, {:.0f}", heaviest.name,
                     others > 0 ? formatted(" and {} more", others) : "", heaviest.anchor().x,
                     heaviest.anchor().y);
}

std::string nameOf(const Runtime& runtime, const Draw& draw)
{
    if (const Prefab* prefab = runtime.culler().prefabOf(draw.mesh)) {
        if (draw.layer == Layer::Distant)
            return prefab->name + ", fading";
        return draw.layer == Layer::FarScatter ? prefab->name + ", far" : prefab->name;
    }
    for (const Unit& unit : runtime.streamer().units()) {
        if (unit.meshes.near != draw.mesh && unit.meshes.far != draw.mesh)
            continue;
        if (unit.key.kind == UnitKey::Kind::Pieces)
            return nameOfBatch(runtime, unit);
        return formatted("{:g} m of ground at {:g}, {:g}", unit.key.size(),
                         unit.key.area().centre().x, unit.key.area().centre().y);
    }
    switch (draw.layer) {
    case Layer::Figures:
        return "A part of what moves";
    case Layer::Sky:
        return "The sky";
    case Layer::Sea:
        return "The sea";
    case Layer::Blobs:
        return "Blob shadows";
    case Layer::Panes:
        return "Translucent triangles";
    case Layer::Halos:
        return "Lamp halos";
    default:
        return "An effect";
    }
}

} // namespace

std::vector<HeavyMesh> heaviestMeshes(const Runtime& runtime)
{
    std::vector<Draw> draws = runtime.lists()[Pass::Main];
    std::ranges::stable_sort(draws, std::greater(), &Draw::allTriangles);
    const std::vector<Draw>& casters = runtime.lists()[Pass::Shadow];
    std::vector<HeavyMesh> heaviest;
    for (const Draw& draw : draws | std::views::take(kMostHeavyMeshes)) {
        // A figure casts with its simpler parts.
        const bool casts = draw.layer == Layer::Figures
                               ? !casters.empty()
                               : std::ranges::contains(casters, draw.mesh, &Draw::mesh);
        heaviest.push_back({nameOf(runtime, draw), draw.triangles, draw.copies(), casts});
    }
    return heaviest;
}

} // namespace sf
