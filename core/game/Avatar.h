#pragma once

#include "physics/Character.h"

namespace sf {

/// The rules and physics advance in steps of this length, whatever the frame rate.
constexpr Seconds kStep{1.0 / 60};

struct Gait {
    float walkSpeed = 3.6F;
    float runSpeed = 8;
    float jumpSpeed = 7.2F;
    float groundAcceleration = 45;
    float airAcceleration = 14;
    float turnRate = 14;
};

/// What the player wants the avatar to do.
struct Intent {
    Vec2 direction{}; ///< On the ground, at most 1 long.
    bool run = false;
    bool jump = false;
};

/// All that is needed to draw an avatar.
struct AvatarPose {
    Vec3 feet{};
    Vec3 velocity{};
    float heading = 0;
    float stride = 0;   ///< The angle of the walking cycle, which advances by distance.
    float airborne = 0; ///< Eases between 0 and 1.
};

/// The local player's body.
class Avatar {
public:
    explicit Avatar(WorldPtr world, const Gait& gait = {});

    void placeAt(Vec3 feet, float heading);

    /// Advances by `kStep`.
    void step(const Intent& intent);

    const AvatarPose& pose() const { return m_pose; }

    /// The pose at `share` of the way from the step before to the latest.
    AvatarPose drawnPose(float share) const;

    const Character& body() const { return m_body; }

private:
    Gait m_gait;
    Character m_body;
    AvatarPose m_previous;
    AvatarPose m_pose;
};

} // namespace sf
