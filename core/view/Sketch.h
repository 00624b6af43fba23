#pragma once

#include "geometry/Mesh.h"

#include <memory>
#include <vector>

namespace sf {

/// What an editor adds to the picture of a world, and leaves out of it.
struct Sketch {
    /// A line over everything else. Its widths, at each end, are in points of the screen.
    struct Stroke {
        Vec3 from{};
        Vec3 to{};
        Colour colour{1};
        Vec2 widths{1.5F};
        float alpha = 1;
    };

    /// A square with a dark edge, over everything else.
    struct Dot {
        Vec3 at{};
        Colour colour{1};
        float radius = 4; ///< In points.
    };

    /// A piece where the world does not yet have it.
    struct Ghost {
        std::shared_ptr<const Mesh> mesh;
        Placement placement;
    };

    std::vector<Stroke> strokes;
    std::vector<Dot> dots;
    std::vector<Ghost> ghosts;
    std::vector<Seed> hidden; ///< The digests of pieces, in order.
    Rect hiddenArea;
    bool cutaway = false;   ///< The ground over interiors is lifted off.
    float pointsHigh = 720; ///< Of the picture.

    bool hides(Seed digest) const { return std::ranges::binary_search(hidden, digest); }
};

} // namespace sf
