#pragma once

#include "widgets/LandMap.h"

namespace sf {

/// Every piece and cell of scatter by state, with the regions, the rings, the look-ahead and the
/// view's cone.
class StreamingMap : public LandMap {
    Q_OBJECT

public:
    explicit StreamingMap(const FrameLoop& game);

    /// The piece that a click at a point means.
    std::optional<std::size_t> pieceAt(Vec2 point) const;

    /// Outlines and boxes in the last picture.
    std::size_t shapesPainted() const { return m_shapes; }

protected:
    void paintWorld(QPainter& painter) override;
    void paintLabels(QPainter& painter) override;
    QString describe(Vec2 point) const override;

private:
    void paintCells(QPainter& painter) const;
    void paintCone(QPainter& painter) const;
    void paintPieces(QPainter& painter);
    void paintRegions(QPainter& painter) const;

    std::size_t m_shapes = 0;
};

} // namespace sf
