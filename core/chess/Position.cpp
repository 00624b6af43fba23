#include "chess/Position.h"

#include <algorithm>
#include <cstdlib>

namespace sf::chess {
namespace {

struct Stride {
    int files;
    int ranks;
};

constexpr std::array<Stride, 8> kLeaps{
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

/// Four straight, and then four diagonal.
constexpr std::array<Stride, 8> kLines{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

constexpr std::uint64_t bitOf(int square)
{
    return std::uint64_t{1} << square;
}

constexpr int forwardOf(Side side)
{
    return side == Side::White ? 1 : -1;
}

std::optional<Square> beyond(Square square, Stride stride)
{
    return squareAt(fileOf(square) + stride.files, rankOf(square) + stride.ranks);
}

std::span<const Stride> stridesOf(Role role)
{
    if (role == Role::Knight)
        return kLeaps;
    if (role == Role::Rook || role == Role::Bishop)
        return std::span(kLines).subspan(role == Role::Rook ? 0 : 4, 4);
    return kLines;
}

void addPawnMoves(const Position& position, Square from, MoveList& moves)
{
    const int forward = forwardOf(position.toMove);
    const auto add = [&](Square to) {
        if (rankOf(to) % 7 != 0)
            return moves.add({from, to});
        for (const Role role : kPromotions)
            moves.add({from, to, role});
    };
    if (const auto ahead = beyond(from, {0, forward}); ahead && !position.men[*ahead]) {
        add(*ahead);
        const auto farther = beyond(*ahead, {0, forward});
        if (farther && rankOf(from) == (forward > 0 ? 1 : 6) && !position.men[*farther])
            add(*farther);
    }
    for (const int aside : {-1, 1}) {
        const std::optional<Square> to = beyond(from, {aside, forward});
        if (to && (position.men[*to] ? position.men[*to].side != position.toMove
                                     : to == position.enPassant))
            add(*to);
    }
}

void addOtherMoves(const Position& position, Square from, MoveList& moves)
{
    const Role role = position.men[from].role;
    for (const Stride stride : stridesOf(role)) {
        for (auto to = beyond(from, stride); to; to = beyond(*to, stride)) {
            const Chessman there = position.men[*to];
            if (!there || there.side != position.toMove)
                moves.add({from, *to});
            if (there || role == Role::Knight || role == Role::King)
                break;
        }
    }
}

void addCastling(const Position& position, Square king, MoveList& moves)
{
    const Side enemy = opposite(position.toMove);
    for (const int way : {-1, 1}) {
        const int rook = (position.toMove == Side::White ? 0 : 56) + (way > 0 ? 7 : 0);
        bool clear = (position.castlingRooks & bitOf(rook)) != 0;
        for (int square = king + way; clear && square != rook; square += way)
            clear = !position.men[square];
        if (clear && !position.attacks(enemy, king) && !position.attacks(enemy, king + way))
            moves.add({king, static_cast<Square>(king + 2 * way)});
    }
}

} // namespace

Position Position::start()
{
    using enum Role;
    constexpr std::array kBackRank{Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook};
    Position position{.castlingRooks = bitOf(0) | bitOf(7) | bitOf(56) | bitOf(63)};
    for (std::size_t file = 0; file < kBackRank.size(); ++file) {
        position.men[file] = {kBackRank[file], Side::White};
        position.men[8 + file] = {Pawn, Side::White};
        position.men[48 + file] = {Pawn, Side::Black};
        position.men[56 + file] = {kBackRank[file], Side::Black};
    }
    return position;
}

MoveList Position::candidateMoves() const
{
    MoveList moves;
    for (Square from = 0; from < kSquares; ++from) {
        if (!men[from] || men[from].side != toMove)
            continue;
        if (men[from].role == Role::Pawn)
            addPawnMoves(*this, from, moves);
        else
            addOtherMoves(*this, from, moves);
        if (men[from].role == Role::King)
            addCastling(*this, from, moves);
    }
    return moves;
}

MoveList Position::legalMoves() const
{
    MoveList legal;
    for (const Move move : candidateMoves()) {
        if (!after(move).inCheck(toMove))
            legal.add(move);
    }
    return legal;
}

std::optional<Move> rookMoveOf(const Position& before, Move move)
{
    if (before.men[move.from].role != Role::King || std::abs(move.to - move.from) != 2)
        return std::nullopt;
    return Move{static_cast<Square>(move.to > move.from ? move.from + 3 : move.from - 4),
                static_cast<Square>((move.from + move.to) / 2)};
}

Position Position::after(Move move) const
{
    const Chessman mover = men[move.from];
    const bool pawn = mover.role == Role::Pawn;
    Position next{men, opposite(toMove), castlingRooks & ~(bitOf(move.from) | bitOf(move.to)),
                  std::nullopt, pawn || men[move.to] ? 0 : quietPlies + 1};
    next.men[move.from] = {};
    next.men[move.to] = move.promotion == Role::None ? mover : Chessman{move.promotion, toMove};
    if (pawn && move.to == enPassant)
        next.men[move.to - 8 * forwardOf(toMove)] = {};
    if (pawn && std::abs(move.to - move.from) == 16)
        next.enPassant = (move.from + move.to) / 2;
    if (mover.role == Role::King)
        next.castlingRooks &= ~(std::uint64_t{0xFF} << (toMove == Side::White ? 0 : 56));
    if (const std::optional<Move> rook = rookMoveOf(*this, move))
        std::swap(next.men[rook->from], next.men[rook->to]);
    return next;
}

Chessman Position::capturedBy(Move move) const
{
    const bool inPassing = men[move.from].role == Role::Pawn && move.to == enPassant;
    return inPassing ? Chessman{Role::Pawn, opposite(toMove)} : men[move.to];
}

Square Position::kingOf(Side side) const
{
    return static_cast<Square>(std::ranges::find(men, Chessman{Role::King, side}) - men.begin());
}

bool Position::attacks(Side side, Square square) const
{
    const auto holds = [&](Stride stride, Role role) {
        const std::optional<Square> there = beyond(square, stride);
        return there && men[*there] == Chessman{role, side};
    };
    if (holds({-1, -forwardOf(side)}, Role::Pawn) || holds({1, -forwardOf(side)}, Role::Pawn) ||
        std::ranges::any_of(kLeaps, [&](Stride leap) { return holds(leap, Role::Knight); }))
        return true;
    return std::ranges::any_of(kLines, [&](Stride line) {
        std::optional<Square> first = beyond(square, line);
        while (first && !men[*first])
            first = beyond(*first, line);
        if (!first || men[*first].side != side)
            return false;
        const Role role = men[*first].role;
        const Role slider = line.files * line.ranks == 0 ? Role::Rook : Role::Bishop;
        return role == slider || role == Role::Queen || holds(line, Role::King);
    });
}

bool Position::deadMaterial() const
{
    int knights = 0;
    std::array<int, 2> bishopsByColour{};
    for (Square square = 0; square < kSquares; ++square) {
        const Role role = men[square].role;
        if (role == Role::Pawn || role == Role::Rook || role == Role::Queen)
            return false;
        knights += role == Role::Knight;
        bishopsByColour[(fileOf(square) + rankOf(square)) % 2] += role == Role::Bishop;
    }
    return knights + (bishopsByColour[0] > 0) + (bishopsByColour[1] > 0) <= 1;
}

bool Position::repeats(const Position& other) const
{
    // A double step sets a position apart only if the pawn can really be taken.
    const auto inPassing = [](const Position& position) {
        const auto takes = [&](Move move) {
            return move.to == position.enPassant && position.men[move.from].role == Role::Pawn;
        };
        return position.enPassant && std::ranges::any_of(position.legalMoves(), takes)
                   ? position.enPassant
                   : std::nullopt;
    };
    return men == other.men && toMove == other.toMove && castlingRooks == other.castlingRooks &&
           inPassing(*this) == inPassing(other);
}

} // namespace sf::chess
