#include "gltf/Import.h"

#include "base/Digest.h"
#include "gltf/Animations.h"
#include "gltf/Corners.h"
#include "gltf/Materials.h"
#include "gltf/Nodes.h"
#include "gltf/Rigging.h"

#include <glm/matrix.hpp>

namespace sf::gltf {
namespace {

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
                               const std::vector<Mat4>& palette)
{
    Mat4 sum(0);
    float total = 0;
    primitive.forEachInfluence(vertex, palette.size(), [&](std::size_t joint, float weight) {
        sum += weight * palette[joint];
        total += weight;
    });
    return total > 0 ? std::optional(sum / total) : std::nullopt;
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
        for (const auto& [primitives, transform, skin, node] : object.meshes) {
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
                addCorners(primitive, m_materials, corners, textures, [&](std::size_t vertex) {
                    const auto skinning = mesh.skin
                                              ? skinningOf(primitive, vertex, mesh.skin->palette)
                                              : std::nullopt;
                    return VertexPlace{toModel * skinning.value_or(mesh.transform)};
                });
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
    Imported imported;
    if (as != ImportMode::Scene)
        imported.clips = clipLengthsOf(document);
    else if (!find(document.json, {"animations"}).empty())
        document.ignored.insert("animations");
    for (const Json& node : find(document.json, {"nodes"})) {
        if (const Json& name = find(node, {"name"}); name.is_string())
            imported.nodes.push_back(name.get<std::string>());
    }
    decodeDraco(document);
    Nodes nodes(document);
    std::vector<SceneObject> objects = nodes.objects();
    if (as != ImportMode::Scene)
        objects = {joined(objects)};

    Materials materials(document, neighbours, images);
    ModelMaker maker(materials);
    for (const SceneObject& object : objects) {
        const Placement placement = uprightPartOf(object.transform);
        requireNumber(glm::length(placement.position) + placement.scale);
        if (ModelPtr model = maker.modelOf(object, glm::inverse(placement.matrix())))
            imported.objects.emplace_back(object.name, std::move(model), placement);
    }
    const auto drawn = [](const Imported::Object& object) { return object.model->triangles > 0; };
    if (std::ranges::none_of(imported.objects, drawn))
        throw GltfError("it has no triangles");
    if (as == ImportMode::Rigged)
        imported.rigged =
            std::make_shared<RiggedModel>(riggedModelOf(objects.front(), nodes, materials));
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
