#include "world/Prefab.h"

namespace sf {
namespace {

constexpr float kFacetVariation = 0.035F;
constexpr float kFootprintHeight = 1;

/// Things darken towards the ground, which stands in for the light that cannot reach there.
float contactShade(float y, float prefabHeight)
{
    return glm::mix(0.8F, 1.0F, ramp(0, std::min(prefabHeight * 0.6F, 2.0F), y));
}

bool facesTheGround(const Polygon& polygon)
{
    return polygon[0].y < 0.01F && normalOf(polygon).y < -0.99F;
}

} // namespace

void Prefab::compile()
{
    Random random(mixed(0, name));
    footprint = Rect::around({}, 0);
    for (const Part& part : parts) {
        for (Polygon polygon : facesOf(part.shape)) {
            for (Vec3& corner : polygon) {
                corner = transformed(part.transform, corner);
                bounds.include(corner);
                radius = std::max(radius, glm::length(flat(corner)));
                if (corner.y < kFootprintHeight)
                    footprint.include(flat(corner));
            }
            if (facesTheGround(polygon))
                continue;
            for (std::size_t next = 2; part.solid && next < polygon.size(); ++next)
                colliders.push_back({{polygon[0], polygon[next - 1], polygon[next]}});
            if (part.only != Detail::Far)
                triangles += static_cast<int>(polygon.size()) - 2;
            const float brightness = 1 + random.between(-kFacetVariation, kFacetVariation);
            for (const Detail detail : kDetails) {
                if (part.only.value_or(detail) == detail)
                    facets[detail].push_back({polygon, part.swatch, brightness, part.glow});
            }
        }
    }
}

void Prefab::addTo(Mesh& mesh, Detail detail, const Placement& placement, Seed seed) const
{
    const Mat4 matrix = placement.matrix();
    std::vector<Corner> corners;
    const Swatch* swatch = nullptr;
    Colour colour{};
    for (const Facet& facet : facets[detail]) {
        if (facet.swatch.get() != swatch) {
            swatch = facet.swatch.get();
            colour = swatch->pick(seed);
        }
        const Vec3 normal = Vec3(matrix * Vec4(normalOf(facet.polygon), 0)) / placement.scale;
        corners.clear();
        for (const Vec3 corner : facet.polygon) {
            const float shade = facet.brightness * contactShade(corner.y, bounds.max.y);
            corners.push_back({transformed(matrix, corner), normal, colour * shade,
                               static_cast<std::uint8_t>(facet.glow)});
        }
        mesh.addPolygon(corners);
    }
}

} // namespace sf
