#pragma once

#include "chess/Position.h"

#include <string>
#include <vector>

namespace sf::chess {

/// A mate is lost by the side to move. Draws need no claim.
enum class Ending : std::uint8_t {
    Mate,
    Resignation,
    Stalemate,
    Repetition,
    FiftyMoves,
    DeadMaterial,
    TooLong,
};

/// One game, from its first position. Playing allocates nothing.
class Match {
public:
    static constexpr std::size_t kMostPlies = 1000;

    explicit Match(const Position& first = Position::start());

    /// False if the move is illegal, or the game is over.
    bool play(Move move);

    /// Goes back to when so many plies had been played, and forgets a resignation.
    void rewindTo(std::size_t plies);
    void resign(Side side);

    const Position& position() const { return m_positions.back(); }
    const Position& positionBefore(std::size_t ply) const { return m_positions[ply]; }
    std::span<const Move> moves() const { return m_moves; }
    std::optional<Ending> ending() const { return m_ending; }
    std::optional<Side> resigned() const { return m_resigned; }
    std::optional<Side> winner() const;
    int timesSeen(const Position& position) const;

    /// In standard algebraic notation, such as "Nbd7" or "exd8=Q#".
    std::string notationOf(std::size_t ply) const;

private:
    std::optional<Ending> judge() const;

    std::vector<Position> m_positions;
    std::vector<Move> m_moves;
    std::optional<Ending> m_ending;
    std::optional<Side> m_resigned;
};

} // namespace sf::chess
