// The part of the culler that outlasts a frame: its meshes and tables, and what they stand for.

#include "base/Digest.h"
#include "view/Culler.h"
#include "view/Sky.h"

namespace sf {

Culler::Culler(WorldPtr world, MeshStore& meshes) : m_meshes(meshes)
{
    m_blobs.mesh = m_halos.mesh = meshes.add(softDiscMesh());
    m_tiles.reserve(Streamer::kUsualUnits);
    m_batches.reserve(Streamer::kUsualUnits);
    m_cells.reserve(Streamer::kUsualUnits);
    m_lists.ranges.reserve(DrawLists::kMostRanges);
    m_lists.sorting.reserve(DrawLists::kMostSorted);
    replaceWorld(std::move(world));
}

void Culler::replaceWorld(WorldPtr world)
{
    if (!m_world || m_world->seed != world->seed)
        m_meshes.remove(std::exchange(m_sky, m_meshes.add(skyMesh(world->seed))));
    m_world = std::move(world);
    m_actors.replaceWorld(m_world, m_meshes);
    m_sea.fitTo(*m_world, m_meshes);
    assignInstanceBatches();
    const std::size_t mostDraws = 2 * Streamer::kUsualUnits + 3 * m_pool.size() +
                                  ActorRenderer::kMostDraws + OverlayRenderer::kMostDraws +
                                  ChessRenderer::kMostDraws + PostEffects::kMostColourDraws + 5;
    for (std::vector<Draw>& pass : m_lists) {
        pass.clear();
        pass.reserve(mostDraws);
    }
}

void Culler::assignInstanceBatches()
{
    std::map<Seed, std::size_t> wanted;
    const auto want = [&](std::size_t index) {
        const Prefab& prefab = m_world->prefabs[index];
        wanted[Digest::of(m_world->seed, prefab.name, prefab.digest,
                          prefab.instanced ? index : 0)] = index;
    };
    for (const ScatterLayer& layer : m_world->scatter)
        std::ranges::for_each(layer.prefabs, want);
    for (std::size_t prefab = 0; prefab < m_world->prefabs.size(); ++prefab) {
        if (m_world->prefabs[prefab].instanced)
            want(prefab);
    }
    m_instances.assign(m_world->prefabs.size(), nullptr);
    for (InstanceBatch& instances : m_pool) {
        if (const auto kept = wanted.extract(instances.digest)) {
            m_instances[kept.mapped()] = &instances;
            continue;
        }
        instances.digest = 0;
        for (const Detail detail : kDetails)
            m_meshes.remove(std::exchange(instances.seen[detail].mesh, {}));
    }
    for (const auto& [digest, prefab] : wanted) {
        const auto spare = std::ranges::find(m_pool, Seed{0}, &InstanceBatch::digest);
        InstanceBatch& instances = spare == m_pool.end() ? m_pool.emplace_back() : *spare;
        instances.digest = digest;
        for (const Detail detail : kDetails) {
            Mesh mesh;
            m_world->prefabs[prefab].addTo(mesh, detail, {}, m_world->seed);
            instances.seen[detail].mesh = m_meshes.add(std::move(mesh));
        }
        instances.fading.mesh = instances.seen.far.mesh;
        instances.casting.mesh = instances.underwater.mesh = instances.seen.near.mesh;
        instances.mirrored.mesh =
            instances.seen[instances.seen.far.mesh ? Detail::Far : Detail::Near].mesh;
        m_instances[prefab] = &instances;
    }
    for (InstanceBatch& instances : m_pool)
        instances.layer = Layer::Scatter;
    for (const ScatterLayer& layer : m_world->scatter | std::views::filter(&ScatterLayer::cover)) {
        for (const std::size_t prefab : layer.prefabs)
            m_instances[prefab]->layer = Layer::Cover;
    }
}

const Prefab* Culler::prefabOf(MeshId mesh) const
{
    for (const auto& [prefab, instances] : std::views::zip(m_world->prefabs, m_instances)) {
        if (instances && (instances->seen.near.mesh == mesh || instances->seen.far.mesh == mesh))
            return &prefab;
    }
    return nullptr;
}

void Culler::tally(const Streamer& streamer, std::span<int> byPrefab, std::span<int> byRegion) const
{
    for (const Unit& unit : streamer.units()) {
        if (!unit.drawn)
            continue;
        for (const std::size_t index : streamer.batchOf(unit.key).pieces) {
            const Piece& piece = m_world->pieces[index];
            const Prefab& prefab = m_world->prefabs[piece.prefab];
            if (!m_view.sees(piece.bounds) || m_horizon.hides(piece.bounds))
                continue;
            byPrefab[piece.prefab] += prefab.instanced ? 0 : prefab.triangles[unit.detail];
            addCapped(byRegion[piece.region], prefab.triangles[unit.detail]);
        }
    }
    for (std::size_t prefab = 0; prefab < m_instances.size(); ++prefab) {
        const InstanceBatch* instances = m_instances[prefab];
        if (!instances)
            continue;
        const ByDetail<int> triangles = m_world->prefabs[prefab].triangles;
        const std::size_t far =
            instances->seen.far.table.rows().size() + instances->fading.table.rows().size();
        addCapped(byPrefab[prefab],
                  instances->seen.near.table.rows().size() * triangles.near + far * triangles.far);
    }
}

} // namespace sf
