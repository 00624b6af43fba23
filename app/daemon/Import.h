#pragma once

#include "store/Sql.h"

#include <expected>

namespace sf {

/// Copies the room of a folder, with its identity, into a shared database that has no accounts and
/// no running server. The folder is left as it is. Gives the number of accounts.
std::expected<int, QString> importRoom(const QString& dataFolder, Sql& into);

} // namespace sf
