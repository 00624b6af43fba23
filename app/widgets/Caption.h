#pragma once

#include <QLabel>
#include <QStylePainter>

namespace sf {

/// A label of plain text. A line that does not fit ends in an ellipsis.
class Caption : public QLabel {
protected:
    void paintEvent(QPaintEvent* event) override
    {
        const QRect room = contentsRect();
        if (wordWrap() || fontMetrics().horizontalAdvance(text()) <= room.width())
            return QLabel::paintEvent(event);
        QStylePainter(this).drawItemText(
            room, static_cast<int>(alignment()), palette(), isEnabled(),
            fontMetrics().elidedText(text(), Qt::ElideRight, room.width()), foregroundRole());
    }
};

} // namespace sf
