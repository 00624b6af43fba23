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
    m_faint.reserve(Streamer::kUsualUnits);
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
    m_instances.replaceWorld(*m_world, m_meshes);
    m_panes.replaceWorld(*m_world, m_meshes);
    m_limbs.replaceWorld(m_world);
    const std::size_t mostDraws = 2 * Streamer::kUsualUnits + m_instances.mostDraws() +
                                  ActorRenderer::kMostDraws + OverlayRenderer::kMostDraws +
                                  ChessRenderer::kMostDraws + PostEffects::kMostColourDraws + 6;
    for (std::vector<Draw>& pass : m_lists) {
        pass.clear();
        pass.reserve(mostDraws);
    }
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
    for (std::size_t prefab = 0; prefab < m_world->prefabs.size(); ++prefab) {
        const InstanceBatches::Batch* instances = m_instances[prefab];
        if (!instances)
            continue;
        const ByDetail<int> triangles = m_world->prefabs[prefab].triangles;
        const std::size_t far =
            instances->seen.far.table.rows().size() + instances->fading.table.rows().size();
        addCapped(byPrefab[m_world->prefabs[prefab].limbOf.value_or(prefab)],
                  instances->seen.near.table.rows().size() * triangles.near + far * triangles.far);
    }
}

} // namespace sf
