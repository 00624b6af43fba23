#include "view/InstanceBatches.h"

#include "base/Digest.h"

namespace sf {

void InstanceBatches::replaceWorld(const World& world, MeshStore& meshes)
{
    std::map<Seed, std::size_t> wanted;
    const auto want = [&](std::size_t index) {
        const Prefab& prefab = world.prefabs[index];
        wanted[Digest::of(world.seed, prefab.name, prefab.digest, prefab.instanced ? index : 0)] =
            index;
    };
    for (const ScatterLayer& layer : world.scatter)
        std::ranges::for_each(layer.prefabs, want);
    for (std::size_t prefab = 0; prefab < world.prefabs.size(); ++prefab) {
        if (world.prefabs[prefab].instanced)
            want(prefab);
    }

    m_byPrefab.assign(world.prefabs.size(), nullptr);
    for (Batch& batch : m_pool) {
        batch.layer = Layer::Scatter;
        if (const auto kept = wanted.extract(batch.digest)) {
            m_byPrefab[kept.mapped()] = &batch;
            continue;
        }
        batch.digest = 0;
        for (const Detail detail : kDetails)
            meshes.remove(std::exchange(batch.seen[detail].mesh, {}));
    }
    for (const auto& [digest, prefab] : wanted) {
        const auto spare = std::ranges::find(m_pool, Seed{0}, &Batch::digest);
        Batch& batch = spare == m_pool.end() ? m_pool.emplace_back() : *spare;
        batch.digest = digest;
        for (const Detail detail : kDetails) {
            Mesh mesh;
            world.prefabs[prefab].addTo(mesh, detail, {}, world.seed);
            batch.seen[detail].mesh = meshes.add(std::move(mesh));
        }
        batch.fading.mesh = batch.seen.far.mesh;
        batch.casting.mesh = batch.underwater.mesh = batch.seen.near.mesh;
        batch.mirrored.mesh = batch.seen[batch.seen.far.mesh ? Detail::Far : Detail::Near].mesh;
        // A skin's vertices cost the most, and its shadow is too coarse to show what the far mesh
        // lacks.
        if (world.prefabs[prefab].isSkin())
            batch.casting.mesh = batch.mirrored.mesh;
        m_byPrefab[prefab] = &batch;
    }
    for (const ScatterLayer& layer : world.scatter | std::views::filter(&ScatterLayer::cover)) {
        for (const std::size_t prefab : layer.prefabs)
            m_byPrefab[prefab]->layer = Layer::Cover;
    }
}

void InstanceBatches::add(const Frame& frame, const SeaRenderer& sea, std::size_t prefab,
                          const Instance& row, const Sight& sight) const
{
    Batch& batch = *m_byPrefab[prefab];
    if (sight.seen)
        batch
            .tableFor(frame, sight.detail,
                      sight.landmark ? 0 : sight.bounds.footprint().farthestFrom(frame.focus))
            .add(row);
    if (sight.casts)
        batch.casting.table.add(row);
    if (sight.seen && sea.mayShowUnder(sight.bounds))
        batch.underwater.table.add(row);
    if (sea.mayMirror(sight.bounds))
        batch.mirrored.table.add(row);
}

void InstanceBatches::addTo(DrawListBuilder& builder) const
{
    const Frame& frame = builder.frame;
    const Shading nearby =
        builder.shadingOf(Box::around(frame.camera.position, frame.quality.detailDistance));
    for (const auto& [prefab, batch] : std::views::enumerate(m_byPrefab)) {
        if (!batch)
            continue;
        builder.source = {.kind = DrawSource::Kind::Prefab, .x = static_cast<int>(prefab)};
        builder.add(batch->seen.near, nearby, batch->layer);
        builder.add(batch->seen.far, Shading::Vertex, Layer::FarScatter);
        builder.add(batch->fading, Shading::Distant, Layer::Distant);
        builder.addCaster(batch->casting);
        builder.add(batch->mirrored, Shading::Mirrored, Layer::Scatter);
        builder.add(batch->underwater, Shading::Underwater, Layer::Scatter);
    }
}

} // namespace sf
