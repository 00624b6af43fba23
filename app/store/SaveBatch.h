#pragma once

#include "store/AccountTable.h"

namespace sf {

/// What one commit writes. Each value is whole, not a difference, so writing it twice does no harm,
/// and batches that wait are merged into one that is no larger than all that they concern.
struct SaveBatch {
    struct Save {
        std::optional<message::Travel> place;
        std::optional<Look> look;
        std::optional<std::pair<Hero, Drops>> winnings;
        SavedFlags flags;
        Games games;
        bool released = false;
        bool forgotten = false;
    };

    std::map<Lease, Save> saves;
    SavedFlags sharedFlags;
    AccountStore::Serial serial = 0;

    bool empty() const { return saves.empty() && sharedFlags.empty(); }
    void merge(SaveBatch later);

    /// In one transaction. Returns the leases that have been lost, of which nothing is written.
    std::vector<Lease> write(Sql& sql, const std::string& world, const std::string& copy) const;
};

} // namespace sf
