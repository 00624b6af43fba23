#pragma once

#include "text/Strings.h"

#include <QRegularExpression>

namespace sf {

/// Two names are the same if these are: case, spaces, what is invisible, punctuation and the width
/// or style of letters make no difference.
inline std::string nameKeyOf(const std::string& name)
{
    static const QRegularExpression ignored(
        R"([\p{Z}\p{P}\p{Cf}\x{34F}\x{FE00}-\x{FE0F}\x{115F}\x{1160}\x{17B4}\x{17B5}\x{180B}-\x{180F}\x{2800}\x{E0100}-\x{E01EF}])");
    const QString folded = stringOf(name).normalized(QString::NormalizationForm_KC).toCaseFolded();
    const QString key = QString(folded).remove(ignored);
    return (key.isEmpty() ? folded : key).toStdString();
}

/// The account that an order means by "#12", which therefore cannot be a name. Otherwise 0.
inline std::uint32_t numberIn(const std::string& who)
{
    return who.starts_with('#') ? stringOf(who).sliced(1).toUInt() : 0;
}

} // namespace sf
