#include "chess/Match.h"

#include <algorithm>
#include <utility>

namespace sf::chess {
namespace {

char letterOf(Role role)
{
    return " PNBRQK"[std::to_underlying(role)];
}

std::string nameOf(Square square)
{
    return {static_cast<char>('a' + fileOf(square)), static_cast<char>('1' + rankOf(square))};
}

/// As much of a move's starting square as is needed to tell it from similar moves.
std::string originOf(const Position& position, Move move)
{
    bool twin = false;
    bool onFile = false;
    bool onRank = false;
    for (const Move other : position.legalMoves()) {
        if (other.to != move.to || other.from == move.from ||
            position.men[other.from] != position.men[move.from])
            continue;
        twin = true;
        onFile = onFile || fileOf(other.from) == fileOf(move.from);
        onRank = onRank || rankOf(other.from) == rankOf(move.from);
    }
    if (!twin)
        return {};
    return onFile && onRank ? nameOf(move.from) : nameOf(move.from).substr(onFile ? 1 : 0, 1);
}

} // namespace

Match::Match(const Position& first)
{
    m_positions.reserve(kMostPlies + 1);
    m_moves.reserve(kMostPlies);
    m_positions.push_back(first);
    m_ending = judge();
}

bool Match::play(Move move)
{
    if (m_ending || !std::ranges::contains(position().legalMoves(), move))
        return false;
    m_positions.push_back(position().after(move));
    m_moves.push_back(move);
    m_ending = judge();
    return true;
}

void Match::rewindTo(std::size_t plies)
{
    m_moves.resize(std::min(plies, m_moves.size()));
    m_positions.resize(m_moves.size() + 1);
    m_resigned.reset();
    m_ending = judge();
}

void Match::resign(Side side)
{
    if (m_ending)
        return;
    m_resigned = side;
    m_ending = Ending::Resignation;
}

std::optional<Side> Match::winner() const
{
    return m_ending == Ending::Mate ? opposite(position().toMove) : m_resigned.transform(opposite);
}

int Match::timesSeen(const Position& position) const
{
    return static_cast<int>(std::ranges::count_if(
        m_positions, [&](const Position& earlier) { return earlier.repeats(position); }));
}

std::optional<Ending> Match::judge() const
{
    const Position& now = position();
    if (now.legalMoves().empty())
        return now.inCheck(now.toMove) ? Ending::Mate : Ending::Stalemate;
    if (now.deadMaterial())
        return Ending::DeadMaterial;
    if (now.quietPlies >= 100)
        return Ending::FiftyMoves;
    if (timesSeen(now) >= 3)
        return Ending::Repetition;
    return m_moves.size() == kMostPlies ? std::optional(Ending::TooLong) : std::nullopt;
}

std::string Match::notationOf(std::size_t ply) const
{
    const Position& before = m_positions[ply];
    const Position& after = m_positions[ply + 1];
    const Move move = m_moves[ply];
    const Role role = before.men[move.from].role;
    std::string text = before.capturedBy(move) ? "x" : "";
    if (role != Role::Pawn)
        text = letterOf(role) + originOf(before, move) + text;
    else if (!text.empty())
        text = nameOf(move.from).front() + text;
    text += nameOf(move.to);
    if (move.promotion != Role::None)
        text += {'=', letterOf(move.promotion)};
    if (rookMoveOf(before, move))
        text = move.to > move.from ? "O-O" : "O-O-O";
    if (after.inCheck(after.toMove))
        text += after.legalMoves().empty() ? '#' : '+';
    return text;
}

} // namespace sf::chess
