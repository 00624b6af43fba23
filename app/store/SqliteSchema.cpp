#include "store/SqliteSchema.h"

#include "net/Tunnel.h"
#include "store/Names.h"
#include "store/Secrets.h"

namespace sf {
namespace {

constexpr const char* kFormatOne =
    "CREATE TABLE IF NOT EXISTS accounts (id INTEGER PRIMARY KEY, token_hash BLOB NOT NULL UNIQUE,"
    " name TEXT NOT NULL DEFAULT 'Player', look TEXT NOT NULL DEFAULT '');"
    "CREATE TABLE IF NOT EXISTS places (account INTEGER NOT NULL, world TEXT NOT NULL,"
    " x REAL NOT NULL, y REAL, z REAL NOT NULL, heading REAL NOT NULL,"
    " PRIMARY KEY (account, world)) WITHOUT ROWID;"
    "CREATE TABLE IF NOT EXISTS heroes (account INTEGER NOT NULL, world TEXT NOT NULL,"
    " experience INTEGER NOT NULL, weapons INTEGER NOT NULL, wielded INTEGER,"
    " potions INTEGER NOT NULL, bosses INTEGER NOT NULL,"
    " PRIMARY KEY (account, world)) WITHOUT ROWID";

void upgradeToFormatTwo(Database& database)
{
    database.run(kFormatOne);
    database.run("ALTER TABLE heroes ADD COLUMN drops TEXT NOT NULL DEFAULT '[]';"
                 "CREATE TABLE games (world TEXT NOT NULL, first INTEGER NOT NULL,"
                 " second INTEGER NOT NULL, game TEXT NOT NULL,"
                 " PRIMARY KEY (world, first, second)) WITHOUT ROWID;"
                 "CREATE TABLE room (secret_key BLOB NOT NULL);"
                 "PRAGMA user_version = 2");
    database.prepare("INSERT INTO room VALUES (?)")
        .with(Statement::Blob{randomBytes(RoomKey::kSecretBytes)})
        .run();
}

/// The account of a shared flag is 0.
void upgradeToFormatThree(Database& database)
{
    database.run("CREATE TABLE flags (world TEXT NOT NULL, account INTEGER NOT NULL,"
                 " flag TEXT NOT NULL, value INTEGER NOT NULL,"
                 " PRIMARY KEY (world, account, flag)) WITHOUT ROWID;"
                 "PRAGMA user_version = 3");
}

/// Of those who share a name, the first keeps it, and the others get another when they next join.
void upgradeToFormatFour(Database& database)
{
    for (const char* column :
         {"name_key TEXT", "role INTEGER NOT NULL DEFAULT 0", "muted INTEGER NOT NULL DEFAULT 0",
          "allowed INTEGER NOT NULL DEFAULT 0", "banned_until REAL NOT NULL DEFAULT 0",
          "ban_reason TEXT NOT NULL DEFAULT ''", "address TEXT NOT NULL DEFAULT ''",
          "created REAL NOT NULL DEFAULT 0", "seen REAL NOT NULL DEFAULT 0", "server INTEGER",
          "fence INTEGER NOT NULL DEFAULT 0"})
        database.run(formatted("ALTER TABLE accounts ADD COLUMN {}", column));
    database.run("UPDATE accounts SET seen = unixepoch();"
                 "CREATE UNIQUE INDEX accounts_by_name ON accounts (name_key);"
                 "CREATE INDEX accounts_by_server ON accounts (server) WHERE server IS NOT NULL;"
                 "CREATE INDEX bans_by_address ON accounts (address) WHERE banned_until > 0;"
                 "CREATE INDEX flags_by_account ON flags (account);"
                 "CREATE INDEX games_by_first ON games (first);"
                 "CREATE INDEX games_by_second ON games (second);"
                 "ALTER TABLE places ADD COLUMN vehicle INTEGER;"
                 "ALTER TABLE places ADD COLUMN saved REAL NOT NULL DEFAULT 0;"
                 "ALTER TABLE room ADD COLUMN last_account INTEGER NOT NULL DEFAULT 0;"
                 "ALTER TABLE room ADD COLUMN accounts INTEGER NOT NULL DEFAULT 0;"
                 "ALTER TABLE room ADD COLUMN restricted INTEGER NOT NULL DEFAULT 0;"
                 "UPDATE room SET (last_account, accounts) ="
                 " (SELECT coalesce(max(id), 0), count(*) FROM accounts);"
                 "CREATE TABLE servers (id INTEGER PRIMARY KEY, address TEXT NOT NULL,"
                 " world TEXT NOT NULL, players INTEGER NOT NULL, most INTEGER NOT NULL,"
                 " draining INTEGER NOT NULL DEFAULT 0, heard TEXT NOT NULL);"
                 "CREATE TABLE events (id INTEGER PRIMARY KEY, body TEXT NOT NULL);"
                 "PRAGMA user_version = 4");
    Statement names = database.prepare("SELECT id, name FROM accounts ORDER BY id");
    Statement keep = database.prepare("UPDATE OR IGNORE accounts SET name_key = ? WHERE id = ?");
    while (names.next())
        keep.with(nameKeyOf(names.text(1)), names.number(0)).run();
}

} // namespace

void prepareSchema(Database& database, const QString& path)
{
    const double format = database.ask("PRAGMA user_version");
    if (format > kRoomFormat)
        throw Error("a newer Steadyframe wrote it");
    // From format 2 on it holds the room's key, with which a reader could pass for the room.
    if (format < 2) {
        for (const char* suffix : {"", "-wal"})
            QFile::setPermissions(path + suffix, QFile::ReadOwner | QFile::WriteOwner);
    }
    // A commit then outlives the process without waiting for the disk.
    database.run("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    if (format == kRoomFormat)
        return;
    database.transact([&] {
        if (format < 2)
            upgradeToFormatTwo(database);
        if (format < 3)
            upgradeToFormatThree(database);
        upgradeToFormatFour(database);
    });
}

} // namespace sf
