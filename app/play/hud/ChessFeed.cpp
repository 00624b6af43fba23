#include "play/hud/ChessFeed.h"

namespace sf {

ChessFeed::ChessFeed(FrameLoop& game, const PlayerInput& input)
    : m_hud(game.viewport().hud()), m_commands(game.commands()), m_input(input)
{
    connect(&game, &FrameLoop::presented, this, &ChessFeed::refresh);
    connect(&m_hud, &Hud::chessButtonPressed, this, [this](int index) {
        if (m_chess.side() && index < std::ssize(m_buttons))
            m_commands.performAtBoard(m_buttons[index]);
    });
}

void ChessFeed::refresh()
{
    const std::tuple now(m_chess.revision(), m_runtime.remotePlayers().revision(),
                         m_input.device());
    if (std::exchange(m_shown, now) == now || !m_chess.side())
        return;
    m_hud.chessTitle =
        (m_chess.side() == chess::Side::White ? tr("White, against %1") : tr("Black, against %1"))
            .arg(opponent());
    m_hud.chessStatus = status();
    m_hud.chessMoves = lastMoves();
    showButtons();
}

QString ChessFeed::opponent() const
{
    const std::optional<PlayerId> player = m_chess.opponent();
    const RemotePlayers::Member* member =
        player ? m_runtime.remotePlayers().member(*player) : nullptr;
    if (member)
        return plainLine(member->identity.name, kLongestName);
    return player ? tr("another player") : tr("the computer");
}

QString ChessFeed::status() const
{
    const chess::Match& match = m_chess.match();
    const bool won = match.winner() == m_chess.side();
    if (const std::optional<chess::Ending> ending = match.ending()) {
        // By `chess::Ending`.
        return std::array{won ? tr("Checkmate. You win!") : tr("Checkmate. You lose."),
                          won ? tr("They resigned. You win!") : tr("You resigned."),
                          tr("Stalemate: a draw."),
                          tr("A draw by repetition."),
                          tr("A draw by the fifty-move rule."),
                          tr("A draw: neither side can mate."),
                          tr("A draw after 500 moves.")}[std::to_underlying(*ending)];
    }
    if (m_chess.promotionChoice())
        return tr("Promote the pawn to:");
    if (match.position().toMove != m_chess.side())
        return m_chess.opponent() ? tr("Their move") : tr("Thinking…");
    return match.position().inCheck(*m_chess.side()) ? tr("Check! Your move") : tr("Your move");
}

QString ChessFeed::lastMoves() const
{
    constexpr std::size_t kMovesShown = 6;
    const chess::Match& match = m_chess.match();
    const std::size_t plies = match.moves().size();
    if (plies == 0) {
        const QString key = m_input.nameOf(Action::Jump);
        // By `Device`.
        const std::array ways{
            tr("Drag a piece, or click it and then a square. The arrows and %1 work too.").arg(key),
            tr("Steer to a piece and press %1, then do the same for its square.").arg(key),
            tr("Drag a piece, or tap it and then a square.")};
        return ways[std::to_underlying(m_input.device())] + "\n" +
               tr("To castle, put the king on his rook.");
    }
    QStringList lines;
    const std::size_t moves = (plies + 1) / 2;
    for (std::size_t move = moves - std::min(moves, kMovesShown); move < moves; ++move) {
        lines << stringOf(formatted("{}.  {}   {}", move + 1, match.notationOf(2 * move),
                                    2 * move + 1 < plies ? match.notationOf(2 * move + 1) : ""));
    }
    return lines.join('\n');
}

void ChessFeed::showButtons()
{
    QStringList keys;
    QStringList labels;
    m_buttons.clear();
    const auto add = [&](Action action, const QString& label) {
        m_buttons.push_back(action);
        keys << m_input.nameOf(action);
        labels << label;
    };
    if (m_chess.promotionChoice()) {
        int action = std::to_underlying(Action::FirstWeapon);
        for (const QString& role : {tr("Queen"), tr("Rook"), tr("Bishop"), tr("Knight")})
            add(static_cast<Action>(action++), role);
    } else {
        if (!m_chess.opponent()) {
            const std::array strengths{tr("Level 1: beginner"), tr("Level 2: steady"),
                                       tr("Level 3: sharp")};
            add(Action::Whirl, tr("Undo"));
            add(Action::Heavy, strengths[std::to_underlying(m_chess.strength())]);
        }
        const QString quit =
            m_chess.opponent() && !m_chess.match().ending() ? tr("Resign") : tr("New game");
        add(Action::Ultimate, m_chess.givingUp() ? tr("%1? Press again").arg(quit) : quit);
        add(Action::Use, tr("Stand up"));
    }
    m_hud.chessKeys = keys;
    m_hud.chessLabels = labels;
    m_hud.chessChoice =
        m_chess.promotionChoice() ? static_cast<int>(*m_chess.promotionChoice()) : -1;
}

} // namespace sf
