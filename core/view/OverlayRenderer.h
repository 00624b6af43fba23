#pragma once

#include "streaming/Streamer.h"
#include "view/DrawListBuilder.h"

namespace sf {

/// Lists the lines that an inspection asks for. They are instanced rods that shine, so they need
/// no shader of their own, and cost nothing while there are none.
class OverlayRenderer {
public:
    static constexpr std::size_t kMostDraws = 1;

    explicit OverlayRenderer(MeshStore& meshes);

    /// After the pieces have been culled.
    void addTo(DrawListBuilder& builder, const Streamer& streamer);

private:
    void addOutlined(const DrawLists& lists, const BatchIndex& batchIndex, DrawSource source);
    void addPieces(const Streamer& streamer);
    void addCells(const Streamer& streamer);
    void addColliders(const WorldPtr& world);
    void addLamps(const World& world);
    void addHeldView(const World& world);

    void addLine(Vec3 from, Vec3 to, Colour colour, float weight = 1);
    void addBox(const Box& box, const Mat4& transform, Colour colour, float weight = 1);
    void addSquare(const World& world, const Rect& area, float step, Colour colour);
    void addRing(Disc disc, const std::function<Vec3(Vec2)>& lift, Colour colour);

    const MeshStore& m_meshes;
    Instanced m_rods;
    const Frame* m_frame = nullptr; ///< During `addTo`.
    std::optional<Frustum> m_seen;
    std::optional<CollisionScene> m_solids;
};

} // namespace sf
