#pragma once

// The laws of chess for one position. Nothing here allocates.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>

namespace sf::chess {

enum class Side : std::uint8_t { White, Black };
constexpr std::array kBothSides{Side::White, Side::Black};

constexpr Side opposite(Side side)
{
    return side == Side::White ? Side::Black : Side::White;
}

enum class Role : std::uint8_t { None, Pawn, Knight, Bishop, Rook, Queen, King };
constexpr std::array kPromotions{Role::Queen, Role::Rook, Role::Bishop, Role::Knight};

/// What stands on a square.
struct Chessman {
    Role role = Role::None;
    Side side = Side::White;

    explicit operator bool() const { return role != Role::None; }
    bool operator==(const Chessman&) const = default;
};

/// From 0 for a1 and 7 for h1, to 63 for h8.
using Square = std::uint8_t;
constexpr int kSquares = 64;

constexpr int fileOf(Square square)
{
    return square % 8;
}

constexpr int rankOf(Square square)
{
    return square / 8;
}

/// Empty off the board.
constexpr std::optional<Square> squareAt(int file, int rank)
{
    if (file < 0 || file > 7 || rank < 0 || rank > 7)
        return std::nullopt;
    return static_cast<Square>(8 * rank + file);
}

/// Castling is the king's move of two squares.
struct Move {
    Square from = 0;
    Square to = 0;
    Role promotion = Role::None;

    auto fields(this auto& m) { return std::tie(m.from, m.to, m.promotion); }
    bool operator==(const Move&) const = default;
};

class MoveList {
public:
    void add(Move move) { m_moves[m_count++] = move; }
    Move* begin() { return m_moves.data(); }
    Move* end() { return begin() + m_count; }
    const Move* begin() const { return m_moves.data(); }
    const Move* end() const { return begin() + m_count; }
    std::size_t size() const { return m_count; }
    bool empty() const { return m_count == 0; }

private:
    std::array<Move, 320> m_moves; ///< More than any position that can be reached has.
    std::size_t m_count = 0;
};

struct Position {
    std::array<Chessman, kSquares> men{};
    Side toMove = Side::White;
    std::uint64_t castlingRooks = 0; ///< A bit for the square of each that still may.
    std::optional<Square> enPassant;
    int quietPlies = 0; ///< Since the last capture or pawn's move.

    static Position start();

    MoveList legalMoves() const;

    /// These may leave the mover's king in check.
    MoveList candidateMoves() const;

    /// `move` must be one of the candidates.
    Position after(Move move) const;

    Chessman capturedBy(Move move) const;
    Square kingOf(Side side) const;
    bool attacks(Side side, Square square) const;
    bool inCheck(Side side) const { return attacks(opposite(side), kingOf(side)); }

    /// Whether too little is left for either side ever to mate.
    bool deadMaterial() const;

    /// Whether the two count as the same under the law of repetition.
    bool repeats(const Position& other) const;
};

/// The rook's part in a king's move, if that is castling.
std::optional<Move> rookMoveOf(const Position& before, Move move);

} // namespace sf::chess
