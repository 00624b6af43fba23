#include "daemon/Import.h"

#include "daemon/Backup.h"
#include "store/ServerTable.h"
#include "store/SqliteFile.h"
#include "text/Strings.h"

#include <QTemporaryDir>

namespace sf {
namespace {

/// Each column has a letter for its type: a blob, a number or null, text, or text or null.
constexpr std::array<std::array<const char*, 3>, 6> kImportedTables{
    {{"room", "secret_key, last_account, accounts, restricted", "bnnn"},
     {"accounts",
      "id, token_hash, name, look, name_key, role, muted, allowed, banned_until, ban_reason,"
      " address, created, seen",
      "nbttonnnnttnn"},
     {"places", "account, world, x, y, z, heading, vehicle, saved", "ntnnnnnn"},
     {"heroes", "account, world, experience, weapons, wielded, potions, bosses, drops", "ntnnnnnt"},
     {"games", "world, first, second, game", "tnnt"},
     {"flags", "world, account, flag, value", "tntn"}}};

SqlValue valueOf(const SqlRow& row, std::size_t column, char type)
{
    const std::string& text = row.text(column);
    if (type == 'b')
        return QByteArray::fromStdString(text);
    if (type == 'n')
        return row.number(column) ? SqlValue(*row.number(column)) : SqlValue();
    return type == 'o' && text.empty() ? SqlValue() : SqlValue(text);
}

void copyRoom(Sql& from, Sql& into)
{
    if (into.row("SELECT last_account FROM room FOR UPDATE").flag(0))
        throw Error("the database already has accounts, and is left as it is");
    if (!liveServers(into).empty())
        throw Error("a server is using the database; stop it first");
    for (const auto& [table, columns, types] : kImportedTables) {
        into.query(formatted("DELETE FROM {}", table));
        std::string places = "$1";
        for (std::size_t column = 1; types[column]; ++column)
            places += formatted(", ${}", column + 1);
        const std::string insert =
            formatted("INSERT INTO {} ({}) VALUES ({})", table, columns, places);
        for (const SqlRow& row : from.query(formatted("SELECT {} FROM {}", columns, table))) {
            std::vector<SqlValue> values;
            values.reserve(row.cells.size());
            for (std::size_t column = 0; column < row.cells.size(); ++column)
                values.push_back(valueOf(row, column, types[column]));
            into.run(insert, values);
        }
    }
}

} // namespace

std::expected<int, QString> importRoom(const QString& dataFolder, Sql& into)
{
    // Opening an older format upgrades it, so a copy is opened.
    const QTemporaryDir copy;
    if (!copy.isValid())
        return std::unexpected(tr("there is no temporary folder: %1").arg(copy.errorString()));
    if (!QFileInfo(roomDatabaseIn(dataFolder)).isFile())
        return std::unexpected(
            tr("there is no room: %1 does not exist").arg(roomDatabaseIn(dataFolder)));
    return backUp(dataFolder, copy.path())
        .and_then([&](const QString&) {
            return SqliteFile::open(copy.path(), SqliteFile::User::Command);
        })
        .and_then([&](const std::unique_ptr<Sql>& from) {
            return attempt([&] {
                       into.transact([&] { copyRoom(*from, into); });
                       return into.row("SELECT accounts FROM room").whole<int>(0);
                   })
                .transform_error(
                    [](const std::string& cause) { return tr("cannot import: %1").arg(cause); });
        });
}

} // namespace sf
