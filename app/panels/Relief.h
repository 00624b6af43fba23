#pragma once

#include "world/World.h"

#include <QImage>

#include <future>

namespace sf {

/// A picture of the land from above, to lie under a map. It has a fixed number of pixels, and is
/// made again on another thread when the map moves off it.
class Relief {
public:
    /// Paints what is ready of `area`, with a painter that is set up in metres. `world` must
    /// outlive the relief.
    void paint(QPainter& painter, const World& world, const Rect& area);

private:
    struct Picture {
        Rect area;
        QColor land;
        QImage image;
    };

    Picture m_shown;
    std::future<Picture> m_coming;
};

} // namespace sf
