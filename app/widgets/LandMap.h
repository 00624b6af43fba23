#pragma once

#include "maps/MapBackground.h"
#include "viewport/FrameLoop.h"
#include "widgets/Map.h"

namespace sf {

/// A map over shaded terrain, with coordinates along its edges and under the pointer.
class LandMap : public Map {
    Q_OBJECT

public:
    explicit LandMap(const FrameLoop& game);

    QSize sizeHint() const override { return {280, 280}; }

protected:
    /// A world with more pieces has them painted into the land, on another thread.
    static constexpr std::size_t kMostLivePieces = 3000;

    /// What to say beside the pointer's coordinates.
    virtual QString describe(Vec2 point) const = 0;

    /// In metres: the relief, and the cells or every so many of them.
    void paintLand(QPainter& painter);

    /// In points.
    void paintCoordinates(QPainter& painter) const;

    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent*) override;

private:
    /// Between lines that are at least `points` apart.
    float gridStep(float points) const;

    MapBackground m_relief{0.5F};
    QColor m_reliefLand; ///< Tells when the theme has changed.
    std::optional<QPointF> m_pointer;
};

} // namespace sf
