#include "storage/DamagedFile.h"

#include <QFile>
#include <QObject>

namespace sf {

QString setAside(const QString& path, const QString& reason)
{
    QString kept = path + ".damaged";
    for (int number = 2; QFile::exists(kept); ++number)
        kept = path + ".damaged-" + QString::number(number);
    if (QFile::rename(path, kept))
        return QObject::tr("A damaged file was set aside as %1: %2.").arg(kept, reason);
    return QObject::tr("%1 is damaged (%2) and cannot be moved, so nothing is saved to it.")
        .arg(path, reason);
}

QString leftAlone(const QString& path)
{
    return QObject::tr("%1 is from a newer Steadyframe, so nothing is saved to it.").arg(path);
}

} // namespace sf
