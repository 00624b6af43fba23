#pragma once

#include "base/FilePath.h"
#include "gltf/Import.h"
#include "world/Air.h"
#include "world/HeightPatch.h"
#include "world/Paving.h"
#include "world/StreamingOverrides.h"
#include "world/Wilds.h"
#include "world/WorldHash.h"
#include "world/land/Hollows.h"

namespace sf {

/// One placed copy of a prefab.
struct Piece {
    Seed id = 0; ///< It picks its colours. `reading/PieceIds.h` says where it comes from.
    std::string name;
    std::size_t prefab = 0;
    std::size_t region = 0;
    Priority priority = Priority::Scenery;
    bool anyHeight = false; ///< It is meant to be off the ground, or in it.
    bool shadesGround = false;
    bool indoors = false; ///< It stands in an interior of another piece.
    Placement placement;
    Source source;

    float radius = 0; ///< From its anchor to its edge, horizontally.
    Box bounds;
    std::optional<std::uint32_t> thing; ///< In `Story::things`.
    std::optional<std::uint32_t> body;  ///< In `World::bodies`.

    Vec2 anchor() const { return flat(placement.position); }
};

/// A named group of pieces.
struct Region {
    /// For all its pieces, at full detail.
    struct Budget {
        std::int64_t triangles = 0;
        float mebibytes = 32;
    };

    std::string name;
    Source source;
    Placement frame;                  ///< What the positions in it count from.
    std::optional<Priority> priority; ///< Of its pieces, in place of their prefabs'.
    StreamingOverrides streaming;
    std::optional<Budget> budget; ///< Pieces that have no region have none.
    Rect bounds;
    int pieces = 0;
};

/// An enclosed space: one of a piece, or one of the world's hollows.
struct Interior {
    static constexpr std::size_t kHollow = SIZE_MAX;

    std::size_t piece = kHollow;
    std::size_t box = 0; ///< In its prefab's `interiors`, or in the hollows.

    bool operator==(const Interior&) const = default;
};

struct Lamp {
    Light light;
    std::size_t piece = 0;
    std::optional<Interior> interior; ///< A lamp indoors burns all day.
};

struct Road {
    std::string name;
    Path path;
    float width = 0;
};

/// A rule that strews prefabs over the ground: one candidate in each square of a grid.
struct ScatterLayer {
    std::string name;
    Seed seed = 0;         ///< From the world's seed and the layer's name alone.
    std::uint16_t tag = 0; ///< What paint knows it by.
    std::vector<std::size_t> prefabs;
    float spacing = 8;
    float chance = 1;
    Vec2 scale{1, 1};
    Vec2 height{-kInfinity, kInfinity};
    float steepest = 0.6F; ///< Radians.
    float clearance = 1;   ///< From paving and pieces.
    float patchSize = 100;
    float patchShare = 1; ///< Roughly how much of the ground the patches cover.
    std::optional<Disc> within;
    std::optional<Disc> outside;
    std::optional<Colour> ground; ///< Tints the terrain, so that woods show from afar.
    bool cover = false;           ///< Grass and flowers: built and drawn only close by.
    float range = kInfinity;      ///< Beyond this it is not drawn.
};

struct GroundColours {
    Colour grass = rgb(0x86A94C);
    Colour meadow = rgb(0xA9B856);
    Colour rock = rgb(0x938B80);
    Colour sand = rgb(0xE6D3A0);
    Colour snow = rgb(0xF4F3EE);
    float snowLine = kInfinity;
};

/// The most that any one frame should need.
struct Budget {
    int drawCalls = 100;
    int triangles = 250'000;
    int lightSlots = 8;
    float stallMs = 100; ///< Beyond the frames round it.
};

/// A model file as it was read, so that the world's next version need not read it again.
struct ImportedFile {
    gltf::ImportMode as;
    std::vector<std::pair<FilePath, Seed>> files; ///< With digests; itself first.
    Seed fingerprint = 0;
    WorldHash hash{};
    gltf::Imported contents;

    bool is(const FilePath& file, gltf::ImportMode readAs) const
    {
        return as == readAs && files.front().first == file;
    }
};

/// A loaded world. It never changes, and is shared between threads as a `WorldPtr`.
struct World {
    std::string id; ///< What saves and bookmarks know it by. Empty if its file gives none.
    std::string name;
    Source source;
    Seed seed = 0;
    Seed fingerprint = 0; ///< Of all its files and models, whatever their line ends.
    WorldHash hash{};     ///< The same without comments, and with textures and buffers.
    float size = 0;
    float startHour = 10;
    Seconds dayLength{24 * 60};
    Budget budget;
    StreamingOverrides streaming;
    Acceptances accepted;
    ContentPtr content = Content::standard();

