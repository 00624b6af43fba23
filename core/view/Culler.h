#pragma once

#include "streaming/Streamer.h"
#include "view/Actors.h"
#include "view/ChessSet.h"
#include "view/Effects.h"
#include "view/Overlays.h"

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
    struct Species {
        ByDetail<Instanced> seen;
        Instanced casting;
        Instanced mirrored;
        Instanced sunk;
        Layer layer = Layer::Scatter;
        Seed digest = 0; ///< Of what its meshes were made from, or 0 while it is spare.
    };

    void assignSpecies();
    void gather(Listing& listing, Streamer& streamer);
    void chooseTile(const Frame& frame, Streamer& streamer, Unit& tile);
    void traceSkyline(const Listing& listing);
    void addTile(Listing& listing, const Unit& tile);
    void addPieces(Listing& listing, const Batch& batch, Unit& unit);
    void addToWater(Listing& listing, Draw draw, const Box& bounds, bool mayMirror);
    void addInstance(const Listing& listing, const Piece& piece, Detail detail, bool seen,
                     bool inSun);
    void addCell(Listing& listing, Unit& cell);
    void addClump(Listing& listing, std::span<Planted> items, const Box& bounds, bool cover);
    void addSpecies(Listing& listing);
    void addHalos(Listing& listing);
    void noteUnbuilt(Listing& listing, const Registry& registry, Unit& unit);
    bool inView(const Listing& listing, std::size_t index, Detail detail, float within) const;

    WorldPtr m_world;
    MeshStore& m_meshes;
    MeshId m_sky;
    std::list<Species> m_pool; ///< The renderer knows a table by its address, so none is freed.
    std::vector<Species*> m_species; ///< By prefab; null unless it is scattered or instanced.
    Actors m_actors;
    ChessSet m_chessSet;
    Patches m_patches;
    Sea m_sea;
    Overlays m_overlays;
    Effects m_effects;
    Instanced m_blobs;
    Instanced m_halos;

    // Of the last frame.
    std::vector<const Unit*> m_tiles;
    std::vector<Unit*> m_batches;
    std::vector<std::pair<float, Unit*>> m_cells;
    Frustum m_view;
    Skyline m_skyline;
    DrawLists m_lists;
};

} // namespace sf
