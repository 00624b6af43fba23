#pragma once

#include "protocol/BodyRecord.h"
#include "protocol/Packet.h"

namespace sf {

/// A room's authority over bodies. It simulates none: it grants each to whoever last touched it,
/// checks their moves, passes those on, and sends the lost ones home. A body that rests costs
/// nothing.
class BodySystem {
public:
    /// A player is told of the bodies whose homes are within this many cells.
    static constexpr int kCellsInSight = 5;

    /// What one player has been told.
    struct Viewer {
        struct Told {
            std::uint32_t cell = UINT32_MAX;
            std::uint32_t revision = 0; ///< All up to this.
            std::uint32_t sweeping = 0; ///< With too many for one message: the revision being sent,
            std::uint32_t next = 0;     ///< and how far that has got.
        };

        std::vector<Told> told;
        std::pair<std::uint32_t, Cell>
            complete{}; ///< The room's revision and their cell, when they last knew all.
        int turns = 0;
    };

    struct Player {
        PlayerId id;
        const Posture& posture;
        Packet& outbox;
    };

    /// Called after each move. One with no mover has gone home.
    using Moved =
        std::function<void(std::size_t piece, Vec3 from, Vec3 to, std::optional<PlayerId> mover)>;

    BodySystem(WorldPtr world, Moved moved);

    /// Lays the bodies whose pieces have not changed where they lay in the world's last version.
    void carryOver(const BodySystem& before, Seconds now);

    void join(Viewer& viewer) const;
    void leave(PlayerId player);
    void take(const Player& player, const message::BodyMoves& moves, Seconds now);

    /// Sends every body of a prefab home.
    void recall(std::size_t prefab, Seconds now);

    /// `attended(Vec3)` says whether a player is near a point.
    void advance(Seconds now, const std::function<bool(Vec3)>& attended);

    /// Adds what a player has not been told to their outbox. Call it once a tick for each.
    void report(const Player& player, Viewer& viewer);

    /// The highest that a body reaches in or beside `box`, if nobody carries it. Below everything
    /// if there is none.
    float highestIn(const Box& box) const;

    const BodyRecord& operator[](std::size_t body) const { return m_bodies[body].record; }

private:
    struct Body {
        BodyRecord record;
        Seconds heardAt{};
        Seconds grantedAt{};
        Seconds attendedAt{};
        std::uint32_t revision = 0;
        std::uint32_t cell = 0;
        bool away = false; ///< It is in `m_away`.
    };

    /// The bodies whose homes are in one cell.
    struct Homes {
        std::vector<std::uint32_t> bodies;
        std::uint32_t revision = 0;
    };

    bool mayClaim(const Player& player, const Body& body, const BodyRecord& claim,
                  Seconds now) const;
    bool lost(const BodyRecord& record) const;
    void change(Body& body, const BodyRecord& record, Seconds now, std::optional<PlayerId> mover);
    void sendHome(Body& body, Seconds now);
    bool sweep(PlayerId player, const Homes& homes, Viewer::Told& told);

    WorldPtr m_world;
    Moved m_moved;
    std::vector<Body> m_bodies;
    std::vector<Homes> m_cells;
    std::unordered_map<std::uint64_t, std::uint32_t> m_cellAt;
    std::vector<std::uint32_t> m_away; ///< Those that have left their homes.
    std::vector<std::uint8_t> m_records;
    std::uint32_t m_revision = 0;
    Seconds m_checkedAt{};
};

} // namespace sf
