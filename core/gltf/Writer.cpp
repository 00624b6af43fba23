#include "gltf/Writer.h"

#include "base/Transform.h"
#include "gltf/Document.h"

#include <glm/gtc/color_space.hpp>

namespace sf::gltf {
namespace {

constexpr const char* kLights = "KHR_lights_punctual";

constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";

Json extrasOf(const Extras& notes)
{
    Json extras = Json::object();
    for (const auto& [name, values] : notes)
        extras[name] = values.size() == 1 ? Json(values.front()) : Json(values);
    return extras;
}

Vec4 rotationOf(const Placement& placement)
{
    const Quat rotation = Transform::of(placement).rotation;
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

void append(std::vector<float>& values, auto vector)
{
    values.append_range(std::span(&vector.x, vector.length()));
}

Json listOf(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

/// What sets one material apart from another: a tile of the atlas, and a glow.
using Look = std::array<float, 6>;

Look lookOf(const Corner& corner, const Mapping& mapping)
{
    const bool glows =
        finishOf(corner.tag) == Finish::Lamp || finishOf(corner.tag) == Finish::IndoorLamp;
    // Rounded, or each shade of a lamp's glass would be a material.
    const Vec3 glow =
        glows ? corner.glow.value_or(glm::round(corner.colour * 4.0F) / 4.0F) : Vec3(0);
    return {mapping.tile.x, mapping.tile.y, mapping.tile.z, glow.r, glow.g, glow.b};
}

struct Primitive {
    std::unordered_map<std::uint32_t, std::uint32_t> indexOf;
    std::vector<std::uint32_t> indices;
    std::vector<float> positions, normals, colours, uvs;
    Box bounds;

    void add(const Mesh& mesh, std::uint32_t vertex)
    {
        const auto [found, isNew] = indexOf.try_emplace(vertex, indexOf.size());
        indices.push_back(found->second);
        if (!isNew)
            return;
        Corner corner = mesh.cornerAt(vertex);
        corner.position += mesh.origin.value_or(Vec3(0));
        append(positions, corner.position);
        append(normals, glm::length(corner.normal) > 0 ? glm::normalize(corner.normal) : kUp);
        append(colours, glm::min(glm::convertSRGBToLinear(corner.colour), 1.0F));
        append(uvs, mesh.mappingAt(vertex).uv);
        bounds.include(corner.position);
    }
};

} // namespace

struct Writer::State {
    const Atlas* atlas;
    ImageWriter images;
    Document document;
    std::map<Seed, std::size_t> meshes;
    std::map<Look, std::size_t> materials;

    std::size_t addTexture(Vec3 tile)
    {
        const auto [across, down] = Atlas::wrapsOf(tile);
        const std::string png = images(atlas->imageOf(tile));
        const Json image{{"bufferView", document.addView(std::as_bytes(std::span(png)))},
                         {"mimeType", "image/png"}};
        const std::size_t sampler =
            document.add("samplers", {{"wrapS", kWrapCodes[std::to_underlying(across)]},
                                      {"wrapT", kWrapCodes[std::to_underlying(down)]}});
        return document.add("textures",
                            {{"source", document.add("images", image)}, {"sampler", sampler}});
    }

    std::size_t materialOf(const Look& look)
    {
        if (materials.contains(look))
            return materials[look];
        const auto [left, top, side, red, green, blue] = look;
        Json material{{"emissiveFactor",
                       listOf(glm::min(glm::convertSRGBToLinear(Vec3(red, green, blue)), 1.0F))}};
        material["pbrMetallicRoughness"]["metallicFactor"] = 0;
        if (side != 0) {
            material["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
                addTexture({left, top, side});
            material["alphaMode"] = "MASK";
        }
        return materials[look] = document.add("materials", material);
    }

    Json jsonOf(const Look& look, const Primitive& primitive)
    {
        const std::size_t positions = document.addAccessor(primitive.positions, 3);
        document.json["accessors"][positions].update(
            {{"min", listOf(primitive.bounds.min)}, {"max", listOf(primitive.bounds.max)}});
        Json attributes{{"POSITION", positions},
                        {"NORMAL", document.addAccessor(primitive.normals, 3)},
                        {"COLOR_0", document.addAccessor(primitive.colours, 3)}};
        if (look[2] != 0)
            attributes["TEXCOORD_0"] = document.addAccessor(primitive.uvs, 2);
        return {{"attributes", attributes},
                {"indices", document.addAccessor(primitive.indices)},
                {"material", materialOf(look)}};
    }

    Json attributesOf(std::span<const Copy> copies)
    {
        std::vector<float> positions, rotations, scales, tints, ranges;
        for (const auto& [placement, tint, range] : copies) {
            append(positions, placement.position);
            append(rotations, rotationOf(placement));
            append(scales, Vec3(placement.scale));
            append(tints, glm::convertSRGBToLinear(tint));
            append(ranges, Vec2(range, 0));
        }
        return {{"TRANSLATION", document.addAccessor(positions, 3)},
                {"ROTATION", document.addAccessor(rotations, 4)},
                {"SCALE", document.addAccessor(scales, 3)},
                {"_COLOR_0", document.addAccessor(tints, 3)},
                {"_RANGE", document.addAccessor(ranges, 2)}};
    }

    void use(const char* extension)
    {
        Json& used = document.json["extensionsUsed"];
        if (!std::ranges::contains(used, Json(extension)))
            used.push_back(extension);
    }

    void addNode(const Json& node, std::size_t scene = 0)
    {
        const std::size_t index = document.add("nodes", node);
        document.json["scenes"][scene]["nodes"].push_back(index);
    }
};

Writer::Writer(const Atlas* atlas, ImageWriter images)
    : m_state(std::make_unique<State>(atlas, std::move(images)))
{
    m_state->document.json = {{"asset", {{"version", "2.0"}, {"generator", "Steadyframe"}}},
                              {"scene", 0},
                              {"scenes", Json::array({Json::object()})}};
}

Writer::~Writer() = default;

std::optional<std::size_t> Writer::addMesh(const Mesh& mesh, const std::string& name)
{
    if (mesh.empty())
        return std::nullopt;
    const auto [found, isNew] = m_state->meshes.try_emplace(mesh.digest());
    if (!isNew)
        return found->second;
    std::map<Look, Primitive> primitives;
    for (const auto triangle : mesh.indices | std::views::chunk(3)) {
        Primitive& primitive =
            primitives[lookOf(mesh.cornerAt(triangle[0]), mesh.mappingAt(triangle[0]))];
        for (const std::uint32_t vertex : triangle)
            primitive.add(mesh, vertex);
    }
    Json json{{"name", name}};
    for (const auto& [look, primitive] : primitives)
        json["primitives"].push_back(m_state->jsonOf(look, primitive));
    return found->second = m_state->document.add("meshes", json);
}

void Writer::addNode(const std::string& name, std::optional<std::size_t> mesh,
                     const Placement& placement)
{
    if (!mesh)
        return;
    m_state->addNode({{"name", name},
                      {"mesh", *mesh},
                      {"translation", listOf(placement.position)},
                      {"rotation", {0, rotationOf(placement).y, 0, rotationOf(placement).w}},
                      {"scale", listOf(Vec3(placement.scale))}});
}

void Writer::addLevel(const std::string& name, std::optional<std::size_t> mesh, Detail detail,
                      const Extras& notes, std::span<const Copy> copies)
{
    if (!mesh)
        return;
    Json node{{"name", name}, {"mesh", *mesh}, {"extras", extrasOf(notes)}};
    if (!copies.empty()) {
        m_state->use(kInstancing);
        node["extensions"][kInstancing]["attributes"] = m_state->attributesOf(copies);
    }
    m_state->addNode(node, std::to_underlying(detail));
}

void Writer::setNotes(const Extras& notes)
{
    m_state->document.json["extras"] = extrasOf(notes);
}

void Writer::addLamp(const std::string& name, const Light& light)
{
    constexpr float kCandelaPerSquareMetre = 4;
    Json& json = m_state->document.json;
    m_state->use(kLights);
    Json& lights = json["extensions"][kLights]["lights"];
    lights.push_back(
        {{"type", "point"},
         {"color", listOf(glm::min(glm::convertSRGBToLinear(light.colour), 1.0F))},
         {"intensity", kCandelaPerSquareMetre * light.range * light.range * light.strength},
         {"range", light.range}});
    Json node{{"name", name}, {"translation", listOf(light.position)}};
    node["extensions"][kLights]["light"] = lights.size() - 1;
    m_state->addNode(node);
}

std::size_t Writer::nodes() const
{
    return find(m_state->document.json, {"nodes"}).size();
}

std::size_t Writer::bytes() const
{
    return m_state->document.binary.size();
}

std::string Writer::finish() const
{
    return m_state->document.packed();
}

} // namespace sf::gltf
