#include "store/SaveBatch.h"

#include "files/ResumeStateJson.h"
#include "text/Strings.h"

#include <QJsonArray>

namespace sf {
namespace {

/// Rows for one table, which go to the database as one JSON array, whatever their number.
struct Upsert {
    const char* table;
    const char* key;
    /// A letter for the type of each, and then its name.
    std::vector<std::string_view> columns;
    QJsonArray rows;

    void write(Sql& sql) const
    {
        if (rows.isEmpty())
            return;
        std::string names;
        std::string values;
        std::string updates;
        for (const auto [index, column] : std::views::enumerate(columns)) {
            const char* type = column[0] == 'i' ? "BIGINT" : column[0] == 'f' ? "FLOAT" : "TEXT";
            const char* comma = index > 0 ? ", " : "";
            const std::string_view name = column.substr(2);
            names += formatted("{}{}", comma, name);
            values += formatted("{}CAST(value->>{} AS {})", comma, index, type);
            updates += formatted("{0}{1} = excluded.{1}", comma, name);
        }
        // Without the WHERE, SQLite would take ON for part of a join.
        sql.query(formatted("INSERT INTO {} ({}) SELECT {} FROM {} WHERE true"
                            " ON CONFLICT ({}) DO UPDATE SET {}",
                            table, names, values, sql.dialect().elements, key, updates),
                  compactTextOf(rows));
    }
};

/// All of a batch that its leases still allow.
struct Changes {
    QString world;
    Upsert places{
        "places",
        "account, world",
        {"i account", "t world", "f x", "f y", "f z", "f heading", "i vehicle", "f saved"}};
    Upsert heroes{"heroes",
                  "account, world",
                  {"i account", "t world", "i experience", "i weapons", "i wielded", "i potions",
                   "i bosses", "t drops"}};
    Upsert flags{"flags", "world, account, flag", {"t world", "i account", "t flag", "i value"}};
    Upsert games{"games", "world, first, second", {"t world", "i first", "i second", "t game"}};
    QJsonArray looks;
    QJsonArray released;
    QJsonArray forgotten;
    double now = wallTime();

    void addFlags(const QString& of, qint64 account, const SavedFlags& values)
    {
        for (const auto& [flag, value] : values)
            flags.rows << QJsonArray{of, account, stringOf(flag), value};
    }

    void add(qint64 id, const SaveBatch::Save& save)
    {
        const auto numberOf = [](const auto& choice) {
            return choice ? QJsonValue(std::to_underlying(*choice)) : QJsonValue();
        };
        if (const std::optional<message::Travel>& at = save.place)
            places.rows << QJsonArray{
                id,       world,       at->to.x,         at->y ? *at->y : QJsonValue(),
                at->to.y, at->heading, numberOf(at->by), now};
        if (save.winnings) {
            const auto& [hero, drops] = *save.winnings;
            heroes.rows << QJsonArray{id,
                                      world,
                                      qint64{hero.experience},
                                      qint64{hero.weapons},
                                      numberOf(hero.wielded),
                                      hero.potions,
                                      hero.bosses,
                                      stringOf(compactTextOf(jsonOf(drops)))};
        }
        addFlags(world, id, save.flags);
        for (const auto& [opponents, game] : save.games)
            games.rows << QJsonArray{world, qint64{opponents.first}, qint64{opponents.second},
                                     stringOf(compactTextOf(jsonOf(game)))};
        if (save.look)
            looks << QJsonArray{id, stringOf(textOf(*save.look))};
        if (save.released)
            released << QJsonArray{id, now};
        if (save.forgotten)
            forgotten << id;
    }

    void write(Sql& sql) const
    {
        for (const Upsert* table : {&places, &heroes, &flags, &games})
            table->write(sql);
        const auto update = [&](const char* columns, const QJsonArray& rows) {
            if (!rows.isEmpty())
                sql.query(formatted("UPDATE accounts SET {} FROM {}"
                                    " WHERE accounts.id = CAST(value->>0 AS BIGINT)",
                                    columns, sql.dialect().elements),
                          compactTextOf(rows));
        };
        update("look = value->>1", looks);
        update("server = NULL, seen = CAST(value->>1 AS FLOAT)", released);
        AccountTable::erase(sql, forgotten);
    }
};

} // namespace

void SaveBatch::merge(SaveBatch later)
{
    const auto overlay = [](auto& earlier, auto& newer) {
        newer.merge(earlier);
        earlier = std::move(newer);
    };
    for (auto& [lease, newer] : later.saves) {
        Save& save = saves[lease];
        save.place = newer.place ? newer.place : save.place;
        save.look = newer.look ? newer.look : save.look;
        save.winnings = newer.winnings ? newer.winnings : save.winnings;
        overlay(save.flags, newer.flags);
        overlay(save.games, newer.games);
        save.released |= newer.released;
        save.forgotten |= newer.forgotten;
    }
    overlay(sharedFlags, later.sharedFlags);
    serial = std::max(serial, later.serial);
}

std::vector<Lease> SaveBatch::write(Sql& sql, const std::string& world,
                                    const std::string& copy) const
{
    std::vector<Lease> lost;
    if (empty())
        return lost;
    QJsonArray ids;
    for (const Lease& lease : saves | std::views::keys)
        ids << QJsonArray{qint64{lease.account}};
    sql.transact([&] {
        std::set<Lease> held;
        for (const SqlRow& row :
             sql.query(formatted("SELECT id, fence FROM accounts WHERE id IN"
                                 " (SELECT CAST(value->>0 AS BIGINT) FROM {}) ORDER BY id {}",
                                 sql.dialect().elements, sql.dialect().locking),
                       compactTextOf(ids)))
            held.insert({row.whole(0), row.whole<std::uint64_t>(1)});
        Changes changes{stringOf(world)};
        changes.addFlags(stringOf(copy), 0, sharedFlags);
        for (const auto& [lease, save] : saves) {
            if (held.contains(lease))
                changes.add(lease.account, save);
            else
                lost.push_back(lease);
        }
        changes.write(sql);
    });
    return lost;
}

} // namespace sf
