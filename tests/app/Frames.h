#pragma once

#include "commands/BareGame.h"

#include <QDeadlineTimer>

namespace sf::test {

/// For setting up states that no command reaches.
inline Runtime& insideOf(FrameLoop& game)
{
    return const_cast<Runtime&>(game.runtime());
}

/// Plays until `done`, and says whether it got there.
inline bool play(FrameLoop& game, const std::function<bool()>& done)
{
    const QDeadlineTimer limit(std::chrono::seconds(150));
    const Outcome<> outcome = playUntil(game, [&] { return done() || limit.hasExpired(); });
    if (!outcome)
        qWarning("%s", qPrintable(outcome.error().message));
    return outcome && !limit.hasExpired();
}

inline bool playFrames(FrameLoop& game, int frames)
{
    return play(game, [&] { return --frames == 0; });
}

/// The first frames may be prepared already, or let a request reach the room and come back.
inline bool settle(FrameLoop& game)
{
    return playFrames(game, 3) && play(game, [&] { return game.settled(); });
}

} // namespace sf::test
