#pragma once

#include "gltf/Meshes.h"

namespace sf::gltf {

/// The joints of a skinned mesh.
struct Skin {
    std::vector<std::size_t> nodes; ///< In the file.
    std::vector<Mat4> inverseBinds;
    std::vector<Mat4> palette; ///< What each does to a vertex, in the file's own pose.
};

/// One copy of a mesh, as the file places it.
struct PlacedMesh {
    const std::vector<MeshPrimitive>* primitives = nullptr;
    Mat4 transform{1};

    const Skin* skin = nullptr; ///< The joints alone place a mesh that has one.
    std::size_t node = 0;       ///< In the file.
};

/// A node at the top of the scene with all that is under it, in the scene's coordinates.
struct SceneObject {
    std::string name;
    Mat4 transform{1};
    std::vector<PlacedMesh> meshes;
    std::vector<Light> lights;
};

/// Walks a document's scene in the file's own pose.
class Nodes {
public:
    /// `document` must outlive this.
    explicit Nodes(Document& document) : m_document(document) {}

    /// Each instance of a node at the top is an object of its own. They borrow from this.
    std::vector<SceneObject> objects();

    /// All the file's nodes and clips, with no joints. `indices` is filled with where each node
    /// went.
    Rig rig(std::vector<std::optional<std::size_t>>& indices);

private:
    void gather(const Json& index, const Mat4& parent, std::size_t depth, SceneObject& object);
    std::vector<Mat4> copiesOf(const Json& node);
    const Skin& skinOf(const Json& index);
    void findParents();
    Mat4 sceneTransformOf(std::size_t index);
    std::optional<Light> lightOf(const Json& node);

    Document& m_document;
    AccessorReader m_accessors{m_document};
    Meshes m_meshes{m_document, m_accessors};
    std::map<std::size_t, Skin> m_skins;
    std::vector<std::optional<std::size_t>> m_parents; ///< Found when first needed.
    std::set<std::size_t> m_seen;
    std::vector<SceneObject> m_objects;
    std::size_t m_instances = 0;
    std::size_t m_joints = 0;
};

} // namespace sf::gltf
