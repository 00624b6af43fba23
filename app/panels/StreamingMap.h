#pragma once

#include "maps/Backdrop.h"
#include "panels/Map.h"

namespace sf {

/// Every piece and cell of scatter by state, with the rings, the look-ahead and the view's cone.
class StreamingMap : public Map {
    Q_OBJECT

public:
    explicit StreamingMap(const Runtime& runtime);

    static QString nameOf(UnitState state);

    QSize sizeHint() const override { return {280, 280}; }

protected:
    void paintWorld(QPainter& painter) override;
    void paintLabels(QPainter& painter) override;
    bool event(QEvent* event) override;

private:
    void paintCells(QPainter& painter) const;
    void paintCone(QPainter& painter) const;
    QString describePieceAt(QPointF point) const;

    void paintRelief(QPainter& painter);

    Backdrop m_relief{0.3F};
    QColor m_reliefLand; ///< Tells when the theme has changed.
};

} // namespace sf
