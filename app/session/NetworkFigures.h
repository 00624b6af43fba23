#pragma once

#include "playback/FrameState.h"

#include <QString>

namespace sf {

struct NamedFigure {
    QString name;
    QString value;
    QString meaning;
};

using Figures = std::vector<NamedFigure>;

/// The names and values that the Network panel and the overlay both show.
Figures networkFigures(const NetworkStatus& status);

} // namespace sf
