#include "maps/MapPainting.h"

namespace sf {

void fitTo(QPainter& painter, const Rect& area, qreal side)
{
    const qreal scale = side / (area.max.x - area.min.x);
    painter.scale(scale, scale);
    painter.translate(-toQt(area.min));
}

QImage groundPicture(const World& world, const Rect& area, int samples, int pixels,
                     const GroundShader& shader)
{
    const float step = (area.max.x - area.min.x) / static_cast<float>(samples);
    const auto pointAt = [&](int x, int z) {
        const Vec2 at = area.min + (Vec2(x, z) + 0.5F) * step;
        return lifted(at, world.terrain.heightAt(at));
    };
    std::vector<float> northern(samples);
    for (int x = 0; x < samples; ++x)
        northern[x] = pointAt(x, -1).y;

    QImage image(samples, samples, QImage::Format_RGB32);
    for (int z = 0; z < samples; ++z) {
        float western = pointAt(-1, z).y;
        for (int x = 0; x < samples; ++x) {
            const Vec3 point = pointAt(x, z);
            const Vec3 normal(std::exchange(western, point.y) - point.y, step,
                              std::exchange(northern[x], point.y) - point.y);
            image.setPixel(x, z, shader(point, glm::normalize(normal)));
        }
    }
    return image.scaled(pixels, pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

void paintPaving(QPainter& painter, const World& world, const Rect& area, const QColor& colour)
{
    // The outline closes the hairline gaps between slabs.
    painter.setPen(QPen(colour, 0));
    painter.setBrush(colour);
    world.paving.forEachIn(area, Detail::Far, [&](const Paving::Slab& slab) {
        std::array<QPointF, 4> corners;
        std::ranges::transform(slab.corners, corners.begin(), [](Vec2 at) { return toQt(at); });
        painter.drawConvexPolygon(corners.data(), corners.size());
    });
}

QPolygonF outlineOf(const World& world, const Piece& piece, float least)
{
    const Placement& placement = piece.placement;
    Rect footprint = world.prefabs[piece.prefab].footprint;
    footprint.include(Vec2(-least / placement.scale));
    footprint.include(Vec2(least / placement.scale));
    QPolygonF outline;
    for (const Vec2 corner : footprint.corners())
        outline << toQt(piece.anchor() + turned(corner * placement.scale, placement.turn));
    return outline;
}

QPolygonF arrowTowards(float heading)
{
    QPolygonF arrow;
    for (const Vec2 corner : {Vec2(0, -6), Vec2(4.5F, 5), Vec2(0, 2.5F), Vec2(-4.5F, 5)})
        arrow << toQt(turned(corner, heading));
    return arrow;
}

} // namespace sf
