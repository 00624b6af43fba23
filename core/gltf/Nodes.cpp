#include "gltf/Nodes.h"

#include "gltf/Animations.h"
#include "gltf/Materials.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace sf::gltf {
namespace {

constexpr std::size_t kMostInstances = 200'000;
constexpr Vec4 kNoRotation{0, 0, 0, 1};

Transform composed(Vec3 translation, Vec4 rotation, Vec3 scale)
{
    return {translation, glm::normalize(Quat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z)),
            scale};
}

Rig::Node rigNodeOf(const Json& node)
{
    if (node.contains("matrix"))
        return {.fixed = glm::make_mat4(node["matrix"].get<std::array<float, 16>>().data())};
    const auto rotation = node.value("rotation", std::array{0.0F, 0.0F, 0.0F, 1.0F});
    return {.rest = composed(tripleOf(find(node, {"translation"}), Vec3(0)),
                             glm::make_vec4(rotation.data()),
                             tripleOf(find(node, {"scale"}), Vec3(1)))};
}

Mat4 localTransformOf(const Json& json)
{
    const Rig::Node node = rigNodeOf(json);
    return node.fixed.value_or(node.rest.matrix());
}

const Json& instancesOf(const Json& node)
{
    return find(node, {"extensions", "EXT_mesh_gpu_instancing", "attributes"});
}

void requireShallow(std::size_t depth)
{
    if (depth > kDeepest)
        throw GltfError("its nodes nest more than {} deep", kDeepest);
}

} // namespace

std::vector<SceneObject> Nodes::objects()
{
    requireAtMost(kMostNodes, "nodes", find(m_document.json, {"nodes"}).size());
    const Json& scene = m_document.item("scenes", m_document.json.value("scene", Json(0)));
    for (const Json& index : find(scene, {"nodes"})) {
        const Json& node = m_document.item("nodes", index);
        SceneObject object{node.value("name", "object " + index.dump()), localTransformOf(node)};
        gather(index, Mat4(1), 1, object);
        m_objects.push_back(std::move(object));
    }
    return std::exchange(m_objects, {});
}

void Nodes::gather(const Json& index, const Mat4& parent, std::size_t depth, SceneObject& object)
{
    const Json& node = m_document.item("nodes", index);
    if (!m_seen.insert(index.get<std::size_t>()).second)
        throw GltfError("a node is its own ancestor, or has two parents");
    requireShallow(depth);
    const Mat4 transform = parent * localTransformOf(node);

    if (node.contains("mesh")) {
        const std::vector<MeshPrimitive>* mesh = &m_meshes.of(node);
        const Skin* skin = node.contains("skin") ? &skinOf(node["skin"]) : nullptr;
        for (const Mat4& copy : copiesOf(node)) {
            const PlacedMesh placed{mesh, transform * copy, skin, index.get<std::size_t>()};
            if (depth == 1 && !instancesOf(node).empty())
                m_objects.push_back({object.name, placed.transform, {placed}});
            else
                object.meshes.push_back(placed);
        }
    }
    if (const std::optional<Light> light = lightOf(node))
        object.lights.push_back({Vec3(transform[3]), light->colour, light->range});
    for (const Json& child : find(node, {"children"}))
        gather(child, transform, depth + 1, object);
}

/// Where the node's mesh is drawn, in the node's own coordinates.
std::vector<Mat4> Nodes::copiesOf(const Json& node)
{
    const Json& attributes = instancesOf(node);
    if (attributes.empty())
        return {Mat4(1)};
    const std::size_t count = m_document.item("accessors", attributes.front()).at("count");
    m_instances += std::min(count, kMostInstances + 1);
    requireAtMost(kMostInstances, "instances", m_instances);

    const auto read = [&](const std::string& name, std::string_view type) {
        if (!attributes.contains(name))
            return AccessorData();
        AccessorData values = m_accessors.read(attributes[name], name, type);
        if (values.size() != count)
            throw GltfError("the attributes of a mesh's instances differ in length");
        return values;
    };
    const AccessorData translations = read("TRANSLATION", "VEC3");
    const AccessorData rotations = read("ROTATION", "VEC4");
    const AccessorData scales = read("SCALE", "VEC3");
    std::vector<Mat4> copies(count);
    for (std::size_t index = 0; index < count; ++index)
        copies[index] = composed(translations.empty() ? Vec3(0) : Vec3(translations[index]),
                                 rotations.empty() ? kNoRotation : rotations[index],
                                 scales.empty() ? Vec3(1) : Vec3(scales[index]))
                            .matrix();
    return copies;
}

