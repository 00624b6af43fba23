#pragma once

#include "streaming/Streamer.h"
#include "view/Actors.h"
#include "view/Overlays.h"
#include "view/Sea.h"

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

private:
    /// The tables of one scattered or instanced prefab. They span all cells.
    struct Species {
        ByDetail<Instanced> seen;
        Instanced casting;
        Seed digest = 0; ///< Of what its meshes were made from, or 0 while it is spare.
    };

    void assignSpecies();
    void addTile(Listing& listing, Streamer& streamer, Unit& tile);
    void addPieces(Listing& listing, const Batch& batch, Unit& unit);
    void addInstance(const Listing& listing, const Piece& piece, Detail detail, bool seen,
                     bool inSun);
    void addPlanted(Listing& listing, Unit& unit);
    void addHalos(Listing& listing);
    void noteUnbuilt(Listing& listing, const Registry& registry, Unit& unit);
    bool inView(const Listing& listing, std::size_t index, Detail detail, float within) const;

    WorldPtr m_world;
    MeshStore& m_meshes;
    MeshId m_sky;
    std::list<Species> m_pool; ///< The renderer knows a table by its address, so none is freed.
    std::vector<Species*> m_species; ///< By prefab; null unless it is scattered or instanced.
    Actors m_actors;
    Sea m_sea;
    Overlays m_overlays;
    Instanced m_blobs;
    Instanced m_halos;
    std::vector<std::pair<float, Unit*>> m_cells;
    DrawLists m_lists;
};

} // namespace sf
