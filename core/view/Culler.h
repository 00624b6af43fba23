#pragma once

#include "game/Figure.h"
#include "streaming/Streamer.h"
#include "view/Frame.h"

namespace sf {

/// Decides what a frame draws: it culls for the camera and the sun separately, picks detail levels
/// and shaders, and fills the instance tables. Allocates nothing after construction.
class Culler {
public:
    /// Adds the meshes that are always there to `meshes`, which must outlive the culler.
    Culler(WorldPtr world, MeshStore& meshes);

    void cull(const Frame& frame, Streamer& streamer);
    const DrawLists& lists() const { return m_lists; }

private:
    struct Instanced {
        MeshId mesh;
        InstanceTable table;
    };

    /// The tables of one scattered prefab. They span all cells.
    struct Species {
        ByDetail<Instanced> seen;
        Instanced casting;
    };

    /// What the steps of one `cull` share.
    struct Pass {
        const Frame& frame;
        Streamer& streamer;
        Frustum view;
        std::optional<Frustum> sun;
    };

    void addTile(const Pass& pass, Unit& tile);
    void addPieces(const Pass& pass, Unit& unit);
    void addPlanted(const Pass& pass, Unit& unit);
    void addBlob(Vec3 at, Vec3 groundNormal, float radius, float strength);
    void addFigure(const Pass& pass);
    void addHalos(const Pass& pass);
    void noteUnbuilt(const Pass& pass, Unit& unit);
    void list(std::vector<Draw>& draws, const Draw& draw);
    void list(std::vector<Draw>& draws, Instanced& instanced, Shading shading, Layer layer);
    int piecesInView(const Pass& pass, const Batch& batch, Detail detail, float within) const;

    WorldPtr m_world;
    MeshStore& m_meshes;
    MeshId m_sky;
    std::vector<std::unique_ptr<Species>> m_species; ///< By prefab; null unless it is scattered.
    std::array<Instanced, kFigureParts.size()> m_figure;
    Instanced m_blobs;
    Instanced m_halos;
    std::vector<std::pair<float, Unit*>> m_cells;
    DrawLists m_lists;
};

} // namespace sf
