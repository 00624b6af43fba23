#include "gltf/Import.h"

#include "base/Digest.h"
#include "gltf/Materials.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <charconv>

namespace sf::gltf {
namespace {

constexpr float kLargestCoordinate = 1e6F;

Vec3 fromAssimp(const aiVector3D& vector)
{
    return {vector.x, vector.y, vector.z};
}

Mat4 fromAssimp(const aiMatrix4x4& rows)
{
    return glm::transpose(glm::make_mat4(&rows.a1));
}

/// What `shapesOf` named a node or a material after. Assimp's own default material has none.
std::optional<std::size_t> indexNamedBy(const aiString& name)
{
    std::size_t index = 0;
    const auto parsed = std::from_chars(name.data, name.data + name.length, index);
    return parsed.ec == std::errc() ? std::optional(index) : std::nullopt;
}

void requireNumber(float value)
{
    // Written so that NaN fails it.
    if (!(value <= kLargestCoordinate))
        throw Flaw("it has a coordinate that is not a number, or is beyond a million");
}

/// The most of a transform that a piece's own placement can take over.
Placement uprightPartOf(const Mat4& transform)
{
    const Vec3 scales(glm::length(transform[0]), glm::length(transform[1]),
                      glm::length(transform[2]));
    const bool even = glm::distance(scales, Vec3(scales.x)) < scales.x * 1e-3F && scales.x > 1e-6F;
    const Vec2 across = flat(Vec3(transform[0]));
    return {Vec3(transform[3]), glm::length(across) > 1e-6F ? std::atan2(-across.y, across.x) : 0,
            even ? scales.x : 1};
}

class Gatherer {
public:
    Gatherer(const aiScene& scene, Document& document, Materials& materials)
        : m_scene(scene), m_document(document), m_materials(materials)
    {
    }

    /// Null if nothing is under the node. Nodes that would give the same model share it.
    ModelPtr modelOf(const aiNode& node, const Mat4& transform)
    {
        Contents contents;
        gather(node, transform, contents);
        if (contents.meshes.empty() && contents.lights.empty())
            return nullptr;
        ModelPtr& model = m_models[contents.digest.value()];
        if (model)
            return model;
        for (const auto& [mesh, placed] : contents.meshes)
            m_triangles += mesh->mNumFaces;
        if (m_triangles > kMostTriangles)
            throw Flaw(std::format("a model file may have {} triangles", kMostTriangles));
        std::vector<ModelVertex> corners;
        std::vector<TexturePtr> textures;
        for (const auto& [mesh, placed] : contents.meshes)
            addCorners(*mesh, placed, corners, textures);
        return model = std::make_shared<Model>(corners, textures, contents.lights);
    }

private:
    struct Contents {
        std::vector<std::pair<const aiMesh*, Mat4>> meshes;
        std::vector<Light> lights;
        Digest digest;
    };

    void gather(const aiNode& node, const Mat4& transform, Contents& contents)
    {
        // Duplicates that were turned differ by rounding.
        for (int column = 0; column < 4; ++column) {
            requireNumber(glm::length(transform[column]));
            contents.digest.add(glm::ivec4(glm::round(transform[column] * 999.0F)));
        }
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            contents.meshes.emplace_back(m_scene.mMeshes[mesh], transform);
            contents.digest.add(mesh);
        }
        if (const std::optional<Light> light = lightOf(node)) {
            contents.lights.push_back({Vec3(transform[3]), light->colour, light->range});
            contents.digest.add(light->colour, light->range);
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            gather(*child, transform * fromAssimp(child->mTransformation), contents);
    }

    std::optional<Light> lightOf(const aiNode& node)
    {
        if (!node.mParent)
            return std::nullopt;
        const Json& index = find(m_document.item("nodes", indexNamedBy(node.mName).value()),
                                 {"extensions", "KHR_lights_punctual", "light"});
        if (index.is_null())
            return std::nullopt;
        const Json& light = find(m_document.json, {"extensions", "KHR_lights_punctual", "lights"})
                                .at(index.get<std::size_t>());
        if (const std::string type = light.at("type"); type != "point") {
            m_document.ignored.insert(type + " lights");
            return std::nullopt;
        }
        return Light{.colour = screenColourOf(tripleOf(find(light, {"color"}), Vec3(1))),
                     .range = std::clamp(light.value("range", Light::kUsualRange), 1.0F,
                                         Light::kLongestRange)};
    }

