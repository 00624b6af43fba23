#pragma once

#include "commands/Unattended.h"

#include <QDeadlineTimer>

namespace sf::test {

/// Plays until `done`, and says whether it got there.
inline bool play(Game& game, const std::function<bool()>& done)
{
    const QDeadlineTimer limit(std::chrono::seconds(150));
    const Outcome<> outcome = playUntil(game, [&] { return done() || limit.hasExpired(); });
    if (!outcome)
        qWarning("%s", qPrintable(outcome.error().message));
    return outcome && !limit.hasExpired();
}

inline bool playFrames(Game& game, int frames)
{
    return play(game, [&] { return --frames == 0; });
}

/// The first frames let a request reach the room and its answer come back.
inline bool settle(Game& game)
{
    return playFrames(game, 2) && play(game, [&] { return game.settled(); });
}

} // namespace sf::test
