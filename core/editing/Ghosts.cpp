#include "editing/Ghosts.h"

#include "base/Digest.h"
#include "world/moving/Limbs.h"

namespace sf {

MeshPtr GhostMeshes::of(const World& world, const Prefab& prefab, Seed seed)
{
    // Each is a draw call. Beyond this many, copies share their colours.
    constexpr std::size_t kMostColourings = 48;
    const auto keyOf = [&](Seed colours) {
        return Digest::of(prefab.name, prefab.digest, world.atlas ? world.atlas->digest() : 0,
                          colours);
    };
    seed = prefab.variesInColour() ? seed : 0;
    if (m_made.size() >= kMostColourings && !m_made.contains(keyOf(seed)))
        std::erase_if(m_made, [](const auto& made) { return made.second.use_count() == 1; });
    if (m_made.size() >= kMostColourings && !m_made.contains(keyOf(seed)))
        seed = 0;
    MeshPtr& mesh = m_made[keyOf(seed)];
    if (!mesh)
        mesh = std::make_shared<Mesh>(wholeMeshOf(world, prefab, {}, seed));
    return mesh;
}

Mesh flatMeshOf(const World& world, const Prefab& prefab)
{
    const Mesh whole = wholeMeshOf(world, prefab, {}, world.seed);
    std::map<std::array<float, 3>, Texture> textures;
    Mesh mesh;
    for (const auto triangle : whole.indices | std::views::chunk(3)) {
        Vec2 uv{};
        for (const std::uint32_t vertex : triangle)
            uv += whole.mappingAt(vertex).uv / 3.0F;
        Vec4 texel(1);
        if (const Vec3 tile = whole.mappingAt(triangle[0]).tile; tile.z > 0) {
            const auto [texture, isNew] = textures.try_emplace({tile.x, tile.y, tile.z});
            if (isNew)
                texture->second = {world.atlas->imageOf(tile), Atlas::wrapsOf(tile)};
            texel = texture->second.at(uv);
        }
        mesh.addPolygon(triangle, [&](std::uint32_t vertex) {
            const Corner corner = whole.cornerAt(vertex);
            return Corner{corner.position, corner.normal, corner.colour * Colour(texel)};
        });
    }
    return mesh;
}

Image thumbnailOf(const Mesh& mesh, int side)
{
    const glm::mat3 view(glm::lookAt(Vec3(0.55F, 0.55F, 1), Vec3(0), kUp));
    const Vec3 toLight = glm::normalize(Vec3(-0.3F, 0.8F, 0.6F));
    Box seen;
    for (const Vertex& vertex : mesh.vertices)
        seen.include(view * vertex.position);
    const float scale = 0.94F * side / std::max({seen.size().x, seen.size().y, 1e-6F});

    Image image{side, std::vector<glm::u8vec4>(std::size_t{1} * side * side, glm::u8vec4(0))};
    std::vector<float> nearest(image.pixels.size(), -kInfinity);
    for (const auto triangle : mesh.indices | std::views::chunk(3)) {
        std::array<Vec3, 3> at;
        Rect area;
        for (auto [point, vertex] : std::views::zip(at, triangle)) {
            point =
                (view * mesh.vertices[vertex].position - seen.centre()) * Vec3(scale, -scale, 1) +
                Vec3(side, side, 0) / 2.0F;
            area.include(Vec2(point));
        }
        const float whole = cross(Vec2(at[1] - at[0]), Vec2(at[2] - at[0]));
        if (whole >= 0)
            continue;
        const Corner look = mesh.cornerAt(triangle[0]);
        const Colour colour = glm::min(
            look.colour * (0.62F + 0.5F * std::max(glm::dot(look.normal, toLight), 0.0F)), 1.0F);
        forEachCell(
            {glm::max(area.min, 0.0F), glm::min(area.max, side - 1.0F)}, 1, [&](Cell pixel) {
                const auto shareOf = [&](int from, int to) {
                    return cross(Vec2(at[to] - at[from]), Vec2(pixel) + 0.5F - Vec2(at[from])) /
                           whole;
                };
                const Vec3 shares(shareOf(1, 2), shareOf(2, 0), shareOf(0, 1));
                const float depth = glm::dot(shares, Vec3(at[0].z, at[1].z, at[2].z));
                const std::size_t index = std::size_t{1} * pixel.y * side + pixel.x;
                if (std::min({shares.x, shares.y, shares.z}) < -1e-4F || depth <= nearest[index])
                    return;
                nearest[index] = depth;
                image.pixels[index] = Vec4(colour, 1) * 255.0F;
            });
    }
    return image;
}

} // namespace sf
