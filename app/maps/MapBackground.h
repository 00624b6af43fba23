#pragma once

#include "base/Math.h"
#include "base/Task.h"

#include <QImage>

#include <functional>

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
    bool cover(const Rect& area, const Painter& draw);

    /// Waits for a picture that is being made, and drops it with the one in use.
    void clear() { *this = MapBackground(m_margin); }

    /// Has the picture made again, and shows the old one until then.
    void outdate() { m_outdated = true; }

    /// The painter must be set up in metres.
    void paint(QPainter& painter) const;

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
