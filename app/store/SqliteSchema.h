#pragma once

#include "database/Database.h"

#include <QDir>

namespace sf {

constexpr int kRoomFormat = 4;

inline QString roomDatabaseIn(const QString& folder)
{
    return QDir(folder).absoluteFilePath("room.sqlite");
}

/// Makes a new or an older database one of today's format, whole or not at all, and leaves a newer
/// one alone. Whatever fails throws an `Error`.
void prepareSchema(Database& database, const QString& path);

} // namespace sf
