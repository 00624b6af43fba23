#include "gltf/Corners.h"

#include <ranges>

namespace sf::gltf {

namespace {

using CornerTriple = std::array<ModelVertex, 3>;

ModelVertex painted(ModelVertex corner, const MeshPrimitive& primitive, std::size_t vertex,
                    const Material& material)
{
    const Vec4 tint = primitive.colours.empty() ? Vec4(1) : primitive.colours[vertex];
    corner.colour = screenColourOf(material.linearColour * Vec3(tint) + material.linearEmission);
    if (corner.texture >= 0)
        corner.uv = material.uvTransform * Vec3(Vec2(primitive.uvs[vertex]), 1);
    if (const float opacity = material.opacity.value_or(1) * tint.a;
        material.opacity && opacity < 1)
        corner.opacity = static_cast<std::uint8_t>(std::lround(std::max(opacity, 0.0F) * 255));
    return corner;
}

/// Whether a triangle's part of a picture is partly see-through, as glass is and a leaf is not.
bool seenThrough(const Texture& texture, const CornerTriple& triangle)
{
    constexpr std::array<Vec3, 7> kSamples{{{2, 2, 2},
                                            {4, 1, 1},
                                            {1, 4, 1},
                                            {1, 1, 4},
                                            {1, 2.5F, 2.5F},
                                            {2.5F, 1, 2.5F},
                                            {2.5F, 2.5F, 1}}};
    const glm::mat3x2 uvs(triangle[0].uv, triangle[1].uv, triangle[2].uv);
    return std::ranges::count_if(kSamples, [&](Vec3 shares) {
               return std::abs(texture.at(uvs * shares / 6.0F).a - 0.5F) < 0.47F;
           }) >= 2;
}

/// Exporters mark foliage as blended too. Only what can be seen through pays for being sorted.
void markIfTranslucent(CornerTriple& triangle, const Material& material)
{
    if (std::ranges::min(triangle, {}, &ModelVertex::opacity).opacity == 255 &&
        (triangle[0].texture < 0 || !seenThrough(*material.texture, triangle)))
        return;
    for (ModelVertex& corner : triangle)
        corner.opacity = std::min<std::uint8_t>(corner.opacity, 254);
}

} // namespace

void requireNumber(float value)
{
    constexpr float kLargestCoordinate = 1e6F;
    // Written so that NaN fails it.
    if (!(value <= kLargestCoordinate))
        throw GltfError("it has a coordinate that is not a number, or is beyond a million");
}

void addCorners(const MeshPrimitive& primitive, Materials& materials,
                std::vector<ModelVertex>& corners, std::vector<TexturePtr>& textures,
                const std::function<VertexPlace(std::size_t vertex)>& placeOf)
{
    const auto material = primitive.material ? materials[*primitive.material] : Material();
    ModelVertex common{.glow = screenColourOf(material.linearEmission),
                       .finish = material.finish,
                       .sides = material.sides};
    if (material.texture && !primitive.uvs.empty()) {
        if (!std::ranges::contains(textures, material.texture))
            textures.push_back(material.texture);
        common.texture = std::ranges::find(textures, material.texture) - textures.begin();
    }
    for (const auto vertices : primitive.indices | std::views::chunk(3)) {
        CornerTriple triangle;
        float handedness = 0;
        for (auto [corner, vertex] : std::views::zip(triangle, vertices)) {
            const auto [transform, influences] = placeOf(vertex);
            handedness += glm::determinant(glm::mat3(transform));
            corner = painted(common, primitive, vertex, material);
            corner.position = transformed(transform, Vec3(primitive.positions[vertex]));
            corner.joints = influences.joints;
            corner.weights = influences.weights;
            requireNumber(glm::length(corner.position) + glm::length(corner.uv) + corner.colour.r +
                          corner.colour.g + corner.colour.b);
            if (!primitive.normals.empty())
                corner.normal = glm::normalize(Vec3(primitive.normals[vertex]) *
                                               glm::inverse(glm::mat3(transform)));
        }
        if (handedness < 0)
            std::swap(triangle[1], triangle[2]);
        for (ModelVertex& corner : triangle) {
            if (!(glm::length(corner.normal) > 0.5F && glm::length(corner.normal) < 2))
                corner.normal =
                    facingOf({{triangle[0].position, triangle[1].position, triangle[2].position}});
        }
        if (material.opacity)
            markIfTranslucent(triangle, material);
        corners.append_range(triangle);
    }
}

} // namespace sf::gltf
