#include "view/DrawListBuilder.h"

namespace sf {

/// The indices of a trimmed draw are uploaded in each frame, so a larger one is drawn whole.
constexpr int kMostTrimmedTriangles = 20'000;

void InstancedSet::assign(MeshStore& meshes, std::size_t index, const Mesh& mesh)
{
    m_entries.resize(std::max(m_entries.size(), index + 1));
    Entry& entry = m_entries[index];
    if (const Seed digest = mesh.digest(); std::exchange(entry.digest, digest) != digest) {
        meshes.remove(entry.seen.mesh);
        entry.seen.mesh = entry.casting.mesh = entry.faint.mesh = meshes.add(mesh);
    }
}

DrawListBuilder::DrawListBuilder(const Frame& forFrame, const Content& itsContent,
                                 const MeshStore& meshes, const HorizonBuffer& itsHorizon,
                                 DrawLists& lists, Instanced& blobs)
    : frame(forFrame),
      content(itsContent),
      sun(frame.redrawShadow ? std::optional(Frustum(frame.sunViewProjection)) : std::nullopt),
      horizon(itsHorizon),
      m_meshes(meshes),
      m_lists(lists),
      m_blobs(blobs)
{
    for (std::vector<Draw>& pass : lists)
        pass.clear();
    lists.ranges.clear();
    lists.counts = {};
}

void DrawListBuilder::add(Draw draw)
{
    if (!draw.mesh || draw.copies() == 0)
        return;
    draw.source = source;
    draw.textured = m_meshes[draw.mesh].textured;
    draw.skinned = m_meshes[draw.mesh].skinned;
    if (draw.ranges.empty())
        draw.triangles = m_meshes[draw.mesh].triangles;
    m_lists[specOf(draw.shading).pass].push_back(draw);
    addCapped(counts().triangles, draw.allTriangles());
}

void DrawListBuilder::add(Instanced& instanced, Shading shading, Layer layer)
{
    instanced.table.finish();
    add({instanced.mesh, &instanced.table, shading, layer});
}

void DrawListBuilder::addCaster(Instanced& instanced)
{
    if (sun)
        add(instanced, Shading::Depth, Layer::Pieces);
}

/// Adds to the ranges from `first` on. Returns whether there is room for more.
bool DrawListBuilder::extend(std::size_t first, IndexRange range)
{
    std::vector<IndexRange>& ranges = m_lists.ranges;
    if (ranges.size() > first && ranges.back().end() == range.first)
        ranges.back().count += range.count;
    else
        ranges.push_back(range);
    return ranges.size() < DrawLists::kMostRanges;
}

void DrawListBuilder::addSorted(const Draw& draw)
{
    std::ranges::sort(m_lists.sorting, {}, [](const auto& cluster) {
        return std::pair(cluster.first, cluster.second.first);
    });
    const std::size_t first = m_lists.ranges.size();
    for (const auto& [distance, range] : m_lists.sorting) {
        if (!extend(first, range))
            break;
    }
    addTrimmed(draw, first);
}

void DrawListBuilder::addTrimmed(Draw draw, std::size_t first)
{
    draw.ranges = std::span(m_lists.ranges).subspan(first);
    if (draw.ranges.empty())
        return;
    for (const IndexRange range : draw.ranges)
        draw.triangles += static_cast<int>(range.count / 3);
    if (draw.triangles == m_meshes[draw.mesh].triangles || draw.triangles > kMostTrimmedTriangles ||
        m_lists.ranges.size() == DrawLists::kMostRanges) {
        draw.ranges = {};
        m_lists.ranges.resize(first);
    }
    add(draw);
}

void DrawListBuilder::addBlob(Vec3 at, Vec3 groundNormal, float radius, float strength)
{
    constexpr float kLift = 0.07F;
    if (frame.quality.pixelLighting)
        return;
    Mat4 transform = Placement{at + kUp * kLift, 0, radius}.matrix();
    transform[0].y = -radius * groundNormal.x / groundNormal.y;
    transform[2].y = -radius * groundNormal.z / groundNormal.y;
    m_blobs.table.add(Instance::of(transform, Vec4(strength)));
}

bool DrawListBuilder::castsIntoView(const Box& caster) const
{
    if (!sun || !sun->sees(caster))
        return false;
    // A shadow map that is kept for later frames must hold what they may turn to see.
    const bool kept = frame.quality.shadowEvery > 1;
    constexpr float kDeepestBelowCaster = 25;
    constexpr int kStretches = 8;
    const Vec3 light = frame.daylight.toLight;
    const Vec3 step = -light * (caster.size().y + kDeepestBelowCaster) / (light.y * kStretches);
    Box shaded = caster.grown(1);
    shaded.include(Box{shaded.min + step, shaded.max + step});
    for (int stretch = 0; stretch < kStretches; ++stretch) {
        // Shadows have faded away at the detail distance.
        if (shaded.distanceTo(frame.camera.position) < frame.quality.detailDistance &&
            (kept || view.sees(shaded)))
            return true;
        shaded = {shaded.min + step, shaded.max + step};
    }
    return false;
}

Shading DrawListBuilder::shadingOf(const Box& bounds) const
{
    const bool lamps = std::ranges::any_of(frame.lights, [&](const Light& light) {
        return light.shines() && bounds.distanceTo(light.position) < light.range;
    });
    const Quality& quality = frame.quality;
    if (quality.pixelLighting &&
        bounds.distanceTo(frame.camera.position) < quality.detailDistance) {
        if (quality.has(Feature::SoftShadow))
            return lamps ? Shading::SoftLamps : Shading::Soft;
        if (lamps || quality.has(Feature::Shadow))
            return lamps ? Shading::PixelLamps : Shading::Pixel;
    }
    return lamps ? Shading::VertexLamps : Shading::Vertex;
}

} // namespace sf
