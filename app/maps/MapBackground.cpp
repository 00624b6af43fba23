#include "maps/MapBackground.h"

#include "maps/MapPainting.h"

namespace sf {

bool MapBackground::cover(const Rect& area, const Painter& draw)
{
    const bool arrived = m_coming.ready();
    if (arrived)
        m_shown = m_coming.get();

    const Vec2 size = area.max - area.min;
    const float side = std::max(size.x, size.y) * (1 + m_margin);
    const QRectF shown = toQt(m_shown.area);
    const bool suits =
        !image().isNull() && shown.contains(toQt(area)) && shown.width() < 1.5 * side;
    if ((!suits || m_outdated) && !m_coming.valid()) {
        m_outdated = false;
        const Rect wider = Rect::around(area.centre(), side / 2);
        m_coming = Task<Picture>([=] { return Picture{wider, draw(wider)}; });
    }
    return arrived;
}

void MapBackground::paint(QPainter& painter) const
{
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(toQt(m_shown.area), m_shown.image);
}

} // namespace sf
