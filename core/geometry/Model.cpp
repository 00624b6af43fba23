#include "geometry/Model.h"

#include "base/Digest.h"

#include <meshoptimizer.h>

#include <numeric>

namespace sf {
namespace {

static_assert(sizeof(ModelVertex) == 18 * sizeof(float));

// Errors are shares of the model's size.
constexpr float kFarError = 0.015F;
constexpr std::size_t kFarShare = 4;
constexpr std::size_t kMostFarTriangles = 1000;
constexpr float kColliderError = 0.002F;
constexpr std::size_t kMostExactColliders = 4096;

ModelMesh welded(std::span<const ModelVertex> corners)
{
    ModelMesh mesh{.indices = std::vector<std::uint32_t>(corners.size())};
    mesh.vertices.resize(meshopt_generateVertexRemap(mesh.indices.data(), nullptr, corners.size(),
                                                     corners.data(), corners.size(),
                                                     sizeof(ModelVertex)));
    for (std::size_t index = 0; index < corners.size(); ++index)
        mesh.vertices[mesh.indices[index]] = corners[index];
    return mesh;
}

/// `strip` clears those attributes of a corner that must not stop an edge from collapsing.
ModelMesh simplified(std::span<const ModelVertex> corners, const auto& strip, std::size_t triangles,
                     float error, unsigned options)
{
    std::vector<ModelVertex> stripped(corners.size());
    std::ranges::transform(corners, stripped.begin(), strip);
    ModelMesh mesh = welded(stripped);
    if (mesh.triangles() <= static_cast<int>(triangles))
        return mesh;
    constexpr std::array kColourAndUvWeights{0.5F, 0.5F, 0.5F, 0.1F, 0.1F};
    mesh.indices.resize(meshopt_simplifyWithAttributes(
        mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), &mesh.vertices[0].position.x,
        mesh.vertices.size(), sizeof(ModelVertex), &mesh.vertices[0].colour.x, sizeof(ModelVertex),
        kColourAndUvWeights.data(), kColourAndUvWeights.size(), nullptr, 3 * triangles, error,
        options));
    return mesh;
}

ModelMesh farMeshOf(std::span<const ModelVertex> corners)
{
    const auto noNormal = [](ModelVertex corner) {
        corner.normal = {};
        return corner;
    };
    const std::size_t most = std::min(corners.size() / 3 / kFarShare, kMostFarTriangles);
    const ModelMesh mesh = simplified(corners, noNormal, most, kFarError, meshopt_SimplifyPrune);
    std::vector<ModelVertex> faceted;
    for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
        faceted.push_back(mesh.vertices[mesh.indices[index]]);
        faceted.back().normal = facingOf(mesh.triangleAt(index / 3 * 3));
    }
    return welded(faceted);
}

std::vector<Triangle> collidersOf(std::span<const ModelVertex> corners)
{
    const ModelMesh mesh = simplified(
        corners, [](const ModelVertex& corner) { return ModelVertex{corner.position}; },
        kMostExactColliders, kColliderError, 0);
    std::vector<Triangle> colliders;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        if (std::isfinite(glm::length(mesh.triangleAt(first).normal())))
            colliders.push_back(mesh.triangleAt(first));
    }
    return colliders;
}

