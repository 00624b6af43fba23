#pragma once

#include "view/ActorRenderer.h"
#include "view/ChessRenderer.h"
#include "view/OverlayRenderer.h"
#include "view/PostEffects.h"

#include <list>

namespace sf {

/// Decides what a frame draws: it culls for the camera and the sun separately, picks detail levels
/// and shaders, and fills the instance tables. A frame allocates nothing.
class Culler {
public:
    /// Adds the meshes that are always there to `meshes`, which must outlive the culler.
    Culler(WorldPtr world, MeshStore& meshes);

    /// Empties the lists. Meshes that are the same in the new world are kept.
    void replaceWorld(WorldPtr world);

    void cull(const Frame& frame, Streamer& streamer);
    const DrawLists& lists() const { return m_lists; }

    /// Adds up the triangles of the pieces and plants in the last colour pass.
    void tally(const Streamer& streamer, std::span<int> byPrefab, std::span<int> byRegion) const;

    /// The scattered or instanced prefab that a mesh is of.
    const Prefab* prefabOf(MeshId mesh) const;

private:
    /// The tables of one scattered or instanced prefab. They span all cells.
    struct InstanceBatch {
        ByDetail<Instanced> seen;
        Instanced fading; ///< The far ones that reach into the fade band, and are blended.
        Instanced casting;
        Instanced mirrored;
        Instanced underwater;
        Layer layer = Layer::Scatter;
        Seed digest = 0; ///< Of what its meshes were made from, or 0 while it is spare.

        /// `reach` is how far the copy's farthest corner is from `Frame::focus`.
        InstanceTable& tableFor(const Frame& frame, Detail detail, float reach)
        {
            const bool fades = detail == Detail::Far && reach + kSwayReach > frame.ranges.fadeStart;
            return fades ? fading.table : seen[detail].table;
        }
    };

    void assignInstanceBatches();
    void gather(DrawListBuilder& builder, Streamer& streamer);
    void chooseTile(const Frame& frame, Streamer& streamer, Unit& tile);
    void traceHorizon(const DrawListBuilder& builder);
    void addTile(DrawListBuilder& builder, const Unit& tile);
    void addPieces(DrawListBuilder& builder, const Batch& batch, Unit& unit);
    void addToWater(DrawListBuilder& builder, Draw draw, const Box& bounds, bool mayMirror);
    void addInstance(const DrawListBuilder& builder, const Piece& piece, Detail detail, bool seen,
                     bool inSun);
    void addCell(DrawListBuilder& builder, Unit& cell);
    void addScatterCluster(DrawListBuilder& builder, std::span<ScatterInstance> items,
                           const Box& bounds, bool cover);
    void addInstanceBatches(DrawListBuilder& builder);
    void addHalos(DrawListBuilder& builder);
    void noteUnbuilt(DrawListBuilder& builder, const BatchIndex& batchIndex, Unit& unit);
    bool inView(const DrawListBuilder& builder, std::size_t index, Detail detail,
                float within) const;

    WorldPtr m_world;
    MeshStore& m_meshes;
    MeshId m_sky;
    std::list<InstanceBatch> m_pool; ///< Never shrinks: the renderer knows tables by address.
    std::vector<InstanceBatch*> m_instances; ///< By prefab; null unless scattered or instanced.
    ActorRenderer m_actors{m_meshes};
    ChessRenderer m_chess{m_meshes};
    QuadBatch m_quads{m_meshes};
    SeaRenderer m_sea;
    OverlayRenderer m_overlays{m_meshes};
    PostEffects m_effects{m_meshes};
    Instanced m_blobs;
    Instanced m_halos;

    // Of the last frame.
    std::vector<const Unit*> m_tiles;
    std::vector<Unit*> m_batches;
    std::vector<std::pair<float, Unit*>> m_cells;
    Frustum m_view;
    HorizonBuffer m_horizon;
    DrawLists m_lists;
};

} // namespace sf
