#pragma once

#include <QString>

#include <expected>

namespace sf {

/// Copies the room in `dataFolder` as it is at one moment, whether or not its server runs. `out` is
/// a folder that a server can use, or the database itself if its name ends in ".sqlite". Nothing is
/// ever replaced. Returns the database that it wrote.
std::expected<QString, QString> backUp(const QString& dataFolder, const QString& out);

} // namespace sf
