#include "view/InstanceBatches.h"

#include "base/Digest.h"

namespace sf {

namespace {

/// The parts that are not solid, and are large enough to hide someone: leaves, above all.
std::vector<Box> softPartsOf(const Prefab& prefab)
{
    constexpr float kLowestTop = 1.3F;
    constexpr float kNarrowest = 0.7F;
    constexpr std::size_t kMostParts = 48;
    constexpr int kMostTriangles = 5000;

    // What is behind a house has been culled, and so a house cannot be seen through.
    if (!prefab.occluders.empty() || prefab.triangles.near > kMostTriangles ||
        prefab.bounds.max.y < kLowestTop)
        return {};
    std::vector<Box> soft;
    for (const Part& part : prefab.parts) {
        if (part.solid || !part.drawnAt(Detail::Near) || part.opacity < 1 ||
            soft.size() == kMostParts)
            continue;
        Box box = part.model ? prefab.bounds : Box();
        for (const Vec3 corner :
             (part.model ? std::vector<Polygon>() : facesOf(part.shape)) | std::views::join)
            box.include(transformed(part.transform, corner));
        const Vec3 size = box.size();
        if (box.max.y >= kLowestTop && std::min(size.x, size.z) >= kNarrowest)
            soft.push_back(box.grown(-0.1F * std::min({size.x, size.y, size.z})));
    }
    return soft;
}

} // namespace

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
        if (world.prefabs[prefab].instanced || !softPartsOf(world.prefabs[prefab]).empty())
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
        batch.casting.mesh = batch.underwater.mesh = batch.faint.mesh = batch.seen.near.mesh;
        batch.soft = softPartsOf(world.prefabs[prefab]);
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
    if (sight.seen && row.colour.a < 1)
        batch.faint.table.add(row);
    else if (sight.seen)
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

bool InstanceBatches::addIfInTheWay(const Sightline& sightline, std::size_t prefab, Instance row,
                                    const Box& bounds) const
{
    Batch* batch = m_byPrefab[prefab];
    if (!batch || batch->soft.empty() || !sightline.near(bounds))
        return false;
    row.colour.a = sightline.opacityOf(batch->soft, row.matrix());
    if (row.colour.a < 1)
        batch->faint.table.add(row);
    return row.colour.a < 1;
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
        builder.add(batch->faint, Shading::Distant, Layer::Panes);
        builder.addCaster(batch->casting);
        builder.add(batch->mirrored, Shading::Mirrored, Layer::Scatter);
        builder.add(batch->underwater, Shading::Underwater, Layer::Scatter);
    }
}

} // namespace sf
