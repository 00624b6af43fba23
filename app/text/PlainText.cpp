#include "text/PlainText.h"

#include <QRegularExpression>

namespace sf {

QString plainLine(const QString& text, int most)
{
    static const QRegularExpression unwanted(
        R"([\p{Cc}\x{200B}\x{202A}-\x{202E}\x{2066}-\x{2069}\x{FEFF}]|(?<=\p{M}{4})\p{M})");
    static const QRegularExpression visible(R"([^\p{Cf}\p{Z}])");
    const QString line = text.simplified().remove(unwanted).simplified();
    return line.contains(visible)
               ? QString::fromStdU32String(line.toStdU32String().substr(0, most)).trimmed()
               : QString();
}

} // namespace sf
