#pragma once

#include "net/Sighting.h"

namespace sf {

/// Plays back one player's moves, a little late so that there is always a next one to head for.
/// It runs on the mover's own beats, so the network's jitter does not show.
class Track {
public:
    explicit Track(const Sighting& first) { restart(first); }

    /// After a longer gap than `longestGap`, the player is taken to have stood still.
    void add(const Sighting& sighting, Seconds longestGap);

    /// Plays on, and moves `other` to match.
    void advance(float seconds, Other& other);

private:
    struct Sample {
        double time = 0;
        Posture posture;
    };

    void restart(const Sighting& sighting);
    void dropOldest();
    Posture postureNow() const;

    std::array<Sample, 8> m_samples;
    std::size_t m_count = 0;
    message::Beat m_beat = 0;
    bool m_oddEpoch = false;
    bool m_snap = true;
    double m_playhead = 0;
    double m_pace = 1;
    Seconds m_waited{}; ///< With nothing left to play.
};

} // namespace sf
