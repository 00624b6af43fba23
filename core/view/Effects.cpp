#include "view/Effects.h"

namespace sf {
namespace {

/// Both effects have faded away by here. `resources/shaders/effects.glsl` has the same figure.
constexpr float kEffectsReach = 120;

/// Its positions are those of the screen, which it covers.
Mesh coverMesh()
{
    Mesh mesh;
    mesh.addPolygon(std::array{Corner{{-1, -1, 0}}, Corner{{3, -1, 0}}, Corner{{-1, 3, 0}}});
    return mesh;
}

} // namespace

Effects::Effects(MeshStore& meshes)
    : m_meshes(meshes), m_cover(meshes.add(coverMesh())), m_secondCover(meshes.add(coverMesh()))
{
}

void Effects::addTo(Listing& listing) const
{
    const Frame& frame = listing.frame;
    const bool ambient = frame.quality.has(Feature::AmbientOcclusion);
    const bool lit = frame.daylight.lamps > 0 || std::ranges::any_of(frame.lights, &Light::shines);
    const bool bloom = frame.quality.has(Feature::Bloom) && lit;
    if (!ambient && !bloom)
        return;
    for (Draw draw : listing.lists()[Pass::Main]) {
        const bool near = draw.table || m_meshes[draw.mesh].bounds.distanceTo(
                                            frame.eye().position) < kEffectsReach;
        // Blades of grass are too thin for half the resolution, and would flicker.
        if (draw.layer >= Layer::Sky || draw.layer == Layer::Cover || !near)
            continue;
        draw.shading = Shading::Prepass;
        listing.add(draw);
    }
    if (ambient) {
        listing.add({m_cover, nullptr, Shading::Ambient});
        listing.add({m_cover, nullptr, Shading::AmbientBlur});
        listing.add({m_cover, nullptr, Shading::Darken, Layer::Ambient});
    }
    if (bloom) {
        listing.add({m_cover, nullptr, Shading::BloomAcross});
        listing.add({m_cover, nullptr, Shading::BloomDown});
        listing.add({m_secondCover, nullptr, Shading::Bloom, Layer::Bloom});
    }
}

} // namespace sf
