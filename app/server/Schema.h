#pragma once

#include "database/Database.h"
#include "world/World.h"

#include <QDir>

namespace sf {

constexpr int kRoomFormat = 3;

inline QString roomDatabaseIn(const QString& folder)
{
    return QDir(folder).absoluteFilePath("room.sqlite");
}

/// What a room's database knows a world by: its id, or else its name and seed.
std::string databaseKeyOf(const World& world);

/// Makes a new or an older database one of today's format, whole or not at all, and leaves a newer
/// one alone. A world that has been given an id gets what was kept under its name and seed.
/// Whatever fails throws an `Error`.
void prepareSchema(Database& database, const QString& path, const World& world);

} // namespace sf
