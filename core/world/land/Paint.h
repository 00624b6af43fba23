#pragma once

#include "base/Result.h"
#include "geometry/Mesh.h"

#include <map>
#include <memory>

namespace sf {

/// What brushes have left at one corner of the ground's finest grid.
struct Dab {
    float kept = 1;   ///< The share of the land's own height that is left,
    float offset = 0; ///< and what is added to that.
    Colour colour{0};
    float opacity = 0;
    float cleared = 0; ///< The share of all scatter that is taken away.
    float planted = 0; ///< How surely the layer with this tag grows.
    std::uint16_t layer = 0;

    float heightOver(float land) const { return land * kept + offset; }
    bool operator==(const Dab&) const = default;
};

/// A square of dabs, which is one file. `docs/worlds.md` describes that.
class PaintTile {
public:
    static constexpr int kSide = 64;
    static constexpr float kSpacing = 4;

    static Result<PaintTile> read(std::string_view bytes);
    std::string bytes() const;

    static Cell holding(Cell corner) { return cellOf(Vec2(corner), kSide); }
    static std::string fileNameOf(Cell tile) { return formatted("{}_{}.png", tile.x, tile.y); }

    /// `corner` is one of the world's that this tile holds.
    auto& operator[](this auto& tile, Cell corner)
    {
        return tile.m_dabs[(corner.y & (kSide - 1)) * kSide + (corner.x & (kSide - 1))];
    }

    /// Of the file that it was read from.
    Seed digest() const { return m_digest; }
    /// Of each painted patch as it was read, with its area from the tile's first corner.
    const std::vector<std::pair<Seed, Rect>>& patches() const { return m_patches; }

private:
    void digestPatches();

    std::vector<Dab> m_dabs{std::size_t{kSide} * kSide};
    Seed m_digest = 0;
    std::vector<std::pair<Seed, Rect>> m_patches;
};

/// All that has been painted on a world. Only the tiles that were touched exist.
class Paint {
public:
    using TilePtr = std::shared_ptr<const PaintTile>;

    /// What dabs know a scatter layer by.
    static std::uint16_t tagOf(std::string_view layer)
    {
        return static_cast<std::uint16_t>(mixed(0, layer) | 1);
    }

    void add(Cell tile, TilePtr dabs) { m_tiles[{tile.x, tile.y}] = std::move(dabs); }
    TilePtr tile(Cell tile) const;
    bool empty() const { return m_tiles.empty(); }

    /// Blended from the four corners round a point. `planted` is of that `layer` alone.
    Dab at(Vec2 point, std::uint16_t layer = 0) const;

    /// A digest of each painted patch, with the area that it shapes.
    std::vector<std::pair<Seed, Rect>> features() const;

private:
    std::map<std::pair<int, int>, TilePtr> m_tiles;
};

} // namespace sf
