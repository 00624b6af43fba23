#pragma once

#include "client/SnapshotBuffer.h"

namespace sf {

/// What a client knows of the others in its room: who they are, where those in sight are, and what
/// they have said. Moves are written to plain arrays, and allocate nothing.
class RemotePlayers {
public:
    /// Others are in the way only this near.
    static constexpr float kSolidWithin = 40;

    /// The oldest lines of chat are forgotten.
    static constexpr std::size_t kLinesKept = 100;

    struct Member {
        AccountId account = 0;
        message::Identity identity;
    };

    struct Line {
        message::Said said;
        Seconds heardAt{};
    };

    explicit RemotePlayers(ContentPtr content);

    /// Forgets who is here, since what they hold and ride was numbered by the old content.
    void replaceContent(ContentPtr content);

    void take(const message::ToClient& section, Seconds now);

    /// Forgets who is here, as when the connection is lost.
    void clear();

    /// Forgets the chat and who is muted too, as for another room.
    void forget();

    /// For the next `advance`.
    void markCarrying(PlayerId player);

    /// Plays everyone's moves on, and gathers the obstacles round `here`.
    void advance(float seconds, Vec3 here);

    /// By number, with the player among them. The revision changes with them, and never on a move.
    const std::map<PlayerId, Member>& members() const { return m_members; }
    const Member* member(PlayerId player) const;
    /// Those on the room's other servers, by their entry.
    const std::map<std::uint16_t, Member>& elsewhere() const { return m_elsewhere; }
    int revision() const { return m_revision; }
    std::optional<PlayerId> self() const { return m_self; }

    /// As of the last `advance`.
    std::span<const RemotePlayer> inSight() const { return m_others; }
    std::span<const Obstacle> obstacles() const { return m_obstacles; }
    std::span<const Obstacle> parked() const { return m_parked; }

    const RemotePlayer* find(PlayerId player) const
    {
        const std::optional<std::size_t> index = indexOf(player);
        return index ? &m_others[*index] : nullptr;
    }

    /// Whose passenger the player is.
    std::optional<PlayerId> driver() const { return m_driver; }

    /// The nearest within reach of `feet` who has stopped, and has a seat free.
    std::optional<PlayerId> driverToRideWith(Vec3 feet) const;

    const RingBuffer<Line>& chat() const { return m_chat; }

    /// What a muted player says is dropped.
    void setMuted(AccountId account, bool muted);
    bool muted(AccountId account) const { return m_muted.contains(account); }

private:
    void see(const Snapshot& snapshot, Vec3 from);
    void unsee(PlayerId player);
    void take(const message::Appearance& appearance);
    std::optional<std::size_t> indexOf(PlayerId player) const;

    ContentPtr m_content;
    std::map<PlayerId, Member> m_members;
    std::map<std::uint16_t, Member> m_elsewhere;
    int m_revision = 0;
    std::optional<PlayerId> m_self;
    std::optional<PlayerId> m_driver;

    // Those in sight, in the same order. Beyond `kMostOthers`, newcomers are left out.
    std::vector<RemotePlayer> m_others;
    std::vector<SnapshotBuffer> m_buffers;
    std::array<std::uint16_t, kMostPlayers> m_indices{}; ///< Valid only for those in sight.
    std::vector<Obstacle> m_obstacles;
    std::vector<Obstacle> m_parked;

    RingBuffer<Line> m_chat{kLinesKept};
    std::set<AccountId> m_muted;
};

} // namespace sf
