#pragma once

// Painting the world from above, with north up. Painters here are set up in metres.

#include "world/World.h"

#include <QPainter>

namespace sf {

inline QPointF toQt(Vec2 point)
{
    return {point.x, point.y};
}

inline QRectF toQt(const Rect& area)
{
    return {toQt(area.min), toQt(area.max)};
}

/// Sets a painter up in metres, so that a square `area` fills `side` points.
void fitTo(QPainter& painter, const Rect& area, qreal side);

/// Gives the colour at a point of the ground, which faces `normal`.
using GroundShader = std::function<QRgb(Vec3 point, Vec3 normal)>;

/// A square `area` sampled on a grid, and smoothly enlarged to `pixels` a side.
QImage groundPicture(const World& world, const Rect& area, int samples, int pixels,
                     const GroundShader& shader);

/// Roads and squares.
void paintPaving(QPainter& painter, const World& world, const Rect& area, const QColor& colour);

/// A piece's outline on the ground, with a radius of at least `least` metres.
QPolygonF outlineOf(const World& world, const Piece& piece, float least);

/// An arrow of about 11 points that shows a heading, round the origin.
QPolygonF arrowTowards(float heading);

} // namespace sf
