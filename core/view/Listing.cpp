#include "view/Listing.h"

namespace sf {

Listing::Listing(const Frame& forFrame, const MeshStore& meshes, DrawLists& lists, Instanced& blobs)
    : frame(forFrame),
      view(frame.camera.viewProjection()),
      sun(frame.redrawShadow ? std::optional(Frustum(frame.sunViewProjection)) : std::nullopt),
      m_meshes(meshes),
      m_lists(lists),
      m_blobs(blobs)
{
    lists.colour.clear();
    lists.shadow.clear();
    lists.counts = {};
}

void Listing::add(Instanced& instanced, Shading shading, Layer layer)
{
    counts().leftOut += instanced.table.finish();
    add({instanced.mesh, &instanced.table, shading, layer});
}

void Listing::addCaster(Instanced& instanced)
{
    if (!sun)
        return;
    counts().leftOut += instanced.table.finish();
    add(m_lists.shadow, {instanced.mesh, &instanced.table, Shading::Depth});
}

void Listing::add(std::vector<Draw>& draws, const Draw& draw)
{
    if (!draw.mesh || (draw.table && draw.table->rows().empty()))
        return;
    draws.push_back(draw);
    draws.back().textured = m_meshes[draw.mesh].textured;
    addCapped(counts().triangles, trianglesOf(draw, m_meshes));
}

void Listing::addBlob(Vec3 at, Vec3 groundNormal, float radius, float strength)
{
    constexpr float kLift = 0.07F;
    if (frame.quality.pixelLighting)
        return;
    Mat4 transform = Placement{at + kUp * kLift, 0, radius}.matrix();
    transform[0].y = -radius * groundNormal.x / groundNormal.y;
    transform[2].y = -radius * groundNormal.z / groundNormal.y;
    m_blobs.table.add(Instance::of(transform, Vec4(strength)));
}

Shading Listing::shadingOf(const Box& bounds) const
{
    const bool lamps = std::ranges::any_of(frame.lights, [&](const Light& light) {
        return light.colour != Colour(0) && bounds.distanceTo(light.position) < light.range;
    });
    if (frame.quality.pixelLighting &&
        bounds.distanceTo(frame.camera.position) < frame.quality.detailDistance)
        return lamps ? Shading::PixelLamps : Shading::Pixel;
    return lamps ? Shading::VertexLamps : Shading::Vertex;
}

} // namespace sf
