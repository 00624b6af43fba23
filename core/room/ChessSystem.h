#pragma once

#include "room/AccountStore.h"

namespace sf {

/// A room's authority over its chessboard. The computer plays for an empty chair, and thinks on a
/// thread that is started when someone first sits down. Each player has a game against the
/// computer, and one against each other player. The board shows that of whoever sits at it, so
/// nobody can spoil a game that is not theirs.
class ChessSystem {
public:
    /// `accounts` must outlive this. With `thinksAtOnce` there is no thread, so that tests can
    /// invent the time.
    ChessSystem(AccountStore& accounts, bool thinksAtOnce);
    ~ChessSystem() { m_search.hurry(); }
    ChessSystem(ChessSystem&&) = delete;

    // Each returns whether it was granted.
    bool seat(PlayerId player, AccountId account, chess::Side side);
    bool play(PlayerId player, const message::ChessMove& move);
    bool grant(PlayerId player, const message::ChessWish& wish);
    void leave(PlayerId player);

    void advance(Seconds now);

    /// Sets a game out on the board.
    void show(const ChessGame& game);

    /// The message borrows this system's moves.
    message::Board board() const;

    /// Changes whenever `board` does.
    std::uint32_t revision() const { return m_revision; }
    /// Whether the last move gave mate.
    bool mated() const { return m_match.ending() == chess::Ending::Mate; }

    std::optional<chess::Side> sideOf(PlayerId player) const;

private:
    std::optional<PlayerId>& chair(chess::Side side) { return m_chairs[std::to_underlying(side)]; }
    bool computerToMove();
    void changeOpponents(bool someoneStays);
    void storeGame();
    void change();

    AccountStore& m_accounts;
    chess::Match m_match;
    std::array<std::optional<PlayerId>, 2> m_chairs;
    std::array<AccountId, 2> m_seated{};  ///< By side; 0 for an empty chair.
    std::optional<Opponents> m_opponents; ///< Whose game the board shows.
    ChessGame m_stored;                   ///< Scratch space.
    chess::Strength m_strength = chess::Strength::Steady;
    std::uint32_t m_revision = 1;

    bool m_thinksAtOnce;
    std::optional<std::uint32_t> m_thinkingAbout; ///< The revision being searched.
    Seconds m_thinkingSince{};
    chess::Search m_search;
    std::unique_ptr<JobRunner> m_runner;
};

} // namespace sf
