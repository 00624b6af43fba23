#include "gltf/Meshes.h"

#include "gltf/Materials.h"

namespace sf::gltf {
namespace {

// A primitive's modes. Those before the first are points and lines.
constexpr int kTriangleList = 4;
constexpr int kTriangleStrip = 5;
constexpr int kTriangleFan = 6;

constexpr std::size_t kMostInfluenceSets = 8;

void addScaled(AccessorData& values, const AccessorData& offsets, float weight)
{
    for (auto [number, offset] : std::views::zip(values.numbers, offsets.numbers))
        number += weight * offset;
}

} // namespace

const std::vector<MeshPrimitive>& Meshes::of(const Json& node)
{
    const Json& mesh = m_document.item("meshes", node["mesh"]);
    const auto weights = node.value("weights", std::vector<float>());
    const auto [found, isNew] = m_meshes.try_emplace({node["mesh"], weights});
    if (!isNew)
        return found->second;
    const std::vector<float> shape = weights.empty() ? mesh.value("weights", weights) : weights;
    for (const Json& primitive : mesh.at("primitives")) {
        if (primitive.value("mode", kTriangleList) < kTriangleList)
            m_document.ignored.insert("points and lines");
        else if (primitive.at("attributes").contains("POSITION"))
            found->second.push_back(read(primitive, shape));
    }
    return found->second;
}

MeshPrimitive Meshes::read(const Json& json, std::span<const float> shapeWeights)
{
    const Json& attributes = json["attributes"];
    MeshPrimitive primitive{.positions = m_reader.read(attributes["POSITION"], "POSITION", "VEC3")};
    const std::size_t vertices = primitive.positions.size();
    primitive.indices = triangleIndices(json, vertices);
    primitive.normals = attribute(attributes, "NORMAL", "VEC3", vertices);
    primitive.colours = attribute(attributes, "COLOR_0", "VEC3 VEC4", vertices);
    if (json.contains("material")) {
        if (const auto set = uvSetOf(m_document.item("materials", json["material"])))
            primitive.uvs = attribute(attributes, formatted("TEXCOORD_{}", *set), "VEC2", vertices);
        primitive.material = json["material"].get<std::size_t>();
    }

    for (std::size_t set = 0; attributes.contains(formatted("WEIGHTS_{}", set)); ++set) {
        if (set == kMostInfluenceSets)
            throw GltfError("a vertex may follow {} joints", 4 * kMostInfluenceSets);
        MeshPrimitive::JointSet influences{
            attribute(attributes, formatted("JOINTS_{}", set), "VEC4", vertices),
            attribute(attributes, formatted("WEIGHTS_{}", set), "VEC4", vertices)};
        if (!influences.joints.empty())
            primitive.influences.push_back(std::move(influences));
    }

    const Json& targets = find(json, {"targets"});
    for (std::size_t index = 0; index < std::min(targets.size(), shapeWeights.size()); ++index) {
        const float weight = shapeWeights[index];
        if (weight == 0)
            continue;
        const Json& target = targets.at(index);
        addScaled(primitive.positions, attribute(target, "POSITION", "VEC3", vertices), weight);
        addScaled(primitive.normals, attribute(target, "NORMAL", "VEC3", vertices), weight);
    }
    return primitive;
}

AccessorData Meshes::attribute(const Json& attributes, const std::string& name,
                               std::string_view types, std::size_t vertices)
{
    if (!attributes.contains(name))
        return {};
    AccessorData values = m_reader.read(attributes[name], name, types);
    if (values.size() != vertices)
        throw GltfError("a mesh's {} and POSITION differ in length", name);
    return values;
}

std::vector<std::uint32_t> Meshes::triangleIndices(const Json& json, std::size_t vertices)
{
    std::vector<std::uint32_t> corners;
    if (json.contains("indices")) {
        for (const float index : m_reader.read(json["indices"], "indices", "SCALAR").numbers)
            corners.push_back(indexBelow(vertices, index, "a vertex"));
    } else {
        corners.assign_range(std::views::iota(0U, static_cast<std::uint32_t>(vertices)));
    }
    const int mode = json.value("mode", kTriangleList);
    if (mode > kTriangleFan)
        throw GltfError("it is damaged: {} is no mode of a mesh", mode);
    if (corners.size() < 3)
        throw GltfError("a mesh has fewer than three corners");
    const std::size_t triangles = mode == kTriangleList ? corners.size() / 3 : corners.size() - 2;
    m_triangles += triangles;
    requireAtMost(kMostTriangles, "triangles", m_triangles);

    std::vector<std::uint32_t> indices;
    for (std::size_t at = 0; at < triangles; ++at) {
        std::array order{3 * at, 3 * at + 1, 3 * at + 2};
        if (mode == kTriangleStrip)
            order = {at + at % 2, at + 1 - at % 2, at + 2};
        else if (mode == kTriangleFan)
            order = {0, at + 1, at + 2};
        for (const std::size_t corner : order)
            indices.push_back(corners[corner]);
    }
    return indices;
}

} // namespace sf::gltf
