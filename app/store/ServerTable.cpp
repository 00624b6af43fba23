#include "store/ServerTable.h"

#include "text/Strings.h"

namespace sf {

bool beat(Sql& sql, const ServerEntry& self)
{
    return sql
        .row("INSERT INTO servers (id, address, world, players, most, heard)"
             " VALUES ($1, $2, $3, $4, $5, CURRENT_TIMESTAMP) ON CONFLICT (id) DO UPDATE"
             " SET players = excluded.players, heard = excluded.heard RETURNING draining",
             self.id, self.address, self.world, self.players, self.most)
        .flag(0);
}

void retire(Sql& sql, std::uint64_t server)
{
    sql.query("DELETE FROM servers WHERE id = $1", server);
}

std::vector<ServerEntry> liveServers(Sql& sql)
{
    std::vector<ServerEntry> servers;
    for (const SqlRow& row :
         sql.query(formatted("SELECT id, address, world, players, most, draining FROM {} AS live"
                             " ORDER BY address, id",
                             sql.dialect().liveServers)))
        servers.push_back({row.whole<std::uint64_t>(0), stringOf(row.text(1)), row.text(2),
                           row.whole(3), row.whole(4), row.flag(5)});
    return servers;
}

std::map<AccountId, RemoteAccount> playersElsewhere(Sql& sql, const ServerEntry& self)
{
    std::map<AccountId, RemoteAccount> players;
    for (const SqlRow& row :
         sql.query(formatted("SELECT accounts.id, name, server FROM accounts JOIN {} AS live"
                             " ON live.id = server WHERE server <> $1 AND world = $2 LIMIT $3",
                             sql.dialect().liveServers),
                   self.id, self.world, message::Elsewhere::kEntries))
        players[row.whole(0)] = {row.text(1), row.whole<std::uint64_t>(2)};
    return players;
}

bool setDraining(Sql& sql, const QString& address, bool draining)
{
    return !sql.query(formatted("UPDATE servers SET draining = $2 WHERE address = $1 AND id IN"
                                " (SELECT id FROM {} AS live) RETURNING id",
                                sql.dialect().liveServers),
                      address, draining)
                .empty();
}

} // namespace sf
