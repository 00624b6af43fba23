// Assimp believes a file's counts and links, and opens whatever it names. So it is shown only a
// file made here, from parts that have been checked.

#include "gltf/Document.h"

namespace sf::gltf {
namespace {

constexpr int kTriangleList = 4;

class ShapeCopier {
public:
    explicit ShapeCopier(Document& source) : m_source(source) {}

    Document copy() &&
    {
        Json& json = m_copy.json;
        json["asset"] = {{"version", "2.0"}};
        json["bufferViews"] = m_source.json["bufferViews"];
        m_copy.binary = m_source.binary;
        for (std::size_t index = 0; index < find(m_source.json, {"materials"}).size(); ++index)
            m_copy.add("materials", {{"name", std::to_string(index)}});
        if (find(m_source.json, {"nodes"}).size() > kMostNodes)
            throw Flaw(std::format("a model file may have {} nodes", kMostNodes));

        Json root = Json::object();
        const Json& scene = m_source.item("scenes", m_source.json.value("scene", Json(0)));
        for (const Json& node : find(scene, {"nodes"}))
            root["children"].push_back(copyNode(node, 1));
        json["scenes"][0]["nodes"][0] = m_copy.add("nodes", root);
        json["scene"] = 0;
        if (m_triangles == 0)
            throw Flaw("it has no triangles");
        return std::move(m_copy);
    }

private:
    std::size_t copyNode(const Json& index, std::size_t depth)
    {
        const Json& node = m_source.item("nodes", index);
        if (!m_nodesSeen.insert(index.get<std::size_t>()).second)
            throw Flaw("a node is its own ancestor, or has two parents");
        if (depth > kDeepest)
            throw Flaw(std::format("its nodes nest more than {} deep", kDeepest));
        Json copy{{"name", index.dump()}};
        for (const char* key : {"matrix", "translation", "rotation", "scale"}) {
            if (node.contains(key))
                copy[key] = node[key].get<std::vector<double>>();
        }
        if (const auto mesh = node.contains("mesh") ? copyMesh(node["mesh"]) : std::nullopt)
            copy["mesh"] = *mesh;
        for (const Json& child : find(node, {"children"}))
            copy["children"].push_back(copyNode(child, depth + 1));
        return m_copy.add("nodes", copy);
    }

    std::optional<std::size_t> copyMesh(const Json& index)
    {
        const Json& mesh = m_source.item("meshes", index);
        const auto [copied, isNew] = m_meshes.try_emplace(index.get<std::size_t>());
        if (!isNew)
            return copied->second;
        Json primitives;
        for (const Json& primitive : mesh.at("primitives")) {
            if (primitive.value("mode", kTriangleList) < kTriangleList)
                m_source.ignored.insert("points and lines");
            else
                primitives.push_back(copyPrimitive(primitive));
        }
        if (!primitives.empty())
            copied->second = m_copy.add("meshes", {{"primitives", primitives}});
        return copied->second;
    }

    Json copyPrimitive(const Json& primitive)
    {
        if (primitive.contains("targets"))
            m_source.ignored.insert("shape keys");
        Json copy{{"mode", primitive.value("mode", kTriangleList)}};
        const Json& attributes = primitive.at("attributes");
        const std::size_t vertices = countOf(attributes.at("POSITION"));
        const auto take = [&](const std::string& from, const char* to, const char* types) {
            if (!attributes.contains(from))
                return;
            if (countOf(attributes[from]) != vertices)
                throw Flaw(std::format("a mesh's {} and POSITION differ in length", from));
            copy["attributes"][to] = copyAccessor(attributes[from], from, types);
        };
        take("POSITION", "POSITION", "VEC3");
        take("NORMAL", "NORMAL", "VEC3");
        take("COLOR_0", "COLOR_0", "VEC3 VEC4");
        if (primitive.contains("material")) {
            copy["material"] = primitive["material"];
            const Json& texture = find(m_source.item("materials", copy["material"]),
                                       {"pbrMetallicRoughness", "baseColorTexture"});
            if (texture.is_object())
                take(std::format("TEXCOORD_{}", texture.value("texCoord", 0)), "TEXCOORD_0",
                     "VEC2");
        }
        std::size_t corners = vertices;
        if (primitive.contains("indices")) {
            corners = countOf(primitive["indices"]);
            copy["indices"] = copyAccessor(primitive["indices"], "indices", "SCALAR");
        }
        if (corners < 3)
            throw Flaw("a mesh has fewer than three corners");
        m_triangles += copy["mode"] == kTriangleList ? corners / 3 : corners;
        m_vertices += vertices;
        if (m_triangles > kMostTriangles || m_vertices > 8 * kMostTriangles)
            throw Flaw(std::format("a model file may have {} triangles", kMostTriangles));
        return copy;
    }

    std::size_t countOf(const Json& accessor) const
    {
        const std::size_t count = m_source.item("accessors", accessor).at("count");
        if (count > 3 * kMostTriangles)
            throw Flaw(std::format("a model file may have {} triangles", kMostTriangles));
        return count;
    }

    std::size_t copyAccessor(const Json& index, const std::string& name, std::string_view types)
    {
        Json accessor = m_source.item("accessors", index);
        const std::string type = accessor.at("type");
        const int component = accessor.at("componentType");
        const bool small = component == kUnsignedByte || component == kUnsignedShort;
        const bool suits = name == "indices" ? small || component == kUnsignedInt
                                             : component == kFloat || (small && name == "COLOR_0");
        if (type.size() < 4 || !types.contains(type) || !suits)
            throw Flaw(
                std::format("a mesh's {} cannot be read; export it without quantising", name));
        const std::size_t bytes = bytesOf(component) * (type == "SCALAR" ? 1 : type.back() - '0');
        if (accessor.contains("bufferView") || !accessor.contains("sparse"))
            requireRoom(accessor, countOf(index), bytes);
        if (const Json& sparse = find(accessor, {"sparse"}); !sparse.is_null()) {
            const std::size_t count = std::min(sparse.at("count").get<std::size_t>(), kLargestFile);
            requireRoom(sparse.at("values"), count, bytes);
            requireRoom(sparse.at("indices"), count,
                        bytesOf(sparse["indices"].at("componentType")));
        }
        for (const char* key : {"min", "max", "extensions", "extras", "name"})
            accessor.erase(key);
        return m_copy.add("accessors", accessor);
    }

    static std::size_t bytesOf(int component)
    {
        if (component == kUnsignedByte)
            return 1;
        return component == kUnsignedShort ? 2 : 4;
    }

    void requireRoom(const Json& user, std::size_t count, std::size_t bytes) const
    {
        const Json& view = m_source.item("bufferViews", user.at("bufferView"));
        const std::size_t length = view["byteLength"];
        const std::size_t stride = view.value("byteStride", bytes);
        const std::size_t offset = user.value("byteOffset", 0UZ);
        if (count == 0 || stride < bytes || stride > length || offset > length ||
            (count - 1) * stride + bytes > length - offset)
            throw Flaw("a mesh reaches past the end of its data");
    }

    Document& m_source;
    Document m_copy;
    std::set<std::size_t> m_nodesSeen;
    std::map<std::size_t, std::optional<std::size_t>> m_meshes;
    std::size_t m_triangles = 0;
    std::size_t m_vertices = 0;
};

} // namespace

Document shapesOf(Document& document)
{
    return ShapeCopier(document).copy();
}

} // namespace sf::gltf
