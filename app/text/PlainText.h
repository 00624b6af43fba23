#pragma once

#include "text/Strings.h"

#include <QRegularExpression>

namespace sf {

/// A name or a line of chat as one line of at most `most` code points, in any script. It loses
/// control characters, marks that turn the direction of text, and towers of accents.
inline QString plainLine(const QString& text, int most)
{
    static const QRegularExpression unwanted(
        R"([\p{Cc}\x{200B}\x{202A}-\x{202E}\x{2066}-\x{2069}\x{FEFF}])");
    static const QRegularExpression tower(R"((?<=\p{M}{4})\p{M})");
    static const QRegularExpression visible(
        R"([^\p{Cf}\p{Z}\p{M}\x{115F}\x{1160}\x{2800}\x{3164}\x{FFA0}])");
    const QString line = text.simplified().remove(unwanted).remove(tower).simplified();
    return line.contains(visible)
               ? QString::fromStdU32String(line.toStdU32String().substr(0, most)).trimmed()
               : QString();
}

/// The same from UTF-8, in which each invalid byte becomes U+FFFD.
inline QString plainLine(const std::string& utf8, int most)
{
    return plainLine(stringOf(utf8), most);
}

} // namespace sf
