#pragma once

#include <QString>

namespace sf {

/// A name or a line of chat as one line of at most `most` code points, in any script. It loses
/// control characters, marks that turn the direction of text, and towers of accents.
QString plainLine(const QString& text, int most);

/// The same from UTF-8, in which each invalid byte becomes U+FFFD.
inline QString plainLine(const std::string& utf8, int most)
{
    return plainLine(QString::fromStdString(utf8), most);
}

} // namespace sf
