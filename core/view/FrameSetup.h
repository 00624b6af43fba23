#pragma once

// The parts of a frame that follow from where the camera is and what the player is doing.

#include "game/Journal.h"
#include "view/Frame.h"

namespace sf {

/// The camera of a player who arrives at `feet`. A place there may say how it is tilted.
Orbit arrivalOrbit(const World& world, Vec3 feet, float heading, float distance);

/// The same at the usual distance, for a place itself.
Orbit arrivalOrbitAt(const Place& place);

/// The quality's ranges, with a horizon that recedes as the camera climbs.
StreamingRanges rangesFrom(const Camera& camera, const Quality& quality, const World& world);

/// Sets the daylight, the fog and how far aloft the camera is. Needs the camera and the hour.
void setAtmosphere(Frame& frame, const World& world);

/// Sets the next rings of the course that the player could run now.
void setCourseRings(Frame& frame, const World& world, const Journal& journal, Activity activity);

} // namespace sf
