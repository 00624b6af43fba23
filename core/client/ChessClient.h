#pragma once

#include "client/RoomClient.h"
#include "game/Chessboard.h"
#include "game/LocalPlayer.h"

namespace sf {

/// A player's side of chess: the game as the room tells it, and the move that they are putting
/// together. It allocates only when constructed.
class ChessClient {
public:
    /// `player` and `client` must outlive it.
    ChessClient(LocalPlayer& player, RoomClient& client) : m_player(player), m_client(client) {}

    void take(const message::ToClient& section);

    /// Takes a side when the player has sat down at the board, and gives it up when they stand.
    void advance(Seconds now);

    /// Moves the cursor to what a ray from the camera meets, or with `step` as the player sees it.
    void point(Vec3 from, Vec3 direction);
    void nudge(Cell step);

    /// Picks up the man under the cursor, or puts the one in hand down there. A king who is
    /// put on his own rook castles.
    void choose();

    /// Takes hold of the man under the cursor, who follows `point` once that has moved a little.
    void grab();
    /// Puts him down on the square under him. If he was not dragged, this is `choose`.
    void drop();
    /// Puts him back.
    void letGo();

    /// While a pawn waits on the last rank, the cursor runs along `chess::kPromotions`.
    std::optional<std::size_t> promotionChoice() const { return m_promotion; }
    void promote(chess::Role role);

    void undo() { wish(message::ChessWish::Kind::Undo); }
    void cycleStrength();

    /// A new game, or against another player a resignation. In the middle of a game it must be
    /// asked for twice running.
    void giveUp();
    bool givingUp() const { return m_givingUp; }

    /// The side whose chair the player is in.
    std::optional<chess::Side> side() const { return m_side; }

    /// Empty for the computer.
    std::optional<PlayerId> opponent() const;

    bool hasMoved() const { return m_hasMoved; }
    bool mayMove() const;
    chess::Strength strength() const { return m_strength; }
    const chess::Match& match() const { return m_match; }
    ChessScene scene() const;

    /// Changes with anything that the board or its panel shows, but the cursor.
    int revision() const { return m_revision; }

private:
    void take(const message::Board& board);
    bool granted() const;
    void select(std::optional<chess::Square> square);
    void send(chess::Move move);
    void wish(message::ChessWish::Kind kind, chess::Strength strength = {});

    LocalPlayer& m_player;
    RoomClient& m_client;
    chess::Match m_match;
    std::array<std::optional<PlayerId>, 2> m_players;
    chess::Strength m_strength{};
    int m_revision = 0;
    Seconds m_now{};
    Seconds m_movedAt{-kInfinity};

    std::optional<chess::Side> m_side;
    bool m_asked = false; ///< Whether that side has been asked for, over this connection.
    std::optional<chess::Square> m_cursor;
    std::optional<chess::Square> m_selected;
    std::uint64_t m_targets = 0;
    std::optional<Vec3> m_pointedAt;                         ///< In the board's space.
    std::optional<std::pair<chess::Square, Vec3>> m_grabbed; ///< With `m_pointedAt` as it was then.
    bool m_dragging = false;
    bool m_dropped = false; ///< The move that is on its way was dragged, and need not slide.
    std::optional<std::size_t> m_promotion;
    bool m_givingUp = false;
    bool m_hasMoved = false;
};

} // namespace sf