    void addCorners(const aiMesh& mesh, const Mat4& transform, std::vector<ModelVertex>& corners,
                    std::vector<TexturePtr>& textures)
    {
        const auto index = indexNamedBy(m_scene.mMaterials[mesh.mMaterialIndex]->GetName());
        const Material material = index ? m_materials[*index] : Material();
        ModelVertex common{.finish = material.finish, .sides = material.sides};
        if (material.texture && mesh.HasTextureCoords(0)) {
            if (!std::ranges::contains(textures, material.texture))
                textures.push_back(material.texture);
            common.texture = std::ranges::find(textures, material.texture) - textures.begin();
        }
        const glm::mat3 forNormals = glm::transpose(glm::inverse(glm::mat3(transform)));
        const bool mirrored = glm::determinant(transform) < 0;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices != 3)
                continue;
            const std::array order{face.mIndices[0], face.mIndices[mirrored ? 2 : 1],
                                   face.mIndices[mirrored ? 1 : 2]};
            Triangle triangle;
            std::ranges::transform(order, triangle.corners.begin(), [&](unsigned vertex) {
                return transformed(transform, fromAssimp(mesh.mVertices[vertex]));
            });
            for (const auto [vertex, position] : std::views::zip(order, triangle.corners)) {
                ModelVertex& corner = corners.emplace_back(painted(common, mesh, vertex, material));
                corner.position = position;
                requireNumber(glm::length(position) + glm::length(corner.uv) + corner.colour.r +
                              corner.colour.g + corner.colour.b);
                if (mesh.HasNormals())
                    corner.normal = glm::normalize(forNormals * fromAssimp(mesh.mNormals[vertex]));
                if (!(glm::length(corner.normal) > 0.5F && glm::length(corner.normal) < 2))
                    corner.normal = facingOf(triangle);
            }
        }
    }

    static ModelVertex painted(ModelVertex corner, const aiMesh& mesh, unsigned vertex,
                               const Material& material)
    {
        const aiColor4D tint = mesh.HasVertexColors(0) ? mesh.mColors[0][vertex] : aiColor4D(1);
        corner.colour = screenColourOf(material.linearColour * Vec3(tint.r, tint.g, tint.b));
        if (corner.texture >= 0) {
            // Assimp counts v from the bottom, and glTF from the top.
            const aiVector3D uv = mesh.mTextureCoords[0][vertex];
            corner.uv = material.uvTransform * Vec3(uv.x, 1 - uv.y, 1);
        }
        return corner;
    }

    const aiScene& m_scene;
    Document& m_document;
    Materials& m_materials;
    std::map<Seed, ModelPtr> m_models;
    std::size_t m_triangles = 0;
};

Imported importDocument(Document document, As as, const Neighbours& neighbours,
                        const ImageReader& images)
{
    for (const char* list : {"skins", "animations"}) {
        if (!find(document.json, {list}).empty())
            document.ignored.insert(list);
    }
    decodeDraco(document);
    const std::string shapes = shapesOf(document).packed();
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFileFromMemory(shapes.data(), shapes.size(),
                                                       aiProcess_ValidateDataStructure, "glb");
    if (!scene)
        throw Flaw(std::format("it is damaged: {}", importer.GetErrorString()));

    Materials materials(document, neighbours, images);
    Gatherer gatherer(*scene, document, materials);
    Imported imported;
    const aiNode& root = *scene->mRootNode;
    if (as == As::OneModel)
        imported.objects.push_back({.model = gatherer.modelOf(root, Mat4(1))});
    for (const aiNode* node : std::span(root.mChildren, as == As::Scene ? root.mNumChildren : 0)) {
        const Mat4 transform = fromAssimp(node->mTransformation);
        const Placement placement = uprightPartOf(transform);
        const std::size_t index = indexNamedBy(node->mName).value();
        if (ModelPtr model = gatherer.modelOf(*node, glm::inverse(placement.matrix()) * transform))
            imported.objects.emplace_back(
                document.item("nodes", index).value("name", std::format("object {}", index)),
                std::move(model), placement);
    }
    if (imported.objects.empty() || !imported.objects.front().model)
        throw Flaw("it has no triangles");
    imported.ignored.assign_range(document.ignored);
    return imported;
}

} // namespace

std::expected<Imported, std::string>
importFile(std::string_view bytes, As as, const Neighbours& neighbours, const ImageReader& images)
{
    try {
        return importDocument(Document::read(bytes, neighbours), as, neighbours, images);
    } catch (const Flaw& flaw) {
        return std::unexpected(flaw.what());
    } catch (const std::exception& error) {
        // From the libraries, for a value that is missing or of the wrong kind.
        const std::string_view cause = error.what();
        const std::size_t codeEnds = cause.starts_with('[') ? cause.find("] ") + 2 : 0;
        return std::unexpected(std::format("it is damaged: {}", cause.substr(codeEnds)));
    }
}

} // namespace sf::gltf
