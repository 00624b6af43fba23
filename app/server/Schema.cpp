#include "server/Schema.h"

#include "net/Tunnel.h"
#include "storage/NewWorld.h"

#include <QRandomGenerator>

namespace sf {
namespace {

/// Statements with their values.
using Script = QList<std::pair<QString, QVariantList>>;

constexpr std::array kFirstTables{
    "CREATE TABLE IF NOT EXISTS accounts (id INTEGER PRIMARY KEY, token_hash BLOB NOT NULL UNIQUE,"
    " name TEXT NOT NULL DEFAULT 'Player', look TEXT NOT NULL DEFAULT '')",
    "CREATE TABLE IF NOT EXISTS places (account INTEGER NOT NULL, world TEXT NOT NULL,"
    " x REAL NOT NULL, y REAL, z REAL NOT NULL, heading REAL NOT NULL,"
    " PRIMARY KEY (account, world)) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS heroes (account INTEGER NOT NULL, world TEXT NOT NULL,"
    " experience INTEGER NOT NULL, weapons INTEGER NOT NULL, wielded INTEGER,"
    " potions INTEGER NOT NULL, bosses INTEGER NOT NULL,"
    " PRIMARY KEY (account, world)) WITHOUT ROWID"};

QString nameAndSeedOf(const World& world)
{
    return QString("%1 %2").arg(QString::fromStdString(world.name), QString::number(world.seed));
}

Script upgradeToFormatTwo()
{
    std::array<quint32, RoomKey::kSecretBytes / sizeof(quint32)> secret{};
    QRandomGenerator::system()->generate(secret.begin(), secret.end());
    Script script;
    for (const char* table : kFirstTables)
        script.emplace_back(table, QVariantList());
    return script + Script{{"ALTER TABLE heroes ADD COLUMN drops TEXT NOT NULL DEFAULT '[]'", {}},
                           {"CREATE TABLE games (world TEXT NOT NULL, first INTEGER NOT NULL,"
                            " second INTEGER NOT NULL, game TEXT NOT NULL,"
                            " PRIMARY KEY (world, first, second)) WITHOUT ROWID",
                            {}},
                           {"CREATE TABLE room (secret_key BLOB NOT NULL)", {}},
                           {"INSERT INTO room VALUES (?)",
                            {QByteArrayView(std::as_bytes(std::span(secret))).toByteArray()}},
                           {"PRAGMA user_version = 2", {}}};
}

/// Whoever has been in the world under its id keeps what they have there.
Script carryOverToId(const World& world)
{
    const QVariantList keys{ledgerKeyOf(world), nameAndSeedOf(world)};
    return {{"INSERT OR IGNORE INTO places SELECT account, ?, x, y, z, heading FROM places"
             " WHERE world = ?",
             keys},
            {"INSERT OR IGNORE INTO heroes SELECT account, ?, experience, weapons, wielded,"
             " potions, bosses, drops FROM heroes WHERE world = ?",
             keys},
            {"INSERT OR IGNORE INTO games SELECT ?, first, second, game FROM games WHERE world = ?",
             keys}};
}

} // namespace

QString ledgerKeyOf(const World& world)
{
    // An id has no space, so it cannot be taken for a name and a seed.
    return world.id.empty() ? nameAndSeedOf(world) : QString::fromStdString(world.id);
}

std::expected<void, QString> prepareSchema(SqlConnection& database, const World& world)
{
    const auto format = database.run("PRAGMA user_version");
    if (!format)
        return std::unexpected(format.error());
    if (format->toInt() > kRoomFormat)
        return std::unexpected(QObject::tr("a newer Steadyframe wrote it"));
    // A commit then outlives the process without waiting for the disk.
    Script script{
        {"PRAGMA journal_mode = WAL", {}}, {"PRAGMA synchronous = NORMAL", {}}, {"BEGIN", {}}};
    if (format->toInt() < kRoomFormat) {
        for (const char* suffix : {"", "-wal"})
            QFile::setPermissions(database.databaseName() + suffix, kOwnerOnly);
        script += upgradeToFormatTwo();
    }
    if (wasGivenItsIdLater(world))
        script += carryOverToId(world);
    script.emplace_back("COMMIT", QVariantList());
    for (const auto& [statement, values] : std::as_const(script)) {
        if (const auto done = database.run(statement, values); !done)
            return std::unexpected(done.error());
    }
    return {};
}

} // namespace sf
