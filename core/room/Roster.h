#pragma once

#include "protocol/Packet.h"

#include <bitset>

namespace sf {

/// Those who are on a room's other servers. Beyond `Elsewhere::kEntries`, the rest are left out.
class Roster {
public:
    /// The entries that one player has yet to be told.
    using Untold = std::bitset<message::Elsewhere::kEntries>;

    /// Those who stay keep their entries. Returns the ones that have changed.
    Untold replace(std::map<AccountId, std::string> names)
    {
        Untold changed;
        for (message::Elsewhere& entry : m_entries) {
            const auto stays = names.extract(entry.account);
            const std::string name = stays ? stays.mapped() : "";
            changed[entry.entry] = entry.account != 0 && (!stays || entry.name != name);
            entry = {entry.entry, stays ? entry.account : 0, name};
        }
        std::size_t free = 0;
        for (const auto& [account, name] : names) {
            while (free < m_entries.size() && m_entries[free].account != 0)
                ++free;
            if (free == changed.size())
                break;
            m_entries.resize(std::max(m_entries.size(), free + 1));
            m_entries[free] = {static_cast<std::uint16_t>(free), account, name};
            changed.set(free);
        }
        return changed;
    }

    Untold everyone() const
    {
        Untold all;
        for (const message::Elsewhere& entry : m_entries)
            all[entry.entry] = entry.account != 0;
        return all;
    }

    bool has(AccountId account) const
    {
        return account != 0 &&
               std::ranges::contains(m_entries, account, &message::Elsewhere::account);
    }

    void report(Untold& untold, Packet& outbox, int most) const
    {
        if (m_entries.empty() || untold.none())
            return;
        for (std::size_t index = 0; index < m_entries.size() && most > 0 && outbox.hasRoom();
             ++index) {
            if (untold[index]) {
                untold.reset(index);
                outbox.add(m_entries[index]);
                --most;
            }
        }
    }

private:
    std::vector<message::Elsewhere> m_entries;
};

} // namespace sf
