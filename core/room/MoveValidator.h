#pragma once

#include "base/TokenBucket.h"
#include "protocol/Messages.h"

namespace sf {

/// Judges whether one player's moves could have been made.
class MoveValidator {
public:
    /// A move that passes uses up the time that it needs.
    bool passes(const World& world, const Posture& from, const Posture& to, Seconds now);

    /// Whether a player may be put at a point.
    static bool reachable(const World& world, const message::Travel& travel);

private:
    Seconds m_movedAt{};
    TokenBucket m_time;
};

} // namespace sf
