#include "hud/ChessFeed.h"

#include "runtime/PlayActions.h"
#include "text/PlainText.h"

namespace sf {

ChessFeed::ChessFeed(Game& game, const PlayerInput& input)
    : m_hud(game.viewport().hud()),
      m_runtime(game.runtime()),
      m_input(input),
      m_chair(m_runtime.chair())
{
    connect(&game, &Game::presented, this, &ChessFeed::refresh);
    connect(&m_hud, &Hud::chessButtonPressed, this, [this](int index) {
        if (m_chair.side() && index < std::ssize(m_buttons))
            performAtBoard(m_buttons[index], m_runtime);
    });
}

void ChessFeed::refresh()
{
    const std::tuple now(m_chair.revision(), m_runtime.company().revision(),
                         m_input.usingGamepad());
    if (std::exchange(m_shown, now) == now || !m_chair.side())
        return;
    m_hud.chessTitle =
        (m_chair.side() == chess::Side::White ? tr("White, against %1") : tr("Black, against %1"))
            .arg(opponent());
    m_hud.chessStatus = status();
    m_hud.chessMoves = lastMoves();
    showButtons();
}

QString ChessFeed::opponent() const
{
    const std::optional<PlayerId> player = m_chair.opponent();
    const Company::Member* member = player ? m_runtime.company().member(*player) : nullptr;
    if (member)
        return plainLine(member->identity.name, kLongestName);
    return player ? tr("another player") : tr("the computer");
}

QString ChessFeed::status() const
{
    const chess::Match& match = m_chair.match();
    const bool won = match.winner() == m_chair.side();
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
    if (m_chair.promotionChoice())
        return tr("Promote the pawn to:");
    if (match.position().toMove != m_chair.side())
        return m_chair.opponent() ? tr("Their move") : tr("Thinking…");
    return match.position().inCheck(*m_chair.side()) ? tr("Check! Your move") : tr("Your move");
}

QString ChessFeed::lastMoves() const
{
    constexpr std::size_t kMovesShown = 6;
    const chess::Match& match = m_chair.match();
    const std::size_t plies = match.moves().size();
    if (plies == 0)
        return tr("Click a piece, then a square. Or steer the cursor and press %1.")
            .arg(m_input.nameOf(Action::Jump));
    QStringList lines;
    const std::size_t moves = (plies + 1) / 2;
    for (std::size_t move = moves - std::min(moves, kMovesShown); move < moves; ++move) {
        lines << QString::fromStdString(
            std::format("{}.  {}   {}", move + 1, match.notationOf(2 * move),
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
    if (m_chair.promotionChoice()) {
        int action = std::to_underlying(Action::FirstWeapon);
        for (const QString& role : {tr("Queen"), tr("Rook"), tr("Bishop"), tr("Knight")})
            add(static_cast<Action>(action++), role);
    } else {
        if (!m_chair.opponent()) {
            const std::array strengths{tr("Level 1: beginner"), tr("Level 2: steady"),
                                       tr("Level 3: sharp")};
            add(Action::Whirl, tr("Undo"));
            add(Action::Heavy, strengths[std::to_underlying(m_chair.strength())]);
        }
        const QString quit =
            m_chair.opponent() && !m_chair.match().ending() ? tr("Resign") : tr("New game");
        add(Action::Ultimate, m_chair.givingUp() ? tr("%1? Press again").arg(quit) : quit);
        add(Action::Use, tr("Stand up"));
    }
    m_hud.chessKeys = keys;
    m_hud.chessLabels = labels;
    m_hud.chessChoice =
        m_chair.promotionChoice() ? static_cast<int>(*m_chair.promotionChoice()) : -1;
}

} // namespace sf
