#pragma once

#include "server/SqlConnection.h"
#include "world/World.h"

namespace sf {

constexpr int kRoomFormat = 2;

/// What a room's database knows a world by: its id, or else its name and seed.
QString ledgerKeyOf(const World& world);

/// Makes a new or an older database one of today's format, whole or not at all, and leaves a newer
/// one alone. A world that has been given an id gets what was kept under its name and seed.
std::expected<void, QString> prepareSchema(SqlConnection& database, const World& world);

} // namespace sf