    Terrain terrain;
    Hollows hollows;
    GroundColours colours;
    Paving paving;
    std::vector<Road> roads;
    std::vector<Prefab> prefabs;
    std::shared_ptr<const Atlas> atlas; ///< Null if no prefab has a texture, a skin or a pane.
    std::vector<std::shared_ptr<const ImportedFile>> imports;
    std::vector<Region> regions;
    std::vector<Piece> pieces;
    std::vector<Lamp> lamps;
    std::vector<ScatterLayer> scatter;
    std::vector<Disc> clearings; ///< Where nothing is scattered.
    std::vector<Place> places;   ///< The first is the spawn.
    std::vector<Route> routes;
    std::vector<Seat> seats;
    std::vector<Crowd> crowds;
    std::vector<Goal> goals;
    std::vector<Wilds> wilds;
    Story story;
    Air air;
    std::vector<std::size_t> bodies; ///< Pieces. The wire knows a body by its place here.
    std::optional<Placement> chess; ///< The middle of the board's underside. White is to its south.
    std::array<std::optional<Place>, kMostVehicleKinds> parking; ///< Where vehicles start.

    SpatialGrid pieceGrid{16};
    SpatialGrid interiorGrid{16}; ///< The pieces that have interiors.
    SpatialGrid fixtureGrid{16};  ///< The pieces that stay in place and have limbs.
    SpatialGrid lampGrid{kCellSize};
    SpatialGrid seatGrid{16};
    SpatialGrid clearingGrid{16};

    Rect bounds() const { return Rect::around({}, size / 2); }
    Vec3 onGround(Vec2 point) const;

    /// On the ground, or on water where that is higher.
    Vec3 onSurface(Vec2 point) const;
    Vec3 positionOf(const Place& place) const;

    /// The height that nothing at a point may sink below: a hollow's floor, or else the ground.
    float floorUnder(Vec3 point) const
    {
        return hollows.floorAt(point).value_or(onGround(flat(point)).y);
    }

    /// The level of the water round a point. Below everything where there is none, as in a hollow.
    float waterAt(Vec3 point) const
    {
        return hollows.floorAt(point) ? -kInfinity : terrain.waterAt(flat(point));
    }

    /// Where someone who stood at `feet` in another version of the world stands in this one.
    Vec3 footingFor(Vec3 feet) const;

    /// From a point to the part of a piece that stands on the ground; 0 inside it.
    float distanceToFootprint(const Piece& piece, Vec2 point) const;

    /// The states that flags put a piece in. With an empty view, those that it starts in.
    States statesOf(const Piece& piece, const FlagView& flags) const
    {
        return piece.thing ? story.things[*piece.thing].statesIn(
                                 flags.flags.empty() ? FlagView{story.flags} : flags)
                           : bitOf(State::Idle);
    }

    /// Of a prefab with its limbs and panes, as it is drawn.
    int trianglesOf(const Prefab& prefab, Detail detail = Detail::Near) const;

    bool hasPanes() const
    {
        return std::ranges::any_of(prefabs,
                                   [](const Prefab& prefab) { return !prefab.panes.empty(); });
    }
    bool hasSkins() const { return std::ranges::any_of(prefabs, &Prefab::isSkin); }

    /// Of any one armature.
    std::size_t mostNodes() const;

    /// Whether players have levels and items in it: to fight with, or as rewards.
    bool hasHeroes() const { return !wilds.empty() || !story.flags.empty(); }

    /// The one whose gate or bounds are nearest, if the world has any.
    const Wilds* wildsNear(Vec2 point) const;

    /// Changes whenever anything that is built from the piece would.
    Seed digestOf(const Piece& piece) const;

    /// The interior that holds a point, ignoring pieces whose radius is `widerThan` or less.
    std::optional<Interior> interiorAt(Vec3 point, float widerThan = 0) const;

    /// 0 inside the circle that swimmers and pilots are kept in, and rising to 1 at its edge.
    float beyondBoundary(Vec2 point) const;
};

using WorldPtr = std::shared_ptr<const World>;

} // namespace sf
