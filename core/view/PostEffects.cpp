#include "view/PostEffects.h"

namespace sf {
namespace {

/// Both effects have faded away by here. `resources/shaders/effects.glsl` has the same figure.
constexpr float kEffectsReach = 120;

/// One triangle that covers the screen, in clip space.
Mesh fullscreenMesh()
{
    Mesh mesh;
    mesh.addPolygon(std::array{Corner{{-1, -1, 0}}, Corner{{3, -1, 0}}, Corner{{-1, 3, 0}}});
    return mesh;
}

} // namespace

PostEffects::PostEffects(MeshStore& meshes) : m_meshes(meshes)
{
    for (const MaterialSpec& material : kMaterialSpecs) {
        if (material.fullscreen())
            m_draws.push_back(
                {meshes.add(fullscreenMesh()), nullptr, material.shading, material.layer});
    }
}

void PostEffects::addTo(DrawListBuilder& builder) const
{
    const Frame& frame = builder.frame;
    const bool glows =
        frame.daylight.lamps > 0 || std::ranges::any_of(frame.lights, &Light::shines);
    const auto drawn = [&](Pass pass) { return draws(frame.quality, pass); };
    auto wanted = std::views::filter(m_draws, [&](const Draw& draw) {
        const MaterialSpec& material = specOf(draw.shading);
        return drawn(material.pass) && (glows || !material.needsGlow) &&
               std::ranges::all_of(material.inputs, drawn, &MaterialSpec::Input::pass);
    });
    if (wanted.empty())
        return;
    for (Draw draw : builder.lists()[Pass::Main]) {
        const bool near = draw.table || m_meshes[draw.mesh].bounds.distanceTo(
                                            frame.eye().position) < kEffectsReach;
        // Blades of grass are too thin for half the resolution, and would flicker.
        if (draw.layer >= Layer::Sky || draw.layer == Layer::Cover ||
            draw.layer == Layer::FarScatter || !near)
            continue;
        draw.shading = Shading::Prepass;
        builder.add(draw);
    }
    for (const Draw& draw : wanted)
        builder.add(draw);
}

} // namespace sf
