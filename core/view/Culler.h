#pragma once

#include "view/ActorRenderer.h"
#include "view/ChessRenderer.h"
#include "view/OverlayRenderer.h"
#include "view/PostEffects.h"
#include "view/SketchRenderer.h"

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

    /// What the last `cull` spent on entities.
    FloatMs animationTime() const { return m_actors.entityTime(); }

    /// Adds up the triangles of the pieces and plants in the last colour pass.
    void tally(const Streamer& streamer, std::span<int> byPrefab, std::span<int> byRegion) const;

private:
    void gather(DrawListBuilder& builder, Streamer& streamer);
    void chooseTile(const Frame& frame, Streamer& streamer, Unit& tile);
    void traceHorizon(const DrawListBuilder& builder, const Streamer& streamer);
    void addUnits(DrawListBuilder& builder, const BatchIndex& batchIndex);
    void addTile(DrawListBuilder& builder, const Unit& tile);
    void addPieces(DrawListBuilder& builder, const Batch& batch, Unit& unit);
    Detail detailOf(const Frame& frame, const Batch& batch, const Unit& unit) const;
    void addToWater(DrawListBuilder& builder, Draw draw, const Box& bounds, bool mayMirror);

    void addCell(DrawListBuilder& builder, const BatchIndex& batchIndex, Unit& cell);
    void addScatterCluster(DrawListBuilder& builder, std::span<ScatterInstance> items,
                           const Box& bounds, bool cover);

    void addHalos(DrawListBuilder& builder);
    void noteUnbuilt(DrawListBuilder& builder, const BatchIndex& batchIndex, Unit& unit);
    bool inView(const DrawListBuilder& builder, std::size_t index, Detail detail,
                float within) const;

    WorldPtr m_world;
    MeshStore& m_meshes;
    MeshId m_sky;
    InstanceBatches m_instances;
    PaneBatch m_panes;
    ActorRenderer m_actors{m_meshes};
    ChessRenderer m_chess{m_meshes};
    QuadBatch m_quads{m_meshes};
    SeaRenderer m_sea;
    OverlayRenderer m_overlays{m_meshes};
    SketchRenderer m_sketch{m_meshes};
    PostEffects m_effects{m_meshes};
    Instanced m_blobs;
    Instanced m_halos;

    // Of the last frame.
    std::vector<const Unit*> m_tiles;
    std::vector<Unit*> m_batches;
    std::vector<std::pair<float, Unit*>> m_cells;
    std::vector<Seed> m_faint; ///< The digests of a batch's pieces that are in the sightline.
    Frustum m_view;
    HorizonBuffer m_horizon;
    DrawLists m_lists;

    LimbRenderer m_limbs{m_instances, m_panes, m_sea, m_lists};
};

} // namespace sf
