#pragma once

#include "protocol/Messages.h"
#include "store/Sql.h"

namespace sf {

/// One run of a server, as its database lists it.
struct ServerEntry {
    std::uint64_t id = 0;
    QString address;
    std::string world;
    std::size_t players = 0;
    std::size_t most = 0;
    bool draining = false;

    bool hasRoom() const { return !draining && players < most; }
};

struct RemoteAccount {
    std::string name;
    std::uint64_t server = 0;
};

/// Renews a server's leases. Returns whether it has been told to drain.
bool beat(Sql& sql, const ServerEntry& self);

/// Ends them all.
void retire(Sql& sql, std::uint64_t server);

/// Those whose leases hold, of any world.
std::vector<ServerEntry> liveServers(Sql& sql);

/// Who is on the other live servers of its world, up to `Elsewhere::kEntries`.
std::map<AccountId, RemoteAccount> playersElsewhere(Sql& sql, const ServerEntry& self);

/// Returns whether a live server has that address.
bool setDraining(Sql& sql, const QString& address, bool draining);

} // namespace sf
