#pragma once

// The keyboard's side of the widgets that pan and zoom.

#include "widgets/Theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QWidget>

namespace sf {

struct PanZoom {
    QPoint pan;      ///< Right and down.
    int notches = 0; ///< Inwards, as of a wheel.
};

inline PanZoom panZoomOf(const QKeyEvent& event)
{
    const auto is = [&](Qt::Key key) { return int{event.key() == key}; };
    return {{is(Qt::Key_Right) - is(Qt::Key_Left), is(Qt::Key_Down) - is(Qt::Key_Up)},
            is(Qt::Key_Plus) + is(Qt::Key_Equal) - is(Qt::Key_Minus)};
}

/// Outlines `area` while `widget` has the keyboard.
inline void paintFocus(QPainter& painter, const QWidget& widget, const QRect& area)
{
    if (!widget.hasFocus())
        return;
    painter.setPen(theme().cpu);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area.adjusted(0, 0, -1, -1));
}

} // namespace sf
