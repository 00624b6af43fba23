#pragma once

#include "streaming/Streamer.h"
#include "view/Actors.h"
#include "view/Sea.h"

namespace sf {

/// Decides what a frame draws: it culls for the camera and the sun separately, picks detail levels
/// and shaders, and fills the instance tables. Allocates nothing after construction.
class Culler {
public:
    /// Adds the meshes that are always there to `meshes`, which must outlive the culler.
    Culler(WorldPtr world, MeshStore& meshes);

    void cull(const Frame& frame, Streamer& streamer);
    const DrawLists& lists() const { return m_lists; }

    /// Adds up the triangles of the pieces and plants in the last colour pass.
    void tally(const Streamer& streamer, std::span<int> byPrefab, std::span<int> byRegion) const;

private:
    /// The tables of one scattered prefab. They span all cells.
    struct Species {
        ByDetail<Instanced> seen;
        Instanced casting;
    };

    void addTile(Listing& listing, Streamer& streamer, Unit& tile);
    void addPieces(Listing& listing, const Batch& batch, Unit& unit);
    void addPlanted(Listing& listing, Unit& unit);
    void addHalos(Listing& listing);
    void noteUnbuilt(Listing& listing, const Registry& registry, Unit& unit);
    int piecesInView(const Listing& listing, const Batch& batch, Detail detail, float within) const;

    WorldPtr m_world;
    MeshStore& m_meshes;
    MeshId m_sky;
    std::vector<std::unique_ptr<Species>> m_species; ///< By prefab; null unless it is scattered.
    Actors m_actors;
    Sea m_sea;
    Instanced m_blobs;
    Instanced m_halos;
    std::vector<std::pair<float, Unit*>> m_cells;
    DrawLists m_lists;
};

} // namespace sf
