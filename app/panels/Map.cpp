#include "panels/Map.h"

#include "panels/Theme.h"

#include <QPainter>
#include <QWheelEvent>

namespace sf {

Map::Map(const Runtime& runtime, Reach reach)
    : m_runtime(runtime), m_limits(reach), m_reach(reach.usual)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

float Map::metresPerPoint() const
{
    // On a long, narrow map the long side would otherwise reach without limit.
    const int side = std::max({std::min(width(), height()), std::max(width(), height()) / 3, 1});
    return 2 * m_reach / static_cast<float>(side);
}

QTransform Map::worldToWidget() const
{
    const Vec2 centre = m_runtime.frame().focus;
    const qreal scale = 1 / metresPerPoint();
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-centre.x, -centre.y);
}

Rect Map::area() const
{
    const Vec2 half = Vec2(width(), height()) * metresPerPoint() / 2.0F;
    return {m_runtime.frame().focus - half, m_runtime.frame().focus + half};
}

QPolygonF Map::outlineOf(const Piece& piece) const
{
    return sf::outlineOf(m_runtime.world(), piece, 0.7F * metresPerPoint());
}

QPen Map::hairline(const QColor& colour, Qt::PenStyle style)
{
    QPen pen(colour, 1, style);
    pen.setCosmetic(true);
    return pen;
}

void Map::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().land);
    painter.setTransform(worldToWidget());
    paintWorld(painter);
    painter.resetTransform();
    painter.setRenderHint(QPainter::Antialiasing);
    paintLabels(painter);
    paintPlayer(painter);
    paintScale(painter);
}

void Map::wheelEvent(QWheelEvent* event)
{
    const float notches = event->angleDelta().y() / float{QWheelEvent::DefaultDeltasPerStep};
    m_reach = std::clamp(m_reach * std::pow(0.8F, notches), m_limits.least, m_limits.most);
    update();
}

void Map::paintPlayer(QPainter& painter) const
{
    painter.setPen(theme().plot);
    painter.setBrush(theme().text);
    painter.drawPolygon(
        arrowTowards(m_runtime.frame().player.avatar.heading).translated(QRectF(rect()).center()));
}

void Map::paintScale(QPainter& painter) const
{
    constexpr float kLongestBar = 56;
    float metres = 1;
    for (const float candidate : {2, 5, 10, 20, 50, 100, 200, 500, 1000}) {
        if (candidate / metresPerPoint() <= kLongestBar)
            metres = candidate;
    }
    const int length = qRound(metres / metresPerPoint());
    painter.fillRect(6, height() - 8, length, 2, theme().faint);
    painter.setPen(theme().faint);
    painter.drawText(6, height() - 12, tr("%1 m").arg(metres));
    painter.drawText(rect().adjusted(0, 3, -6, 0), Qt::AlignTop | Qt::AlignRight, tr("N ↑"));
}

} // namespace sf
