#pragma once

#include "physics/CharacterController.h"
#include "physics/Obstacle.h"
#include "physics/Vehicle.h"

namespace sf {

/// The rules and physics advance in steps of this length, whatever the frame rate.
constexpr Seconds kStep{1.0 / 60};
constexpr auto kStepSeconds = static_cast<float>(kStep.count());

struct Gait {
    float walkSpeed = 3.6F;
    float runSpeed = 8;
    float shareInWater = 0.6F; ///< Of those two speeds, when wading deep or swimming.
    float jumpSpeed = 7.2F;
    float plungeSpeed = 16;
    float groundAcceleration = 45;
    float airAcceleration = 14;
    float turnRate = 14;
    float currentSpeed = 7; ///< Of the current that carries swimmers back from the boundary.
    Seconds waveLasts{2};
    Seconds danceLasts{30};
};

/// The ground covered by one cycle of two steps, which lengthens with speed.
constexpr float strideLength(float speed)
{
    return 0.95F + 0.29F * speed;
}

/// The order is on the wire.
enum class Gesture : std::uint8_t { Wave, Cheer, Clap, Bow, Dance, Point };
constexpr std::array<std::string_view, 6> kGestureNames{"wave", "cheer", "clap",
                                                        "bow",  "dance", "point"};

/// What the player wants to do: on foot, or in a vehicle.
struct MoveInput {
    Vec2 direction{}; ///< On the ground, at most 1 long.
    bool run = false;
    bool jump = false;
    VehicleInput vehicle;
    std::optional<float> facing; ///< By default, the way it goes.
    bool carrying = false;
    bool plunge = false; ///< Dives down, if it is in the air.
    bool dodge = false;  ///< Begins a roll, the way it goes.
};

/// The postures that an avatar is easing into.
struct PostureFlags {
    bool airborne = false;
    bool swimming = false;
    bool sitting = false;
    bool waving = false;
    bool carrying = false;
    bool talking = false;
};

/// All that is needed to draw an avatar.
struct AvatarPose {
    Vec3 feet{}; ///< When it sits, the seat.
    Vec3 velocity{};
    float heading = 0;
    float stride = 0; ///< The angle of the walking cycle, which advances by distance.
    float gaze = 0;   ///< The turn of the head.

    // Each eases between 0 and 1.
    float airborne = 0;
    float swimming = 0;
    float sitting = 0;
    float waving = 0;
    float carrying = 0;
    float talking = 0;

    Gesture gesture{}; ///< What `waving` is of.
    float rolled = 0;  ///< The share of a dodge that is done, or 0 outside of one.
    float bank = 0;    ///< How far it leans into a turn, to the left.
    float crouch = 0;  ///< It gives at the knees after a landing.

    AvatarPose towards(const AvatarPose& next, float share) const;

    /// Eases the postures, and carries the stride on by the ground covered.
    void animate(const PostureFlags& doing, float moved, float seconds, float turned = 0);
    void beginRoll() { rolled = 0.001F; }
};

/// The local player's body.
class Avatar {
public:
    explicit Avatar(WorldPtr world, const Gait& gait = {});

    void placeAt(Vec3 feet, float heading);

    /// Advances by `kStep`. `shove` is a velocity that is added to its own.
    void step(const MoveInput& input, Vec2 shove = {}, std::span<const Obstacle> obstacles = {});

    /// With no seat, or on any move, it stands up where it stood before.
    void sitOn(std::optional<Seat> seat);
    /// Any but a wave ends at the next move.
    void gesture(Gesture gesture);

    bool seated() const { return m_seated; }
    const Seat& seat() const { return m_seat; }
    bool waving() const { return m_waveLeft > Seconds::zero(); }
    const AvatarPose& pose() const { return m_pose; }
    const CharacterController& body() const { return m_body; }
    CharacterController& body() { return m_body; }

private:
    Vec2 wantedVelocity(const MoveInput& input) const;
    void animate(const MoveInput& input, float moved);

    Gait m_gait;
    CharacterController m_body;
    AvatarPose m_pose;
    Seat m_seat;
    bool m_seated = false;
    Seconds m_waveLeft{};
    Vec2 m_rollWay{};
};

} // namespace sf
