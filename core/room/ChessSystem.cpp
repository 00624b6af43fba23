#include "room/ChessSystem.h"

#include <bit>

namespace sf {
namespace {

/// A reply that came at once would land before the player's own move had.
constexpr Seconds kShortestThought{0.7};

bool inProgress(const ChessGame& game)
{
    chess::Match match;
    game.replayOn(match);
    return !match.moves().empty() && !match.ending();
}

} // namespace

ChessSystem::ChessSystem(AccountStore& accounts, bool thinksAtOnce)
    : m_accounts(accounts), m_thinksAtOnce(thinksAtOnce)
{
    m_stored.moves.reserve(chess::Match::kMostPlies);
}

std::optional<chess::Side> ChessSystem::sideOf(PlayerId player) const
{
    const auto* found = std::ranges::find(m_chairs, player);
    if (found == m_chairs.end())
        return std::nullopt;
    return chess::kBothSides[found - m_chairs.begin()];
}

bool ChessSystem::seat(PlayerId player, AccountId account, chess::Side side)
{
    if (chair(side))
        return chair(side) == player;
    leave(player);
    chair(side) = player;
    m_seated[std::to_underlying(side)] = account;
    changeOpponents(chair(opposite(side)).has_value());
    if (!m_runner && m_thinksAtOnce)
        m_runner = std::make_unique<InlineRunner>();
    else if (!m_runner)
        m_runner = std::make_unique<WorkerThread>();
    change();
    return true;
}

void ChessSystem::leave(PlayerId player)
{
    if (const std::optional<chess::Side> side = sideOf(player)) {
        chair(*side).reset();
        m_seated[std::to_underlying(*side)] = 0;
        if (chair(opposite(*side)))
            changeOpponents(true);
        change();
    }
}

/// With no game of their own to go on with, a newcomer or the computer takes over a copy of what is
/// on the board.
void ChessSystem::changeOpponents(bool someoneStays)
{
    m_opponents = std::minmax(m_seated[0], m_seated[1]);
    const ChessGame theirs = m_accounts.gameOf(*m_opponents);
    if (!someoneStays || inProgress(theirs))
        show(theirs);
}

void ChessSystem::show(const ChessGame& game)
{
    game.replayOn(m_match);
    m_strength = game.strength;
    change();
}

void ChessSystem::storeGame()
{
    m_stored.moves.assign_range(m_match.moves());
    m_stored.resigned = m_match.resigned();
    m_stored.strength = m_strength;
    if (m_opponents)
        m_accounts.store(*m_opponents, m_stored);
    change();
}

bool ChessSystem::play(PlayerId player, const message::ChessMove& move)
{
    if (sideOf(player) != m_match.position().toMove || move.ply != m_match.moves().size() ||
        !m_match.play(move.move))
        return false;
    storeGame();
    return true;
}

bool ChessSystem::grant(PlayerId player, const message::ChessWish& wish)
{
    using enum message::ChessWish::Kind;
    const std::optional<chess::Side> side = sideOf(player);
    if (!side)
        return false;
    const bool alone = !chair(opposite(*side));
    const std::size_t plies = m_match.moves().size();
    const std::size_t sinceOwnMove = m_match.position().toMove == side ? 2 : 1;
    if (wish.kind == NewGame && (alone || m_match.ending()))
        m_match.rewindTo(0);
    else if (wish.kind == Undo && alone && plies >= sinceOwnMove)
        m_match.rewindTo(plies - sinceOwnMove);
    else if (wish.kind == Resign && !m_match.ending())
        m_match.resign(*side);
    else if (wish.kind == SetStrength && alone)
        m_strength = wish.strength;
    else
        return false;
    storeGame();
    return true;
}

bool ChessSystem::computerToMove()
{
    const chess::Side side = m_match.position().toMove;
    return !m_match.ending() && !chair(side) && chair(opposite(side));
}

void ChessSystem::advance(Seconds now)
{
    if (m_thinkingAbout && m_search.finished() && now - m_thinkingSince >= kShortestThought &&
        std::exchange(m_thinkingAbout, {}) == m_revision) {
        m_match.play(m_search.choice());
        storeGame();
    }
    if (m_thinkingAbout || !computerToMove())
        return;
    m_thinkingAbout = m_revision;
    m_thinkingSince = now;
    m_search.consider(m_match, m_strength, std::bit_cast<Seed>(now.count()));
    m_runner->submit(m_search);
}

void ChessSystem::change()
{
    ++m_revision;
    m_search.hurry();
}

message::Board ChessSystem::board() const
{
    static_assert(sizeof(chess::Move) == 3);
    const std::span<const chess::Move> moves = m_match.moves();
    return {m_chairs[0], m_chairs[1], m_strength, m_match.resigned(),
            Bytes(reinterpret_cast<const std::uint8_t*>(moves.data()), moves.size_bytes())};
}

} // namespace sf
