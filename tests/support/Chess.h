#pragma once

#include "runtime/Runtime.h"

namespace sf::test {

inline chess::Square squareNamed(std::string_view name)
{
    return chess::squareAt(name[0] - 'a', name[1] - '1').value();
}

/// Such as "e2e4", or "a7a8Q".
inline chess::Move moveNamed(std::string_view name)
{
    const std::size_t role = name.size() > 4 ? std::string_view(" PNBRQK").find(name[4]) : 0;
    return {squareNamed(name), squareNamed(name.substr(2)), static_cast<chess::Role>(role)};
}

/// Points at a square from above, and chooses it.
inline void touch(Runtime& runtime, chess::Square square)
{
    runtime.simulation().chess.point(Chessboard{*runtime.world().chess}.centreOf(square) + kUp,
                                     -kUp);
    runtime.simulation().chess.choose();
}

inline void carryOut(Runtime& runtime, chess::Move move)
{
    touch(runtime, move.from);
    touch(runtime, move.to);
    runtime.simulation().chess.promote(move.promotion);
}

/// What the computer would play.
inline chess::Move adviceOn(const chess::Match& match, chess::Strength strength, Seed seed = 1)
{
    chess::Search search;
    search.consider(match, strength, seed);
    search.run();
    return search.choice();
}

} // namespace sf::test
