#pragma once

#include "chess/Match.h"
#include "world/Prefab.h"

namespace sf {

/// Where things lie on a chessboard. In its own space White is to the south.
struct Chessboard {
    static constexpr float kSquare = 0.1F;
    static constexpr float kHalfWidth = 0.47F; ///< With its frame.
    static constexpr float kThickness = 0.035F;

    Placement placement;

    /// A point of its top, counted in squares from the middle of a1.
    static Vec3 spotAt(Vec2 fileAndRank);
    static Vec3 spotOf(chess::Square at) { return spotAt({chess::fileOf(at), chess::rankOf(at)}); }

    Vec3 centreOf(chess::Square at) const { return transformed(placement.matrix(), spotOf(at)); }

    /// The side that someone plays who sits here, if that is at the board.
    std::optional<chess::Side> sideAt(Vec3 seat) const;

    /// The way that a side's player faces.
    float headingFor(chess::Side side) const
    {
        return placement.turn + (side == chess::Side::White ? 0 : kPi);
    }

    /// Where a ray comes down on the plane of its top, in its own space.
    std::optional<Vec3> spotMet(Vec3 from, Vec3 direction) const;

    /// The square that a ray comes down on.
    std::optional<chess::Square> squareMet(Vec3 from, Vec3 direction) const;

    /// The square of the first man that it passes through.
    std::optional<chess::Square> manMet(const chess::Position& position, Vec3 from,
                                        Vec3 direction) const;
};

/// In squares.
float heightOf(chess::Role role);

/// A game as its board shows it.
struct ChessScene {
    const chess::Match* match = nullptr;
    float slid = 1; ///< How far the last move has got.

    // For a player who sits at it.
    std::optional<chess::Square> cursor;
    std::optional<chess::Square> selected;
    std::uint64_t targets = 0; ///< A bit for each square.
    bool seated = false;
    std::optional<Vec3> dragged; ///< Where the selected man is held, in the board's space.

    bool operator==(const ChessScene&) const = default;
};

} // namespace sf
