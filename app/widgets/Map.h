#pragma once

#include "maps/MapPainting.h"
#include "runtime/Runtime.h"

#include <QPainterPath>
#include <QWidget>

class QToolButton;

namespace sf {

/// A view from above with north up. It follows the player until it is dragged, and the wheel zooms
/// it. The arrows, + and − do the same; Space and Enter click and double-click its middle.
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

    /// Pans to a point, unless it is in view.
    void reveal(Vec2 point);
    void showAll();

    QTransform worldToWidget() const;
    float metresPerPoint() const;
    QSize minimumSizeHint() const override { return {110, 110}; }

signals:
    void clicked(sf::Vec2 point);
    void doubleClicked(sf::Vec2 point);

protected:
    /// The painter is set up in metres.
    virtual void paintWorld(QPainter& painter) = 0;

    /// The painter is set up in points.
    virtual void paintLabels(QPainter& painter) = 0;

    const Runtime& runtime() const { return m_runtime; }
    Rect area() const;
    Vec2 groundAt(QPointF point) const;

    /// A piece's outline on the ground, no smaller than a dot on the map.
    QPolygonF outlineOf(const Piece& piece) const;

    /// A pen that stays one point wide at any zoom.
    static QPen hairline(const QColor& colour, Qt::PenStyle style = Qt::SolidLine);

    void paintEvent(QPaintEvent*) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent*) override;

private:
    Vec2 centre() const { return m_panned.value_or(m_runtime.frame().focus); }
    void panTo(std::optional<Vec2> point);
    void zoom(float notches, QPointF about);
    void paintPlayer(QPainter& painter) const;
    void paintScale(QPainter& painter) const;

    const Runtime& m_runtime;
    Reach m_limits;
    float m_reach;
    std::optional<Vec2> m_panned;
    std::optional<QPointF> m_heldAt;
    bool m_dragging = false;
    QToolButton* m_follow;
};

} // namespace sf
