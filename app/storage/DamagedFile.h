#pragma once

#include <QString>

namespace sf {

/// Renames a damaged file to the first free name of FILE.damaged, FILE.damaged-2 and so on.
/// Returns a message for the user, which gives `reason` and says where the file now is.
QString setAside(const QString& path, const QString& reason);

/// The message for a file that a later version wrote.
QString leftAlone(const QString& path);

} // namespace sf
