#pragma once

#include "view/DrawListBuilder.h"

namespace sf {

/// All the translucent triangles in view, as one draw call from the farthest to the nearest. Each
/// is an instance that holds its own corners, so panes of any prefabs blend in the right order.
class PaneBatch {
public:
    /// Beyond this many, those of the farthest copies are left out.
    static constexpr std::size_t kMostTriangles = 8192;

    /// Call before the first frame too.
    void replaceWorld(const World& world, MeshStore& meshes);

    /// For a copy that is in view. A skin's joints begin at `firstJoint` in the lists.
    void add(const Frame& frame, const Prefab& prefab, const Mat4& matrix, bool indoors,
             std::optional<std::size_t> firstJoint = {});
    void addTo(DrawListBuilder& builder);

private:
    struct Copy {
        float distance;
        const Prefab* prefab;
        Mat4 matrix;
        bool indoors;
        std::optional<std::size_t> firstJoint;
    };

    void addTriangle(const DrawListBuilder& builder, const Copy& copy, const Pane& pane);

    Instanced m_triangles;
    std::vector<Copy> m_copies;
    std::vector<Instance> m_rows;
    std::vector<std::pair<float, std::uint32_t>> m_order;
};

} // namespace sf
