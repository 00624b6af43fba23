#pragma once

#include "base/Task.h"
#include "maps/MapPainting.h"
#include "platform/Process.h"

#include <QImage>

namespace sf {

/// A picture of the land from above, to lie under a map. It has a fixed number of pixels, and is
/// made again on another thread when the map moves off it.
class MapBackground {
public:
    using Painter = std::function<QImage(const Rect& area)>;

    /// `margin` is how much more than is wanted each picture covers, as a share of its side.
    explicit MapBackground(float margin) : m_margin(margin) {}

    /// Starts a new picture unless `area` is covered. `draw` must own what it reads.
    /// Returns whether a new picture has arrived.
    bool cover(const Rect& area, const Painter& draw)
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
            m_coming = Task<Picture>([=] {
                lowerThreadPriority();
                return Picture{wider, draw(wider)};
            });
        }
        return arrived;
    }

    /// Waits for a picture that is being made, and drops it with the one in use.
    void clear() { *this = MapBackground(m_margin); }

    /// Has the picture made again, and shows the old one until then.
    void outdate() { m_outdated = true; }

    /// The painter must be set up in metres.
    void paint(QPainter& painter) const
    {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(toQt(m_shown.area), m_shown.image);
    }

    const QImage& image() const { return m_shown.image; }

private:
    struct Picture {
        Rect area;
        QImage image;
    };

    float m_margin;
    bool m_outdated = false;
    Picture m_shown;
    Task<Picture> m_coming;
};

} // namespace sf
