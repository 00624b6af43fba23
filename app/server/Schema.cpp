#include "server/Schema.h"

#include "files/NewWorld.h"
#include "net/Tunnel.h"

#include <QRandomGenerator>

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

std::string nameAndSeedOf(const World& world)
{
    return formatted("{} {}", world.name, world.seed);
}

void upgradeToFormatTwo(Database& database)
{
    database.run(kFormatOne);
    database.run("ALTER TABLE heroes ADD COLUMN drops TEXT NOT NULL DEFAULT '[]';"
                 "CREATE TABLE games (world TEXT NOT NULL, first INTEGER NOT NULL,"
                 " second INTEGER NOT NULL, game TEXT NOT NULL,"
                 " PRIMARY KEY (world, first, second)) WITHOUT ROWID;"
                 "CREATE TABLE room (secret_key BLOB NOT NULL);"
                 "PRAGMA user_version = 2");
    std::array<quint32, RoomKey::kSecretBytes / sizeof(quint32)> secret{};
    QRandomGenerator::system()->generate(secret.begin(), secret.end());
    database.prepare("INSERT INTO room VALUES (?)")
        .with(Statement::Blob{QByteArrayView(std::as_bytes(std::span(secret)))})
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

/// Whoever has been in the world under its id keeps what they have there.
void carryOverToId(Database& database, const World& world)
{
    for (const char* rows : {"places SELECT account, ?, x, y, z, heading FROM places",
                             "heroes SELECT account, ?, experience, weapons, wielded, potions,"
                             " bosses, drops FROM heroes",
                             "games SELECT ?, first, second, game FROM games",
                             "flags SELECT ?, account, flag, value FROM flags"})
        database.prepare(formatted("INSERT OR IGNORE INTO {} WHERE world = ?", rows))
            .with(world.id, nameAndSeedOf(world))
            .run();
}

} // namespace

std::string databaseKeyOf(const World& world)
{
    // An id has no space, so it cannot be taken for a name and a seed.
    return world.id.empty() ? nameAndSeedOf(world) : world.id;
}

void prepareSchema(Database& database, const QString& path, const World& world)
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
    if (format == kRoomFormat && !wasGivenItsIdLater(world))
        return;
    database.transact([&] {
        if (format < 2)
            upgradeToFormatTwo(database);
        if (format < 3)
            upgradeToFormatThree(database);
        if (wasGivenItsIdLater(world))
            carryOverToId(database, world);
    });
}

} // namespace sf