/// For each triangle, whether it is on the outside of a closed solid, whose inside nobody sees.
std::vector<bool> onClosedSolids(const ModelMesh& mesh)
{
    std::vector<std::uint32_t> points(mesh.vertices.size());
    meshopt_generatePositionRemap(points.data(), &mesh.vertices[0].position.x, points.size(),
                                  sizeof(ModelVertex));
    std::vector<std::uint32_t> parents(points.size());
    std::ranges::iota(parents, 0U);
    const auto solidOf = [&](std::size_t index) {
        std::uint32_t at = points[mesh.indices[index]];
        while (parents[at] != at)
            at = parents[at] = parents[parents[at]];
        return at;
    };
    const auto after = [](std::size_t index) { return index / 3 * 3 + (index + 1) % 3; };
    for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
        const std::uint32_t other = solidOf(after(index));
        parents[solidOf(index)] = other;
    }

    // Each edge of a closed solid is run along once each way, so the edges' hashes cancel.
    struct Solid {
        Seed edges = 0;
        double volume = 0;
        bool holed = false;
    };
    std::vector<Solid> solids(points.size());
    for (std::size_t index = 0; index < mesh.indices.size(); ++index) {
        Solid& solid = solids[solidOf(index)];
        const Cell edge(points[mesh.indices[index]], points[mesh.indices[after(index)]]);
        solid.edges += mixed(0, edge) - mixed(0, Cell(edge.y, edge.x));
        solid.holed |= mesh.vertices[mesh.indices[index]].sides == Sidedness::BothThroughHoles;
        const auto [a, b, c] = mesh.triangleAt(index / 3 * 3).corners;
        solid.volume += glm::dot(a, glm::cross(b - a, c - a));
    }
    std::vector<bool> closed;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const Solid& solid = solids[solidOf(first)];
        closed.push_back(solid.edges == 0 && solid.volume > 0 && !solid.holed);
    }
    return closed;
}

/// Backs are triangles of their own, so that models need no shader that others do not.
ModelMesh withBacks(ModelMesh mesh)
{
    if (mesh.indices.empty())
        return mesh;
    const std::vector<bool> closed = onClosedSolids(mesh);
    std::vector<std::uint32_t> backOf(mesh.vertices.size());
    for (std::size_t triangle = 0; triangle < closed.size(); ++triangle) {
        if (closed[triangle] || mesh.vertices[mesh.indices[3 * triangle]].sides == Sidedness::Front)
            continue;
        for (const std::size_t corner : {0, 2, 1}) {
            const std::uint32_t front = mesh.indices[3 * triangle + corner];
            if (backOf[front] == 0) {
                backOf[front] = mesh.vertices.size();
                mesh.vertices.push_back(mesh.vertices[front]);
                mesh.vertices.back().normal *= -1;
            }
            mesh.indices.push_back(backOf[front]);
        }
    }
    return mesh;
}

} // namespace

Vec3 facingOf(const Triangle& triangle)
{
    const Vec3 normal = triangle.normal();
    return std::isfinite(glm::length(normal)) ? normal : kUp;
}

ModelVertex ModelVertex::posedBy(std::span<const Mat4> palette) const
{
    const Mat4 blend = influences().blendOf(palette);
    const Vec3 turnedNormal = glm::mat3(blend) * normal;
    ModelVertex posed = *this;
    posed.position = transformed(blend, position);
    posed.normal = glm::length(turnedNormal) > 0 ? glm::normalize(turnedNormal) : kUp;
    posed.joints = {};
    posed.weights = {};
    return posed;
}

Model::Model(std::span<const ModelVertex> corners, std::vector<TexturePtr> usedTextures,
             std::vector<Light> itsLights)
    : textures(std::move(usedTextures)),
      lights(std::move(itsLights)),
      triangles(static_cast<int>(corners.size() / 3))
{
    if (corners.empty())
        return;
    colliders = collidersOf(corners);

    std::vector<ModelVertex> opaque;
    if (std::ranges::any_of(corners,
                            [](const ModelVertex& corner) { return corner.opacity < 255; })) {
        for (const auto triangle : corners | std::views::chunk(3))
            (triangle[0].opacity < 255 ? translucent : opaque).append_range(triangle);
        corners = opaque;
    }
    if (!corners.empty())
        meshes = {withBacks(welded(corners)), withBacks(farMeshOf(corners))};
    if (meshes.far.indices.empty())
        meshes.far = meshes.near;
    digest = mixed(Digest::ofBytes(meshes.near.vertices), Digest::ofBytes(meshes.near.indices));
}

Colour Model::colourAt(Detail detail, std::size_t firstIndex) const
{
    const ModelMesh& mesh = meshes[detail];
    const ModelVertex& first = mesh.vertices[mesh.indices[firstIndex]];
    if (first.texture < 0)
        return first.colour;
    Vec2 middle{};
    for (const std::uint32_t index : std::span(mesh.indices).subspan(firstIndex, 3))
        middle += mesh.vertices[index].uv / 3.0F;
    return first.colour * Colour(textures[first.texture]->at(middle));
}

} // namespace sf
