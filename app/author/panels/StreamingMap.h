#pragma once

#include "author/EditSession.h"
#include "streaming/StreamingReport.h"
#include "widgets/LandMap.h"

namespace sf {

/// Every piece and cell of scatter by state, with the regions, the rings, the look-ahead and the
/// view's cone. While the world is edited, the tools work on it too.
class StreamingMap : public LandMap {
    Q_OBJECT

public:
    explicit StreamingMap(EditSession& session);

    /// The piece that a click at a point means.
    std::optional<std::size_t> pieceAt(Vec2 point) const;

    /// Takes what the game shows now: the streamer's state, or a past frame's.
    void takeStatus();
    const StreamingStatus& status() const { return m_status; }
    /// Whether the status's batches are those of the world.
    bool knowsPieces() const;

    /// Outlines and boxes in the last picture.
    std::size_t shapesPainted() const { return m_shapes; }

protected:
    void paintWorld(QPainter& painter) override;
    void paintLabels(QPainter& painter) override;
    QString describe(Vec2 point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    Pointer pointerOf(const QMouseEvent& event) const;
    void paintSketch(QPainter& painter) const;
    void paintCells(QPainter& painter) const;
    void paintCone(QPainter& painter) const;
    void paintPieces(QPainter& painter);
    void paintRegions(QPainter& painter) const;

    EditSession& m_session;
    StreamingStatus m_status;
    std::optional<QPointF> m_pressedAt; ///< While a tool has the drag.
    bool m_moved = false;
    std::size_t m_shapes = 0;
};

} // namespace sf
