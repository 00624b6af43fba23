// The meshes that a compiled prefab gives.

#include "world/Prefab.h"

namespace sf {
namespace {

/// Things darken towards the ground, which stands in for the light that cannot reach there.
float contactShade(float y, float prefabHeight)
{
    return glm::mix(0.8F, 1.0F, ramp(0, std::min(prefabHeight * 0.6F, 2.0F), y));
}

void addModelTo(Mesh& mesh, const Prefab& prefab, const Part& part, Detail detail,
                const Mat4& placed, bool indoors)
{
    constexpr float kSameColour = 0.05F;
    const ModelMesh& source = part.model->meshes[detail];
    const Mat4 matrix = placed * part.transform;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const ModelVertex& vertex : source.vertices) {
        Finish finish = vertex.finish;
        if (indoors || prefab.interiorAt(transformed(part.transform, vertex.position)))
            finish = indoorFinishOf(finish);
        const bool twoTone = vertex.finish == Finish::Lamp &&
                             glm::distance(vertex.glow, vertex.colour) > kSameColour;
        mesh.addVertex({transformed(matrix, vertex.position),
                        glm::normalize(Vec3(matrix * Vec4(vertex.normal, 0))), vertex.colour,
                        tagOf(finish), twoTone ? std::optional(vertex.glow) : std::nullopt});
        if (vertex.texture >= 0)
            mesh.mapLastVertex(
                {vertex.uv, prefab.atlas->tileOf(*part.model->textures[vertex.texture])});
        else if (part.skinned)
            mesh.mapLastVertex({});
        if (part.skinned)
            mesh.influences.push_back(vertex.influences());
    }
    for (const std::uint32_t index : source.indices)
        mesh.indices.push_back(first + index);
}

} // namespace

void Prefab::addTo(Mesh& mesh, Detail detail, const Placement& placement, Seed seed,
                   bool indoors) const
{
    const Vec3 position = placement.position - mesh.origin.value_or(Vec3(0));
    const Mat4 matrix = placement.movedTo(position).matrix();
    const Swatch* swatch = nullptr;
    Colour colour{};
    for (const Facet& facet : facets[detail]) {
        if (facet.swatch.get() != swatch) {
            swatch = facet.swatch.get();
            colour = swatch->pick(seed);
        }
        const Vec3 normal = Vec3(matrix * Vec4(facet.normal, 0)) / placement.scale;
        const Finish finish = indoors ? indoorFinishOf(facet.finish) : facet.finish;
        mesh.addPolygon(facet.polygon, [&](Vec3 corner) {
            const float shade = facet.brightness * contactShade(corner.y, bounds.max.y);
            const float sway = facet.sway * ramp(0, std::max(bounds.max.y, 0.01F), corner.y);
            return Corner{transformed(matrix, corner), normal, colour * shade,
                          tagOf(finish, static_cast<int>(std::lround(sway / kSwayStep)))};
        });
        if (facet.wall > 0 &&
            (&facet == &facets[detail].back() || (&facet + 1)->wall != facet.wall))
            mesh.closeTrim(normal);
    }
    for (const Part& part : parts) {
        if (part.model && part.drawnAt(detail))
            addModelTo(mesh, *this, part, detail, matrix, indoors);
    }
}

void Prefab::forEachFarFace(Seed seed,
                            const std::function<void(const Polygon&, Colour)>& visit) const
{
    for (const Facet& facet : facets.far) {
        if (facet.finish != Finish::Indoor)
            visit(facet.polygon, facet.swatch->pick(seed));
    }
    Polygon face(3);
    for (const Part& part : parts) {
        if (!part.model || !part.drawnAt(Detail::Far))
            continue;
        const ModelMesh& mesh = part.model->meshes.far;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            std::ranges::transform(mesh.triangleAt(first).corners, face.begin(), [&](Vec3 corner) {
                return transformed(part.transform, corner);
            });
            visit(face, part.model->colourAt(Detail::Far, first));
        }
    }
}

void Prefab::addStandInTo(Mesh& mesh, const Placement& placement, Seed seed, float leastArea) const
{
    const Mat4 matrix = placement.matrix();
    forEachFarFace(seed, [&](const Polygon& face, Colour colour) {
        if (areaOf(face) < leastArea || normalOf(face).y < -0.3F)
            return;
        const Vec3 normal = Vec3(matrix * Vec4(normalOf(face), 0)) / placement.scale;
        mesh.addPolygon(face, [&](Vec3 corner) {
            return Corner{transformed(matrix, corner), normal, colour, kStandInTag};
        });
    });
}

} // namespace sf
