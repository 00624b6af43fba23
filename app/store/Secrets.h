#pragma once

#include <QByteArray>
#include <QRandomGenerator>

#include <string>

namespace sf {

inline QByteArray randomBytes(qsizetype count)
{
    QByteArray bytes(count, 0);
    for (char& byte : bytes)
        byte = static_cast<char>(QRandomGenerator::system()->generate());
    return bytes;
}

inline std::string newToken()
{
    return randomBytes(32).toHex().toStdString();
}

/// A token that people pass on by hand: 96 bits, in six groups of four.
inline std::string newCode()
{
    QByteArrayList groups;
    while (groups.size() < 6)
        groups << randomBytes(2).toHex();
    return groups.join('-').toStdString();
}

} // namespace sf
