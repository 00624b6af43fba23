#pragma once

#include "text/Strings.h"

#include <QFile>

namespace sf {

/// Renames a damaged file to the first free name of FILE.damaged, FILE.damaged-2 and so on.
/// Returns a message for the user, which gives `reason` and says where the file now is.
inline QString setAside(const QString& path, const QString& reason)
{
    QString kept = path + ".damaged";
    for (int number = 2; QFile::exists(kept); ++number)
        kept = path + ".damaged-" + QString::number(number);
    if (QFile::rename(path, kept))
        return tr("A damaged file was set aside as %1: %2.").arg(kept, reason);
    return tr("%1 is damaged (%2) and cannot be moved, so nothing is saved to it.")
        .arg(path, reason);
}

/// The message for a file that a later version wrote.
inline QString leftAlone(const QString& path)
{
    return tr("%1 is from a newer Steadyframe, so nothing is saved to it.").arg(path);
}

} // namespace sf
