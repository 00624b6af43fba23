#pragma once

#include "geometry/Mesh.h"

#include <string>

namespace sf {

/// The sky and its light at one hour.
struct Daylight {
    Vec3 toSun{};   ///< Below the horizon at night, when the moon stands opposite.
    Vec3 toLight{}; ///< To whichever of the two casts shadows.
    Colour zenith{};
    Colour horizon{};
    Colour glow{};    ///< Of the sky round the sun.
    Vec3 direct{};    ///< Linear light from `toLight`.
    Vec3 fromSky{};   ///< Linear light on what faces up.
    Vec3 fromBelow{}; ///< Linear light on what faces down.
    float lamps = 0;  ///< 0 by day, 1 by night.

    /// What tints smoke and rain, which no shader lights.
    Colour onSmoke() const { return glm::sqrt(glm::min(fromSky + direct * 0.5F, 1.0F)); }
};

Daylight daylightAt(float hour);

/// The same light as it looks from under the sea.
Daylight underWater(Daylight above, Colour water);

/// Reads "HH:MM", from 00:00 to 24:00.
std::optional<float> parseHour(std::string_view text);
std::string formatHour(float hour);

} // namespace sf
