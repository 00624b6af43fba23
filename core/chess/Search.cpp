#include "chess/Search.h"

namespace sf::chess {
namespace {

struct Effort {
    int depth;
    int positions;
    int whim; ///< The most by which it misjudges a move, in hundredths of a pawn.
};

constexpr std::array<Effort, kStrengthNames.size()> kEfforts{
    {{1, 20'000, 260}, {3, 200'000, 30}, {7, 2'500'000, 6}}};

constexpr int kMate = 100'000;
constexpr int kDeepestExchange = 6;

int worthOf(Role role)
{
    constexpr std::array kWorths{0, 100, 315, 330, 500, 930, 0};
    return kWorths[std::to_underlying(role)];
}

/// From 0 in a corner to 6 in the middle.
int centralityOf(Square square)
{
    return std::min(fileOf(square), 7 - fileOf(square)) +
           std::min(rankOf(square), 7 - rankOf(square));
}

int standingOf(Chessman man, Square square, bool endgame)
{
    const int advance = man.side == Side::White ? rankOf(square) : 7 - rankOf(square);
    const int central = centralityOf(square);
    switch (man.role) {
    case Role::Pawn:
        return endgame ? 3 * advance * advance
                       : 2 * std::min(advance, 4) * std::min(fileOf(square), 7 - fileOf(square));
    case Role::Knight:
    case Role::Bishop:
        return (man.role == Role::Knight ? 8 : 4) * central - (advance == 0 ? 12 : 0);
    case Role::King:
        return endgame ? 10 * central : -25 * advance - 12 * std::max(central, 1);
    default:
        return central + (advance == 6 ? 12 : 0);
    }
}

/// For the side to move.
int valueOf(const Position& position)
{
    constexpr int kEndgameMaterial = 2600;
    int material = 0;
    for (const Chessman man : position.men)
        material += worthOf(man.role);
    const bool endgame = material <= kEndgameMaterial;
    int value = 0;
    for (Square square = 0; square < kSquares; ++square) {
        if (const Chessman man = position.men[square])
            value += (worthOf(man.role) + standingOf(man, square, endgame)) *
                     (man.side == position.toMove ? 1 : -1);
    }
    if (!endgame || std::abs(value) < worthOf(Role::Knight))
        return value;
    // The stronger king must come near to mate.
    const Square white = position.kingOf(Side::White);
    const Square black = position.kingOf(Side::Black);
    const int apart =
        std::abs(fileOf(white) - fileOf(black)) + std::abs(rankOf(white) - rankOf(black));
    return value - (value > 0 ? 6 : -6) * apart;
}

/// Above 0 for a capture or a promotion.
int promiseOf(const Position& position, Move move)
{
    const int gain = worthOf(position.capturedBy(move).role) + worthOf(move.promotion);
    return gain > 0 ? 10 * gain - worthOf(position.men[move.from].role)
                    : centralityOf(move.to) - centralityOf(move.from) - 7;
}

} // namespace

void Search::consider(const Match& match, Strength strength, Seed seed)
{
    rearm();
    m_hurried = false;
    m_position = match.position();
    m_moves = m_position.legalMoves();
    m_repeating = {};
    for (const Move move : m_moves) {
        if (match.timesSeen(m_position.after(move)) > 0)
            m_repeating.add(move);
    }
    m_strength = strength;
    m_seed = seed;
}

void Search::work()
{
    const Effort& effort = kEfforts[std::to_underlying(m_strength)];
    m_positionsLeft = effort.positions;
    m_choice = *m_moves.begin();
    for (int depth = 1; depth <= effort.depth; ++depth) {
        int best = -2 * kMate;
        // The last depth's choice goes first, so a search that is cut short can only better it.
        for (Move& move : m_moves) {
            const int whim =
                static_cast<int>(mixed(m_seed, move.from * kSquares + move.to) % effort.whim);
            const int value =
                std::ranges::contains(m_repeating, move)
                    ? 0
                    : -search(m_position.after(move), depth - 1, -2 * kMate, whim - best, 1);
            if (spent())
                return;
            if (value + whim <= best)
                continue;
            best = value + whim;
            m_choice = move;
            std::rotate(m_moves.begin(), &move, &move + 1);
        }
        if (best > kMate / 2)
            return;
    }
}

/// Alpha-beta. Beyond `depth` it follows only captures, and the ways out of a check.
int Search::search(const Position& position, int depth, int least, int most, int ply)
{
    --m_positionsLeft;
    if (spent() || position.quietPlies >= 100)
        return 0;
    const bool checked = position.inCheck(position.toMove);
    const bool settling = depth <= 0 && !checked;
    if (settling || depth < -kDeepestExchange) {
        least = std::max(least, valueOf(position));
        if (least >= most || depth < -kDeepestExchange)
            return least;
    }
    MoveList moves = position.candidateMoves();
    const auto promise = [&](Move move) { return promiseOf(position, move); };
    Move* end = moves.end();
    if (settling)
        end = std::remove_if(moves.begin(), end, [&](Move move) { return promise(move) <= 0; });
    std::ranges::sort(moves.begin(), end, std::greater(), promise);
    bool moved = false;
    for (const Move move : std::span(moves.begin(), end)) {
        const Position next = position.after(move);
        if (next.inCheck(position.toMove))
            continue;
        moved = true;
        least = std::max(least, -search(next, depth - 1, -most, -least, ply + 1));
        if (least >= most)
            break;
    }
    if (moved || settling)
        return least;
    // Each ply outweighs any whim, so that the quickest mate is chosen.
    return checked ? 300 * ply - kMate : 0;
}

} // namespace sf::chess
