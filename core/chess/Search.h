#pragma once

#include "base/Jobs.h"
#include "base/Random.h"
#include "chess/Match.h"

namespace sf::chess {

enum class Strength : std::uint8_t { Beginner, Steady, Sharp };
constexpr std::array<std::string_view, 3> kStrengthNames{"beginner", "steady", "sharp"};

/// The computer's choice of one move. It counts positions and not time, so the same question has
/// the same answer on any machine. It allocates nothing.
class Search final : public Job {
public:
    /// Before each submission. The game must not be over.
    void consider(const Match& match, Strength strength, Seed seed);

    /// From any thread. The job then finishes at once, with a poor move.
    void hurry() { m_hurried = true; }

    Move choice() const { return m_choice; }

protected:
    void work() override;

private:
    bool spent() const { return m_positionsLeft <= 0 || m_hurried.load(std::memory_order_relaxed); }

    int search(const Position& position, int depth, int least, int most, int ply);

    Position m_position;
    MoveList m_moves;
    MoveList m_repeating; ///< Those that lead back to an earlier position.
    Strength m_strength = Strength::Beginner;
    Seed m_seed = 0;
    int m_positionsLeft = 0;
    std::atomic<bool> m_hurried = false;
    Move m_choice;
};

} // namespace sf::chess
