#pragma once

#include "text/Strings.h"

#include <QRegularExpression>

namespace sf {

/// Two names are the same if these are: case, spaces, punctuation and the width or style of letters
/// make no difference.
inline std::string nameKeyOf(const std::string& name)
{
    static const QRegularExpression ignored(R"([\p{Z}\p{P}\p{Cf}\x{34F}\x{FE00}-\x{FE0F}])");
    const QString folded = stringOf(name).normalized(QString::NormalizationForm_KC).toCaseFolded();
    const QString key = QString(folded).remove(ignored);
    return (key.isEmpty() ? folded : key).toStdString();
}

} // namespace sf
