#pragma once

#include "gltf/Accessor.h"

namespace sf::gltf {

/// Triangles of one material, with the file's shape keys applied. Every attribute is empty or as
/// long as `positions`, and every index is in range.
struct MeshPrimitive {
    /// Four of the joints that move each vertex, and by how much.
    struct JointSet {
        AccessorData joints;
        AccessorData weights;
    };

    std::optional<std::size_t> material;
    std::vector<std::uint32_t> indices; ///< Three for each triangle.
    AccessorData positions;
    AccessorData normals;
    AccessorData colours;
    AccessorData uvs; ///< The set that the material's colour texture uses.
    std::vector<JointSet> influences;

    /// Calls `visit(joint, weight)` for each that moves a vertex, of a skin with so many `joints`.
    void forEachInfluence(std::size_t vertex, std::size_t joints, const auto& visit) const
    {
        for (const JointSet& set : influences) {
            for (int slot = 0; slot < 4; ++slot) {
                if (const float weight = set.weights[vertex][slot]; weight > 0)
                    visit(indexBelow(joints, set.joints[vertex][slot], "a joint"), weight);
            }
        }
    }
};

/// Reads a document's meshes when they are first asked for.
class Meshes {
public:
    /// Both must outlive this.
    Meshes(Document& document, AccessorReader& reader) : m_document(document), m_reader(reader) {}

    /// The mesh of a node that has one. It lives as long as this.
    const std::vector<MeshPrimitive>& of(const Json& node);

private:
    MeshPrimitive read(const Json& json, std::span<const float> shapeWeights);
    AccessorData attribute(const Json& attributes, const std::string& name, std::string_view types,
                           std::size_t vertices);
    std::vector<std::uint32_t> triangleIndices(const Json& json, std::size_t vertices);

    Document& m_document;
    AccessorReader& m_reader;
    std::map<std::pair<std::size_t, std::vector<float>>, std::vector<MeshPrimitive>> m_meshes;
    std::size_t m_triangles = 0;
};

} // namespace sf::gltf
