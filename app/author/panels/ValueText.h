#pragma once

#include "document/Value.h"

#include <QString>

namespace sf {

/// Text has no quotes, and a list of numbers no brackets.
QString shownAs(const Value& value);

/// What someone means who types over `before` as it is shown.
Result<Value> typedAs(const Value& before, const QString& typed);

} // namespace sf
