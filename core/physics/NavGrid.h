#pragma once

#include "physics/CollisionScene.h"
#include "world/story/Reach.h"

namespace sf {

/// Where monsters and animals can walk: half-metre cells with a floor and the room round it. Tiles
/// of them are worked out from the layout when they are first walked on, and the least used are
/// forgotten, so the cost is that of where anyone is. Allocates only when constructed.
class NavGrid {
public:
    /// Who walks, and where they may.
    struct Walker {
        float radius = 0;
        std::optional<float> floor; ///< The height of the storey. Empty for the ground.
        const Wilds* within = nullptr;
    };

    NavGrid(const WorldPtr& world, std::size_t tiles);

    /// Makes doors stand as these flags have them. They are borrowed until the next call.
    void setFlags(const FlagView& flags);

    /// Whether the straight way is open. Someone who starts too near a wall may move away from it.
    bool open(Vec2 from, Vec2 to, const Walker& walker);

    Vec3 feetAt(Vec2 point, const Walker& walker);

    /// The farthest point in sight on the shortest way to `goal`, or else to as near as can be
    /// found.
    Vec2 nextTowards(Vec3 from, Vec3 goal, const Walker& walker);

private:
    static constexpr float kSpacing = 0.5F;
    static constexpr int kTileSide = 32;
    static constexpr int kSearchSide = 128;

    struct Spot {
        float height;
        float room;  ///< To the nearest wall, up to `Wilds::kElbowRoom`. Negative with no floor.
        bool raised; ///< Its floor is a piece's.
    };

    using Tile = std::array<Spot, std::size_t{kTileSide} * kTileSide>;

    struct Label {
        Cell tile{std::numeric_limits<int>::min()};
        std::optional<float> floor;
        std::uint64_t usedAt = 0;
        bool hasLimbs = false;
    };

    struct Visit {
        std::uint32_t search = 0;
        float cost = 0;
        Cell from{};
    };

    Spot spotAt(Cell cell, std::optional<float> floor);
    void build(Tile& tile, Label& label);
    bool allowsStep(Cell from, Cell to, const Walker& walker);
    Cell search(Cell start, Vec3 goal, const Walker& walker);
    Visit& visitOf(Cell cell)
    {
        return m_visits[(cell.y & (kSearchSide - 1)) * kSearchSide + (cell.x & (kSearchSide - 1))];
    }

    CollisionScene m_scene;
    Barriers m_barriers;
    FlagView m_flags;
    std::vector<Label> m_labels;
    std::unique_ptr<Tile[]> m_tiles; ///< Left untouched until they are used.
    std::size_t m_last = 0;
    std::uint64_t m_clock = 0;

    std::vector<Visit> m_visits;
    std::vector<std::pair<float, Cell>> m_frontier;
    std::uint32_t m_searches = 0;
};

} // namespace sf
