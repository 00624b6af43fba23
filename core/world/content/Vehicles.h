#pragma once

#include "geometry/Mesh.h"

#include <string>

namespace sf {

/// An index into `Content::vehicles`, as the wire and captures know it. A world's own kinds follow
/// these two.
enum class VehicleKind : std::uint8_t { Car, Plane };
constexpr std::size_t kMostVehicleKinds = 8;

struct CarHandling {
    float topSpeed = 0;
    float reverseSpeed = 0;
    float acceleration = 0;
    float braking = 0;
    float coasting = 0;
    float tightestTurn = 0; ///< The radius at a crawl.
    float cornering = 0;    ///< The sideways acceleration that widens it at speed.
    float grip = 0;         ///< The rate at which a slide dies away.
    float handbrakeGrip = 0;
    float handbrakeTurn = 0;
    float driftSlip = 0; ///< Degrees.
    float driftSpeed = 0;
    float gravity = 0;
    float deepestFord = 0;
    float driftPerBottle = 0;
    int mostBottles = 0;
    float boostFactor = 1;
    float boostSeconds = 0;
    float boostAcceleration = 0;

    Vec2 wheel{}; ///< Where the rear right one touches the ground.
    float wheelRadius = 0;
    Vec3 exhaust{}; ///< The right one.

    /// Front left, front right, rear left, rear right.
    std::array<Vec2, 4> wheels() const
    {
        return {-wheel, wheel * Vec2(1, -1), wheel * Vec2(-1, 1), wheel};
    }
};

struct PlaneHandling {
    float slowest = 0; ///< In the air. It cannot stall.
    float cruise = 0;
    float topSpeed = 0;
    float liftOff = 0; ///< At this speed it leaves the ground unasked.
    float acceleration = 0;
    float braking = 0;
    float turnRadius = 0;
    float taxiRadius = 0;
    float steepestClimb = 0; ///< Height over distance.
    float glide = 0;         ///< The same, going down with the throttle closed.
    float safeHeight = 0;    ///< Unless told to go down, it climbs to this by itself.
    float ceiling = 0;
    float roughestField = 0; ///< Degrees.
    float hardestBump = 0;   ///< Meeting something faster than this is a crash.

    Vec3 wingRoot{}; ///< Of the right wing.
    Vec3 wingTip{};
    Vec3 nose{};
};

/// A kind of vehicle. It stands on the origin and faces north.
struct VehicleRules {
    std::string name;
    bool flies = false; ///< It then goes by `plane`, and otherwise by `car`.
    CarHandling car;
    PlaneHandling plane;

    // The balls that collide with the world.
    float hullHeight = 0;
    float hullRadius = 0;
    // The capsule on the ground that players and other cars keep out of.
    float halfLength = 0;
    float outlineRadius = 0;

    float cameraHeight = 0;
    float cameraDistance = 1; ///< As a multiple of that on foot.
    float shadowRadius = 0;
    Vec3 seat{};
    Vec3 passengerSeat{};
    Colour paint{1};
    Colour trim{1};
    Mesh body;  ///< Its first dye is the paint, and its second is the trim.
    Mesh rotor; ///< A wheel, or the propeller.
    Mesh flame;

    float fastest() const { return flies ? plane.topSpeed : car.topSpeed * car.boostFactor; }
};

} // namespace sf
