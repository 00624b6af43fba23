#pragma once

#include "runtime/Runtime.h"

#include <QString>

namespace sf {

using Figures = std::vector<std::pair<QString, QString>>;

/// The names and values that the Network panel and the overlay both show.
Figures networkFigures(const Runtime& runtime);

} // namespace sf
