#pragma once

#include "protocol/Packet.h"
#include "protocol/Snapshot.h"

namespace sf {

/// Knows where everyone in a room is, and decides who is told of whose moves.
class InterestManager {
public:
    /// Beyond `kNearRange` and within this, moves are passed on at every `kFarEvery`th tick.
    static constexpr float kSight = 240;
    static constexpr int kFarEvery = 5;

    /// Adds a player, or moves one.
    void put(const Snapshot& snapshot, Seconds now);
    void remove(PlayerId player);

    /// Sets the weapon of a player who has been added. All who see them are told.
    void setWeapon(PlayerId id, std::optional<Item> weapon) { m_subjects[id].weapon = weapon; }

    /// The same for their appearance, which starts as the default.
    void setAppearance(const message::Appearance& appearance);
    message::Appearance appearanceOf(PlayerId id) const
    {
        message::Appearance appearance = m_subjects[id].appearance;
        appearance.player = id;
        return appearance;
    }

    /// Adds what one player has not been told to their packet. Call it once a tick for each.
    void report(PlayerId viewer, Packet& packet, Seconds now);

    /// Makes queries see the moves since the last call.
    void updateGrid();

    /// Calls `visit(PlayerId, Vec3 feet)` for each player within `radius`.
    void forEachNear(Vec3 point, float radius, const auto& visit) const
    {
        const Cell first = cellOf(flat(point) - radius, kNearRange);
        const Cell last = cellOf(flat(point) + radius, kNearRange);
        for (int row = first.y; row <= last.y; ++row) {
            auto entry = std::ranges::lower_bound(m_grid, keyOf({first.x, row}), {}, &Filed::key);
            for (; entry != m_grid.end() && entry->key <= keyOf({last.x, row}); ++entry) {
                const Subject& subject = m_subjects[entry->player];
                if (subject.present && glm::distance(subject.feet, point) <= radius)
                    visit(entry->player, subject.feet);
            }
        }
    }

private:
    struct Subject {
        Vec3 feet{};
        Snapshot::Record record;
        Seconds movedAt{};
        Snapshot::Record previous;
        Seconds previousAt{};
        bool present = false;
        bool oddEpoch = false;
        std::optional<Item> weapon;
        std::optional<VehicleKind> ownKind;   ///< Of the vehicle last ridden. See `Posture`.
        std::uint16_t appearanceRevision = 0; ///< 0 while it has never changed.
        std::uint32_t revision = 0;
        std::uint32_t arrivedAt = 0; ///< The first revision of whoever has the number now.
        message::Appearance appearance;
    };

    struct Watched {
        PlayerId player = 0;
        std::uint32_t told = 0; ///< The revision last sent; 0 for none.
        std::optional<Item> toldWeapon;
        std::optional<VehicleKind> toldKind;
        std::uint16_t toldAppearance = 0;
    };

    struct View {
        std::vector<Watched> watched;
        int ticksToRanking = 0;
    };

    /// The grid is the players sorted by cell, row after row.
    struct Filed {
        std::int64_t key;
        PlayerId player;
    };

    static std::int64_t keyOf(Cell cell) { return (std::int64_t{cell.y} << 32) + cell.x; }

    void rank(PlayerId viewer, Packet& packet);

    std::vector<Subject> m_subjects;
    std::vector<View> m_views;
    std::vector<Filed> m_grid;
    bool m_gridIsStale = false;

    // Scratch space.
    std::vector<std::pair<float, Watched>> m_candidates;
    std::vector<std::uint32_t> m_toldOf; ///< By player. All 0 between calls.
    std::vector<std::uint8_t> m_records;
};

} // namespace sf
