#pragma once

#include "protocol/Snapshot.h"

namespace sf {

/// Plays back one player's moves, a little late so that there is always a next one to head for.
/// It runs on the mover's own ticks, so the network's jitter does not show.
class SnapshotBuffer {
public:
    explicit SnapshotBuffer(const Snapshot& first) { restart(first); }

    /// After a longer gap than `longestGap`, the player is taken to have stood still.
    void add(const Snapshot& snapshot, Seconds longestGap);

    /// A snapshot has no room for `Posture::ownKind`, which is sent separately.
    void setOwnKind(std::optional<VehicleKind> kind) { m_ownKind = kind; }
    /// Plays on, and moves `other` to match.
    void advance(const Content& content, float seconds, RemotePlayer& other);

private:
    struct Sample {
        double time = 0;
        Posture posture;
    };

    void restart(const Snapshot& snapshot);
    void dropOldest();
    Posture postureNow() const;

    std::array<Sample, 8> m_samples;
    std::size_t m_count = 0;
    message::ClientTick m_clientTick = 0;
    bool m_oddEpoch = false;
    std::optional<VehicleKind> m_ownKind;
    bool m_snap = true;
    double m_playhead = 0;
    double m_pace = 1;
    Seconds m_waited{}; ///< The time spent with nothing left to play.
};

} // namespace sf
