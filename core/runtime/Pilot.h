#pragma once

#include "game/LocalPlayer.h"

namespace sf {

/// Steers in place of the player. It is asked before each fixed step.
class Pilot {
public:
    virtual ~Pilot() = default;
    virtual MoveInput steer(LocalPlayer& player) = 0;

    /// Where the camera should face, `share` of the way from the step before to the latest.
    virtual float cameraHeading(float share) const = 0;
};

} // namespace sf
