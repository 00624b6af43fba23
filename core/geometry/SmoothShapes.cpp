#include "geometry/SmoothShapes.h"

#include "geometry/Shapes.h"

namespace sf {

void addLump(Mesh& mesh, Vec3 centre, Vec3 radius, int sides, Colour colour, Finish finish)
{
    addLoft(mesh, centre, sides, finish,
            {{-radius.y, {}, colour * 0.9F},
             {-radius.y * 0.55F, flat(radius) * 0.95F, colour},
             {radius.y * 0.55F, flat(radius) * 0.95F, colour},
             {radius.y, {}, colour}});
}

void addRod(Mesh& mesh, Vec3 from, Vec3 to, Vec2 radii, int sides, Colour colour, Finish finish)
{
    const float length = glm::distance(from, to);
    Mesh rod;
    addLoft(rod, {}, sides, finish,
            {{-0.3F * radii.x, {}, colour},
             {0, Vec2(radii.x), colour},
             {length, Vec2(radii.y), colour},
             {length + 0.3F * radii.y + 0.001F, {}, colour}});
    const Vec3 along = (to - from) / length;
    const Vec3 sideways = glm::cross(along, Vec3(0.01F, 0.02F, 1));
    const Vec3 across =
        glm::normalize(glm::length(sideways) > 1e-4F ? sideways : glm::cross(along, kUp));
    addCopy(mesh, rod,
            {Vec4(across, 0), Vec4(along, 0), Vec4(glm::cross(across, along), 0), Vec4(from, 1)});
}

void addStone(Mesh& mesh, Vec3 centre, Vec3 radius, int sides, Colour colour, Finish finish)
{
    Random random(mesh.vertices.size());
    const Shape ball{.kind = Shape::Kind::Ball,
                     .size = radius * 2.0F,
                     .sides = sides,
                     .rough = 0.14F,
                     .seed = random.next()};
    for (const Polygon& face : facesOf(ball)) {
        const Colour shade = colour * random.between(0.92F, 1.06F);
        mesh.addPolygon(face, [&](Vec3 point) {
            return Corner{centre + point - kUp * radius.y, normalOf(face), shade, tagOf(finish)};
        });
    }
}

void addCopy(Mesh& mesh, const Mesh& part, const Mat4& transform)
{
    addCopy(mesh, part, [&](std::size_t) { return transform; });
}

void addCopy(Mesh& mesh, const Mesh& part,
             const std::function<Mat4(std::size_t vertex)>& transformOf)
{
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::size_t vertex = 0; vertex < part.vertices.size(); ++vertex) {
        const Mat4 transform = transformOf(vertex);
        Corner corner = part.cornerAt(vertex);
        corner.position = transformed(transform, corner.position);
        const Vec3 normal(transform * Vec4(corner.normal, 0));
        corner.normal = glm::length(normal) > 0 ? glm::normalize(normal) : kUp;
        mesh.addVertex(corner);
        if (vertex < part.mappings.size())
            mesh.mapLastVertex(part.mappings[vertex]);
    }
    for (const std::uint32_t index : part.indices)
        mesh.indices.push_back(first + index);
}

} // namespace sf
