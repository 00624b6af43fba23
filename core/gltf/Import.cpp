#include "gltf/Import.h"

#include "base/Digest.h"
#include "gltf/Materials.h"
#include "gltf/Nodes.h"

#include <glm/matrix.hpp>

namespace sf::gltf {
namespace {

constexpr float kLargestCoordinate = 1e6F;

void requireNumber(float value)
{
    // Written so that NaN fails it.
    if (!(value <= kLargestCoordinate))
        throw GltfError("it has a coordinate that is not a number, or is beyond a million");
}

/// The most of a transform that a piece's own placement can take over.
Placement uprightPartOf(const Mat4& matrix)
{
    const Vec3 scales(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    const bool even = glm::distance(scales, Vec3(scales.x)) < scales.x * 1e-3F && scales.x > 1e-6F;
    const Vec2 across = flat(Vec3(matrix[0]));
    return {Vec3(matrix[3]), glm::length(across) > 1e-6F ? std::atan2(-across.y, across.x) : 0,
            even ? scales.x : 1};
}

/// The blend of the joints that move a vertex. A vertex that none moves stays with its node.
std::optional<Mat4> skinningOf(const MeshPrimitive& primitive, std::size_t vertex,
                               const std::vector<Mat4>& skin)
{
    Mat4 sum(0);
    float total = 0;
    for (const auto& [joints, weights] : primitive.influences) {
        for (int slot = 0; slot < 4; ++slot) {
            const float weight = weights[vertex][slot];
            if (weight <= 0)
                continue;
            sum += weight * skin[indexBelow(skin.size(), joints[vertex][slot], "a joint")];
            total += weight;
        }
    }
    return total > 0 ? std::optional(sum / total) : std::nullopt;
}

ModelVertex painted(ModelVertex corner, const MeshPrimitive& primitive, std::size_t vertex,
                    const Material& material)
{
    const Vec3 tint = primitive.colours.empty() ? Vec3(1) : Vec3(primitive.colours[vertex]);
    corner.colour = screenColourOf(material.linearColour * tint + material.linearEmission);
    if (corner.texture >= 0)
        corner.uv = material.uvTransform * Vec3(Vec2(primitive.uvs[vertex]), 1);
    return corner;
}

/// Makes models of a scene's objects. Those that would be the same are shared.
class ModelMaker {
public:
    explicit ModelMaker(Materials& materials) : m_materials(materials) {}

    /// Null if the object holds nothing. `toModel` leads from the scene to the model's origin.
    ModelPtr modelOf(const SceneObject& object, const Mat4& toModel)
    {
        Digest digest;
        std::size_t triangles = 0;
        for (const auto& [primitives, transform, skin] : object.meshes) {
            digest.add(std::bit_cast<std::uintptr_t>(primitives),
                       std::bit_cast<std::uintptr_t>(skin));
            addRounded(digest, toModel * transform);
            if (skin)
                addRounded(digest, toModel);
            for (const MeshPrimitive& primitive : *primitives)
                triangles += primitive.indices.size() / 3;
            requireAtMost(kMostTriangles, "triangles", triangles);
        }
        std::vector<Light> lights = object.lights;
        for (Light& light : lights) {
            light.position = transformed(toModel, light.position);
            addRounded(digest, Placement{light.position}.matrix());
            digest.add(light.colour, light.range);
        }
        if (triangles == 0 && lights.empty())
            return nullptr;
        ModelPtr& model = m_models[digest.value()];
        if (model)
            return model;

        m_triangles += triangles;
        requireAtMost(kMostTriangles, "triangles", m_triangles);
        std::vector<ModelVertex> corners;
        std::vector<TexturePtr> textures;
        for (const PlacedMesh& mesh : object.meshes) {
            for (const MeshPrimitive& primitive : *mesh.primitives)
                addCorners(primitive, mesh, toModel, corners, textures);
        }
        return model = std::make_shared<Model>(corners, textures, lights);
    }

private:
    /// Duplicates that were turned differ by rounding.
    static void addRounded(Digest& digest, const Mat4& transform)
    {
        for (int column = 0; column < 4; ++column) {
            requireNumber(glm::length(transform[column]));
            digest.add(glm::ivec4(glm::round(transform[column] * 999.0F)));
        }
    }

    void addCorners(const MeshPrimitive& primitive, const PlacedMesh& mesh, const Mat4& toModel,
                    std::vector<ModelVertex>& corners, std::vector<TexturePtr>& textures)
    {
        const auto material = primitive.material ? m_materials[*primitive.material] : Material();
        ModelVertex common{.glow = screenColourOf(material.linearEmission),
                           .finish = material.finish,
                           .sides = material.sides};
        if (material.texture && !primitive.uvs.empty()) {
            if (!std::ranges::contains(textures, material.texture))
                textures.push_back(material.texture);
            common.texture = std::ranges::find(textures, material.texture) - textures.begin();
        }

        const Mat4 rigid = toModel * mesh.transform;
        for (const auto vertices : primitive.indices | std::views::chunk(3)) {
            std::array<ModelVertex, 3> triangle;
            float handedness = 0;
            for (auto [corner, vertex] : std::views::zip(triangle, vertices)) {
                const auto skinning =
                    mesh.skin ? skinningOf(primitive, vertex, *mesh.skin) : std::nullopt;
                const Mat4 transform = skinning ? toModel * *skinning : rigid;
                handedness += glm::determinant(glm::mat3(transform));
                corner = painted(common, primitive, vertex, material);
                corner.position = transformed(transform, Vec3(primitive.positions[vertex]));
                requireNumber(glm::length(corner.position) + glm::length(corner.uv) +
                              corner.colour.r + corner.colour.g + corner.colour.b);
                if (!primitive.normals.empty())
                    corner.normal = glm::normalize(Vec3(primitive.normals[vertex]) *
                                                   glm::inverse(glm::mat3(transform)));
            }
            if (handedness < 0)
                std::swap(triangle[1], triangle[2]);
            for (ModelVertex& corner : triangle) {
                if (!(glm::length(corner.normal) > 0.5F && glm::length(corner.normal) < 2))
                    corner.normal = facingOf(
                        {{triangle[0].position, triangle[1].position, triangle[2].position}});
            }
            corners.append_range(triangle);
        }
    }

    Materials& m_materials;
    std::map<Seed, ModelPtr> m_models;
    std::size_t m_triangles = 0;
};

SceneObject joined(std::span<const SceneObject> objects)
{
    SceneObject whole;
    for (const SceneObject& object : objects) {
        whole.meshes.append_range(object.meshes);
        whole.lights.append_range(object.lights);
    }
    return whole;
}

Imported importDocument(Document document, ImportMode as, const FileResolver& neighbours,
                        const ImageReader& images)
{
    if (!find(document.json, {"animations"}).empty())
        document.ignored.insert("animations");
    decodeDraco(document);
    Nodes nodes(document);
    std::vector<SceneObject> objects = nodes.objects();
    if (as == ImportMode::OneModel)
        objects = {joined(objects)};

    Materials materials(document, neighbours, images);
    ModelMaker maker(materials);
    Imported imported;
    for (const SceneObject& object : objects) {
        const Placement placement = uprightPartOf(object.transform);
        requireNumber(glm::length(placement.position) + placement.scale);
        if (ModelPtr model = maker.modelOf(object, glm::inverse(placement.matrix())))
            imported.objects.emplace_back(object.name, std::move(model), placement);
    }
    const auto drawn = [](const Imported::Object& object) { return object.model->triangles > 0; };
    if (std::ranges::none_of(imported.objects, drawn))
        throw GltfError("it has no triangles");
    imported.ignored.assign_range(document.ignored);
    return imported;
}

} // namespace

Result<Imported> importFile(std::string_view bytes, ImportMode as, const FileResolver& neighbours,
                            const ImageReader& images)
{
    try {
        return importDocument(Document::read(bytes, neighbours), as, neighbours, images);
    } catch (const GltfError& error) {
        return std::unexpected(error.what());
    } catch (const std::exception& error) {
        // From the libraries, for a value that is missing or of the wrong kind.
        const std::string_view cause = error.what();
        const std::size_t codeEnds = cause.starts_with('[') ? cause.find("] ") + 2 : 0;
        return std::unexpected(formatted("it is damaged: {}", cause.substr(codeEnds)));
    }
}

} // namespace sf::gltf
