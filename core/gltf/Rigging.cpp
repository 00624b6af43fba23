#include "gltf/Rigging.h"

#include "gltf/Corners.h"

namespace sf::gltf {

namespace {

/// The four heaviest of a vertex's joints, counted from `first`, if any moves it.
std::optional<Influences> heaviestOf(const MeshPrimitive& primitive, std::size_t vertex,
                                     std::size_t first, std::size_t joints)
{
    std::array<std::pair<float, std::size_t>, 5> heaviest{};
    primitive.forEachInfluence(vertex, joints, [&](std::size_t joint, float weight) {
        heaviest.back() = {weight, first + joint};
        std::ranges::sort(heaviest, std::greater());
    });
    const float total =
        heaviest[0].first + heaviest[1].first + heaviest[2].first + heaviest[3].first;
    requireNumber(total);
    if (total == 0)
        return std::nullopt;
    Influences influences;
    for (std::size_t slot = 0; slot < influences.joints.size(); ++slot) {
        const auto weight =
            static_cast<std::uint8_t>(std::lround(255 * heaviest[slot].first / total));
        influences.joints[slot] =
            static_cast<std::uint16_t>(heaviest[weight > 0 ? slot : 0].second);
        if (slot > 0)
            influences.weights[slot - 1] = weight;
    }
    return influences;
}

class Rigger {
public:
    Rigger(Nodes& nodes, Materials& materials)
        : m_materials(materials), m_model{nodes.rig(m_indices)}
    {
    }

    void add(const PlacedMesh& mesh)
    {
        const std::size_t node = *m_indices[mesh.node];
        const std::size_t first = mesh.skin ? firstJointOf(*mesh.skin) : 0;
        for (const MeshPrimitive& primitive : *mesh.primitives) {
            requireAtMost(kMostRiggedTriangles, "triangles if it moves",
                          m_model.nodes.size() + primitive.indices.size() / 3);
            addCorners(
                primitive, m_materials, m_model.corners, m_model.textures, [&](std::size_t vertex) {
                    const auto influences =
                        mesh.skin ? heaviestOf(primitive, vertex, first, mesh.skin->nodes.size())
                                  : std::nullopt;
                    return influences ? VertexPlace{bindSpaceOf(*mesh.skin), *influences}
                                      : rigidly(mesh, node);
                });
            m_model.nodes.resize(m_model.corners.size() / 3, node);
        }
    }

    RiggedModel finish() && { return std::move(m_model); }

private:
    static Mat4 bindSpaceOf(const Skin& skin)
    {
        return !skin.palette.empty() && keepsVolume(skin.palette.front()) ? skin.palette.front()
                                                                          : Mat4(1);
    }

    void addJoint(const Rig::Joint& joint)
    {
        for (int column = 0; column < 4; ++column)
            requireNumber(glm::length(joint.inverseBind[column]) +
                          glm::length(m_rest[joint.node][column]));
        m_model.rig.joints.push_back(joint);
        requireAtMost(Rig::kMostJoints, "joints and meshes if it moves", m_model.rig.joints.size());
    }

    std::size_t firstJointOf(const Skin& skin)
    {
        const auto [found, isNew] = m_skins.try_emplace(&skin, m_model.rig.joints.size());
        for (std::size_t joint = 0; isNew && joint < skin.nodes.size(); ++joint)
            addJoint({*m_indices[skin.nodes[joint]],
                      skin.inverseBinds[joint] * glm::inverse(bindSpaceOf(skin)), true});
        return found->second;
    }

    /// A node that has no size until a clip gives it one keeps its vertices in its own space.
    VertexPlace rigidly(const PlacedMesh& mesh, std::size_t node)
    {
        const bool sized = keepsVolume(m_rest[node]);
        const auto [found, isNew] = m_rigid.try_emplace(node, m_model.rig.joints.size());
        if (isNew)
            addJoint({node, sized ? glm::inverse(m_rest[node]) : Mat4(1)});
        VertexPlace place{sized ? mesh.transform : Mat4(1)};
        place.influences.joints.fill(static_cast<std::uint16_t>(found->second));
        return place;
    }

    Materials& m_materials;
    std::vector<std::optional<std::size_t>> m_indices; ///< From the file's nodes to the rig's.
    RiggedModel m_model;
    std::vector<Mat4> m_rest = m_model.rig.restPose();
    std::map<const Skin*, std::size_t> m_skins;
    std::map<std::size_t, std::size_t> m_rigid; ///< Joints, by node.
};

} // namespace

RiggedModel riggedModelOf(const SceneObject& scene, Nodes& nodes, Materials& materials)
{
    Rigger rigger(nodes, materials);
    for (const PlacedMesh& mesh : scene.meshes)
        rigger.add(mesh);
    return std::move(rigger).finish();
}

} // namespace sf::gltf
