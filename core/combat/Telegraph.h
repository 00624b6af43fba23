#pragma once

#include "world/Wilds.h"

namespace sf {

/// The ground that an assault will hit.
struct Telegraph {
    const Assault* assault = nullptr;
    Vec2 origin{};
    float heading = 0;

    Segment lane() const { return {origin, origin + directionOf(heading) * assault->reach}; }
    float radius() const
    {
        return assault->pattern == Assault::Pattern::Hurl ? assault->width : assault->reach;
    }
    float degrees() const
    {
        return assault->pattern == Assault::Pattern::Hurl ? 360 : assault->width;
    }

    /// Whether it touches a body with a radius of `margin`.
    bool covers(Vec2 point, float margin = 0) const;
};

/// Whether a disc touches a cone of `degrees` from edge to edge, at any distance.
bool inCone(Vec2 apex, float heading, float degrees, const Disc& disc);

} // namespace sf
