#include "geometry/Mesh.h"

#include "base/Digest.h"

namespace sf {

Vertex packed(const Corner& corner)
{
    const Vec3 levels = glm::clamp(corner.colour, 0.0F, 1.0F) * 255.0F;
    glm::uvec3 colour(levels + 0.5F);
    if (corner.glow) {
        // With the glow in its low bits, the colour is still read as any other.
        const Vec3 low = glm::round(glm::clamp(*corner.glow, 0.0F, 1.0F) * 15.0F);
        colour = glm::clamp(glm::round((levels - low) / 16.0F), 0.0F, 15.0F) * 16.0F + low;
    }
    const auto bits = static_cast<float>(colour.r << 16 | colour.g << 8 | colour.b);
    const glm::uvec3 normal(glm::clamp(corner.normal, -1.0F, 1.0F) * 31.0F + 31.5F);
    const std::uint32_t tag = corner.tag;
    return {corner.position, corner.glow ? -bits : bits,
            static_cast<float>(tag << 18 | normal.x << 12 | normal.y << 6 | normal.z)};
}

Mat4 Influences::blendOf(std::span<const Mat4> palette) const
{
    Mat4 sum(0);
    for (std::size_t slot = 0; slot < joints.size(); ++slot)
        sum += palette[joints[slot]] * (weightOf(slot) / 255.0F);
    return sum;
}

std::size_t Mesh::bytesFor(std::size_t vertexCount, std::size_t indexCount, bool mapped)
{
    return vertexCount * (sizeof(Vertex) + (mapped ? sizeof(Mapping) : 0)) +
           indexCount * sizeof(std::uint32_t);
}

Seed Mesh::digest() const
{
    return Digest::of(Digest::ofBytes(vertices), Digest::ofBytes(mappings),
                      Digest::ofBytes(indices), origin);
}

Corner Mesh::cornerAt(std::size_t vertex) const
{
    const auto [position, colour, normalAndTag] = vertices[vertex];
    const glm::ivec4 rest =
        glm::ivec4(static_cast<int>(normalAndTag)) >> glm::ivec4(12, 6, 0, 18) & 63;
    const auto bits = static_cast<std::uint32_t>(std::abs(colour));
    return {position, (Vec3(rest) - 31.0F) / 31.0F, rgb(bits), static_cast<std::uint8_t>(rest.w),
            colour < 0 ? std::optional(rgb(bits & 0x0F0F0F) * 17.0F) : std::nullopt};
}

Mapping Mesh::mappingAt(std::size_t vertex) const
{
    return vertex < mappings.size() ? mappings[vertex] : Mapping();
}

void Mesh::mapLastVertex(const Mapping& mapping)
{
    mappings.resize(vertices.size());
    mappings.back() = mapping;
}

std::uint32_t Mesh::addVertex(const Corner& corner)
{
    vertices.push_back(packed(corner));
    bounds.include(corner.position);
    return static_cast<std::uint32_t>(vertices.size() - 1);
}

void Mesh::closeCluster()
{
    const std::uint32_t first = clusters.empty() ? 0 : clusters.back().range.end();
    Cluster cluster{{first, static_cast<std::uint32_t>(indices.size()) - first}};
    for (const std::uint32_t index : std::span(indices).subspan(first)) {
        const Vec3 position = vertices[index].position + origin.value_or(Vec3(0));
        const float sway = (static_cast<int>(vertices[index].normalAndTag) >> 21) * kSwayStep;
        cluster.bounds.include(Box{position - Vec3(sway, 0, sway), position + Vec3(sway, 0, sway)});
    }
    if (cluster.range.count > 0)
        clusters.push_back(cluster);
}

void Mesh::closeTrim(Vec3 normal)
{
    closeCluster();
    Cluster& trim = clusters.back();
    float rearmost = kInfinity;
    for (const std::uint32_t index : std::span(indices).subspan(trim.range.first))
        rearmost = std::min(rearmost, glm::dot(normal, vertices[index].position));
    // The margin covers rounding, and normals that differ a little.
    constexpr float kMargin = 0.5F;
    trim.wall = Vec4(normal, kMargin - rearmost - glm::dot(normal, origin.value_or(Vec3(0))));
}

} // namespace sf
