#pragma once

#include "input/Doing.h"

#include <QRectF>

namespace sf {

/// Where the controls of a touch screen lie, in points.
struct TouchLayout {
    struct Button {
        Action action{};
        QPointF centre;
        qreal radius = 0;
    };

    static TouchLayout of(const Runtime& runtime, QSizeF screen);

    /// A finger that just misses still counts for the nearest.
    const Button* buttonAt(QPointF point) const;

    Doing doing{};
    std::vector<Button> buttons;
    QRectF stickZone;  ///< The stick centres on a finger that lands here. Empty if there is none.
    QPointF stickHome; ///< Where it is drawn meanwhile.
    qreal stickRadius = 0;
    QSizeF cluster; ///< What the buttons take of the lower right corner.
};

} // namespace sf
