#pragma once

#include "net/Messages.h"

namespace sf {

/// A room's authority over its chessboard. The computer plays for an empty chair, and thinks on a
/// thread that is started when someone first sits down.
class ChessTable {
public:
    /// With `thinksAtOnce` there is no thread, so that tests can invent the time.
    explicit ChessTable(bool thinksAtOnce) : m_thinksAtOnce(thinksAtOnce) {}
    ~ChessTable() { m_thinker.hurry(); }
    ChessTable(const ChessTable&) = delete;
    ChessTable& operator=(const ChessTable&) = delete;

    // Each returns whether it was granted. A game that nobody sits at waits for its last player,
    // and is cleared for anyone else.
    bool seat(PlayerId player, AccountId account, chess::Side side);
    bool play(PlayerId player, const message::ChessMove& move);
    bool grant(PlayerId player, const message::ChessWish& wish);
    void leave(PlayerId player);

    void advance(Seconds now);

    /// It borrows from the table.
    message::Board board() const;

    /// Changes whenever `board` does.
    std::uint32_t revision() const { return m_revision; }
    std::optional<chess::Side> sideOf(PlayerId player) const;

private:
    std::optional<PlayerId>& chair(chess::Side side) { return m_chairs[std::to_underlying(side)]; }
    bool computerToMove();
    void change();

    chess::Match m_match;
    std::array<std::optional<PlayerId>, 2> m_chairs;
    std::array<AccountId, 2> m_accounts{}; ///< Of those who last sat there in this game.
    chess::Strength m_strength = chess::Strength::Steady;
    std::uint32_t m_revision = 1;

    bool m_thinksAtOnce;
    std::optional<std::uint32_t> m_thinkingAbout; ///< The revision.
    Seconds m_thinkingSince{};
    chess::Thinker m_thinker;
    std::unique_ptr<JobRunner> m_runner;
};

} // namespace sf
