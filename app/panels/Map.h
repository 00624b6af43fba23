#pragma once

#include "maps/Overhead.h"
#include "runtime/Runtime.h"

#include <QPainterPath>
#include <QWidget>

namespace sf {

/// A view from above, centred on the player, with north up. The wheel zooms it.
class Map : public QWidget {
    Q_OBJECT

public:
    /// Metres from the middle to the nearest edge.
    struct Reach {
        float least;
        float usual;
        float most;
    };

    Map(const Runtime& runtime, Reach reach);

    QSize minimumSizeHint() const override { return {110, 110}; }

protected:
    /// The painter is set up in metres.
    virtual void paintWorld(QPainter& painter) = 0;

    /// The painter is set up in points.
    virtual void paintLabels(QPainter& painter) = 0;

    const Runtime& runtime() const { return m_runtime; }
    QTransform worldToWidget() const;
    float metresPerPoint() const;
    Rect area() const;

    /// A piece's outline on the ground, no smaller than a dot on the map.
    QPolygonF outlineOf(const Piece& piece) const;

    /// A pen that stays one point wide at any zoom.
    static QPen hairline(const QColor& colour, Qt::PenStyle style = Qt::SolidLine);

    void paintEvent(QPaintEvent*) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void paintPlayer(QPainter& painter) const;
    void paintScale(QPainter& painter) const;

    const Runtime& m_runtime;
    Reach m_limits;
    float m_reach;
};

} // namespace sf
