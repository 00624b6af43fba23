#include "widgets/LandMap.h"

#include "widgets/Theme.h"

#include <QMouseEvent>

namespace sf {
namespace {

QImage reliefOf(const World& world, const Rect& area, const Theme& colours, bool withPieces)
{
    constexpr int kSamples = 224;
    constexpr int kPixels = 896;
    QImage image = groundPicture(world, area, kSamples, kPixels, [&](Vec3 point, Vec3 normal) {
        const int lift = qRound(std::clamp(-(normal.x + normal.z) / normal.y, -0.7F, 0.7F) * 32);
        const auto lit = [lift](int channel) { return std::clamp(channel + lift, 0, 255); };
        return point.y < world.terrain.waterAt(flat(point))
                   ? colours.sea.rgb()
                   : qRgb(lit(colours.land.red()), lit(colours.land.green()),
                          lit(colours.land.blue()));
    });
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    fitTo(painter, area, kPixels);
    const Rect land{glm::max(area.min, world.bounds().min), glm::min(area.max, world.bounds().max)};
    paintPaving(painter, world, land, colours.road);
    if (!withPieces)
        return image;
    const float pixel = (area.max.x - area.min.x) / kPixels;
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colours.of(UnitState::Unbuilt), 0.6F));
    for (const Piece& piece : world.pieces) {
        if (piece.bounds.footprint().overlaps(area))
            painter.drawConvexPolygon(outlineOf(world, piece, pixel / 2));
    }
    return image;
}

/// Calls `visit(coordinate)` for each multiple of `step` from `from` to `to`.
template <typename Visit>
void forEachMultiple(float step, float from, float to, const Visit& visit)
{
    for (auto index = static_cast<int>(std::ceil(from / step)); index * step <= to; ++index)
        visit(index * step);
}

} // namespace

LandMap::LandMap(const FrameLoop& game) : Map(game.runtime(), {12, 375, kInfinity})
{
    setMouseTracking(true);
    connect(&game, &FrameLoop::worldReplaced, this, [this] { m_relief.outdate(); });
}

float LandMap::gridStep(float points) const
{
    return kCellSize *
           std::bit_ceil(static_cast<unsigned>(std::ceil(points * metresPerPoint() / kCellSize)));
}

void LandMap::paintLand(QPainter& painter)
{
    if (std::exchange(m_reliefLand, theme().land) != theme().land)
        m_relief.clear();
    m_relief.cover(
        area(), [world = runtime().simulation().world(), colours = theme()](const Rect& wanted) {
            return reliefOf(*world, wanted, colours, world->pieces.size() > kMostLivePieces);
        });
    m_relief.paint(painter);

    const auto [least, most] = area();
    painter.setPen(hairline(withAlpha(theme().text, 0.07F)));
    forEachMultiple(gridStep(12), least.x, most.x,
                    [&](float x) { painter.drawLine(QLineF(x, least.y, x, most.y)); });
    forEachMultiple(gridStep(12), least.y, most.y,
                    [&](float z) { painter.drawLine(QLineF(least.x, z, most.x, z)); });
    painter.setPen(hairline(theme().faint, Qt::DotLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(toQt(runtime().world().bounds()));
}

void LandMap::paintCoordinates(QPainter& painter) const
{
    const int line = fontMetrics().height();
    const QTransform toWidget = worldToWidget();
    // The corners are left to the scale, the north arrow and the button.
    const Vec2 least = groundAt(QPointF(2 * line, 3 * line));
    const Vec2 most = groundAt(QPointF(width() - 5 * line, height() - 3 * line));
    const float step = gridStep(4.0F * line);
    painter.setPen(theme().faint);
    forEachMultiple(step, least.x, most.x, [&](float x) {
        painter.drawText(QPointF(toWidget.map(QPointF(x, 0)).x() + 2, line - 2),
                         QString::number(x));
    });
    forEachMultiple(step, least.y, most.y, [&](float z) {
        painter.drawText(QPointF(3, toWidget.map(QPointF(0, z)).y() - 2), QString::number(z));
    });
    if (!m_pointer)
        return;
    const Vec2 at = groundAt(*m_pointer);
    const QString text =
        QString("%1, %2  %3").arg(qRound(at.x)).arg(qRound(at.y)).arg(describe(at)).trimmed();
    QRect plate(m_pointer->toPoint() + QPoint(12, -line - 8),
                QSize(fontMetrics().horizontalAdvance(text) + 10, line + 4));
    plate.moveRight(std::min(plate.right(), width()));
    plate.moveTop(std::max(plate.top(), 0));
    painter.fillRect(plate, withAlpha(theme().plot, 0.9F));
    painter.setPen(theme().text);
    painter.drawText(plate, Qt::AlignCenter, text);
}

void LandMap::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    update();
    Map::mouseMoveEvent(event);
}

void LandMap::leaveEvent(QEvent*)
{
    m_pointer.reset();
    update();
}

} // namespace sf
