#pragma once

#include "input/PlayerInput.h"
#include "viewport/Game.h"

namespace sf {

/// Fills the panel beside the chessboard, and carries out its buttons.
class ChessFeed : public QObject {
    Q_OBJECT

public:
    ChessFeed(Game& game, const PlayerInput& input);

private:
    void refresh();
    QString opponent() const;
    QString status() const;
    QString lastMoves() const;
    void showButtons();

    Hud& m_hud;
    Runtime& m_runtime;
    const PlayerInput& m_input;
    const ChessChair& m_chair;
    std::tuple<int, int, bool> m_shown{-1, 0, false};
    std::vector<Action> m_buttons;
};

} // namespace sf
