#pragma once

#include "base/Math.h"

namespace sf {

/// An upright sheet that lies wholly inside solid things and the ground, and so hides whatever is
/// behind it and below its top.
struct Occluder {
    Segment line;
    float top = 0;
    float girth = 0; ///< Within this of its middle, a camera may be inside what holds it.

    Vec2 middle() const { return (line.from + line.to) / 2.0F; }
    float length() const { return glm::distance(line.from, line.to); }
};

} // namespace sf
