#pragma once

#include "perf/FrameRecord.h"
#include "streaming/Unit.h"

#include <QColor>

class QPainter;
class QPoint;

namespace sf {

/// The tools' colours. Hues come from the colour-blind-safe sets of Okabe and Ito, and of Paul Tol.
struct Theme {
    QColor window, plot, line, text, faint, accent;
    QColor land, sea, road;
    QColor frame, gpu, cpu, budget, lamp, selected, swap;
    std::array<QColor, kPhaseCount> phases;
    std::array<QColor, 4> states;

    QColor of(UnitState state) const { return states[std::to_underlying(state)]; }
};

const Theme& themeOf(bool dark);

/// The theme that the application now has.
const Theme& theme();

void applyTheme(bool dark);

/// Gives the application a font whose digits are all as wide, so that live figures hold still.
void applyFont();

/// A small triangle that hangs from a point, to mark a hitch or a marker.
void paintFlag(QPainter& painter, QPoint top, const QColor& colour);

inline QColor withAlpha(QColor colour, float alpha)
{
    colour.setAlphaF(alpha);
    return colour;
}

} // namespace sf
