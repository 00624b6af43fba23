#pragma once

#include "geometry/Mesh.h"

#include <string>

namespace sf {

/// What one kind of emitter gives off. Pairs are at a particle's birth and at its end.
struct ParticleRules {
    std::string name;
    int count = 1;
    float seconds = 1;
    float rise = 0;   ///< Its speed upwards at birth,
    float spread = 0; ///< and at most this sideways.
    float gravity = 0;
    float drift = 0; ///< With the wind.
    Vec2 radii{0.1F};
    std::array<Colour, 2> colours{Colour(1), Colour(1)};
    float opacity = 1;
    bool glows = false;

    /// How far from the emitter a particle can show.
    float reach() const
    {
        return (rise + spread + drift + gravity * seconds / 2) * seconds +
               std::max(radii.x, radii.y);
    }
};

} // namespace sf