const Skin& Nodes::skinOf(const Json& index)
{
    const Json& skin = m_document.item("skins", index);
    const auto [found, isNew] = m_skins.try_emplace(index.get<std::size_t>());
    if (!isNew)
        return found->second;
    const Json& joints = skin.at("joints");
    m_joints += joints.size();
    requireAtMost(kMostNodes, "joints", m_joints);
    AccessorData unbinding;
    if (skin.contains("inverseBindMatrices")) {
        unbinding = m_accessors.read(skin["inverseBindMatrices"], "skin", "MAT4");
        if (unbinding.size() < joints.size())
            throw GltfError("a skin has fewer matrices than joints");
    }
    Skin& read = found->second;
    for (const Json& joint : joints) {
        m_document.item("nodes", joint);
        read.inverseBinds.push_back(
            unbinding.empty() ? Mat4(1)
                              : glm::make_mat4(&unbinding.numbers[16 * read.nodes.size()]));
        read.nodes.push_back(joint.get<std::size_t>());
        read.palette.push_back(sceneTransformOf(read.nodes.back()) * read.inverseBinds.back());
    }
    return read;
}

void Nodes::findParents()
{
    const Json& nodes = m_document.json["nodes"];
    if (!m_parents.empty())
        return;
    m_parents.resize(nodes.size());
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const Json& child : find(nodes[parent], {"children"})) {
            m_document.item("nodes", child);
            if (std::exchange(m_parents[child.get<std::size_t>()], parent))
                throw GltfError("a node is its own ancestor, or has two parents");
        }
    }
}

Rig Nodes::rig(std::vector<std::optional<std::size_t>>& indices)
{
    findParents();
    const Json& nodes = m_document.json["nodes"];
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (!m_parents[index])
            order.push_back(index);
    }
    Rig rig;
    indices.assign(nodes.size(), std::nullopt);
    for (std::size_t next = 0; next < order.size(); ++next) {
        const Json& json = nodes[order[next]];
        Rig::Node& node = rig.nodes.emplace_back(rigNodeOf(json));
        node.name = json.value("name", "");
        node.parent =
            m_parents[order[next]].and_then([&](std::size_t parent) { return indices[parent]; });
        indices[order[next]] = next;
        for (const Json& child : find(json, {"children"}))
            order.push_back(child.get<std::size_t>());
    }
    if (order.size() != nodes.size())
        throw GltfError("a node is its own ancestor, or has two parents");
    rig.clips = readClips(m_document, indices);
    return rig;
}

Mat4 Nodes::sceneTransformOf(std::size_t index)
{
    const Json& nodes = m_document.json["nodes"];
    findParents();
    Mat4 transform = localTransformOf(nodes[index]);
    for (std::size_t depth = 2; m_parents[index]; ++depth) {
        requireShallow(depth);
        index = *m_parents[index];
        transform = localTransformOf(nodes[index]) * transform;
    }
    return transform;
}

std::optional<Light> Nodes::lightOf(const Json& node)
{
    const Json& index = find(node, {"extensions", "KHR_lights_punctual", "light"});
    if (index.is_null())
        return std::nullopt;
    const Json& light = find(m_document.json, {"extensions", "KHR_lights_punctual", "lights"})
                            .at(index.get<std::size_t>());
    if (const std::string type = light.at("type"); type != "point") {
        m_document.ignored.insert(type + " lights");
        return std::nullopt;
    }
    return Light{
        .colour = screenColourOf(tripleOf(find(light, {"color"}), Vec3(1))),
        .range = std::clamp(light.value("range", Light::kUsualRange), 1.0F, Light::kLongestRange)};
}

} // namespace sf::gltf
