#pragma once

#include <QFile>

namespace sf::test {

/// Returns `path`, or nothing if it could not be written.
inline QString written(const QString& path, const QByteArray& contents)
{
    QFile file(path);
    return file.open(QIODevice::WriteOnly) && file.write(contents) >= 0 ? path : QString();
}

inline QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace sf::test
