#pragma once

#include "input/PlayerInput.h"
#include "viewport/FrameLoop.h"

namespace sf {

/// Fills the panel beside the chessboard, and carries out its buttons.
class ChessFeed : public QObject {
    Q_OBJECT

public:
    ChessFeed(FrameLoop& game, const PlayerInput& input);

private:
    void refresh();
    QString opponent() const;
    QString status() const;
    QString lastMoves() const;
    void showButtons();

    Hud& m_hud;
    Commands m_commands;
    const Runtime& m_runtime = m_commands.runtime();
    const PlayerInput& m_input;
    const ChessClient& m_chess = m_runtime.chess();
    std::tuple<int, int, Device> m_shown{-1, 0, {}};
    std::vector<Action> m_buttons;
};

} // namespace sf
