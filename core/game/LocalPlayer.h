#pragma once

#include "game/Avatar.h"
#include "game/GameEvent.h"
#include "game/RemotePlayer.h"
#include "physics/Car.h"
#include "physics/Plane.h"
#include <variant>

namespace sf {

/// All that is needed to draw a player and their vehicles.
struct PlayerPose {
    /// Aboard a vehicle, its feet, velocity and heading are the vehicle's.
    AvatarPose avatar;
    std::array<std::optional<VehiclePose>, kMostVehicleKinds> vehicles;
    std::optional<VehicleKind> aboard;

    /// Someone else's, in whose passenger seat they are. They are then not `aboard`.
    struct Ride {
        VehicleKind kind{};
        VehiclePose pose;
    };
    std::optional<Ride> ride;

    /// The one that they drive or ride in.
    std::optional<VehicleKind> vehicle() const { return ride ? ride->kind : aboard; }

    /// Only while `aboard`.
    const VehiclePose& driven() const { return *vehicles[std::to_underlying(*aboard)]; }

    PlayerPose towards(const PlayerPose& next, float share) const;
};

Obstacle outlineOf(const VehicleRules& rules, const VehiclePose& pose);

/// What the use key would do now. `LocalPlayer` offers those up to `Play`.
enum class Interaction : std::uint8_t {
    Nothing,
    Drive,
    Fly,
    Sit,
    Stand,
    Leave,
    Play,
    Ride, ///< As a passenger.
    Race,
    Use,
    PickUp,
    PutDown,
    Answer
};

/// The local player: an avatar, one vehicle of each kind, and the rules for changing between them.
class LocalPlayer {
public:
    explicit LocalPlayer(const WorldPtr& world) : m_world(world) { fitVehicles(*world); }

    /// The player stays, unless the ground has risen or something solid now stands there.
    void replaceWorld(WorldPtr world);

    /// On foot unless `by` names a vehicle, which then comes along.
    void placeAt(Vec3 feet, float heading, std::optional<VehicleKind> by = {});

    /// Advances by `kStep`. `others` are in the way, on foot and in a vehicle.
    void step(const MoveInput& input, std::span<const Obstacle> others = {});

    /// They are borrowed until the next call.
    void setMovingSolids(std::span<const MovingSolid> solids)
    {
        m_avatar.body().collisionScene().setMoving(solids);
    }

    /// Adds the vehicles that stand about.
    void addParked(std::vector<Obstacle>& obstacles) const;

    /// After a step in a vehicle: what the bodies that it hit have done to it.
    void recoil(Vec2 by, Vec2 velocity);

    Interaction offer() const;
    /// To the vehicle or the seat that it offers, if the player faces that. Otherwise infinite.
    float distanceToOffer() const;
    void use();

    /// Brings the car that was last driven to the nearest free ground beside a player on foot.
    void summon();
    /// Sends every plane but the one that is being flown back to its parking.
    void parkPlanes();
    void gesture(Gesture gesture) { m_avatar.gesture(gesture); }

    /// Puts the player in a passenger seat, until they are next placed.
    void carry(const PlayerPose::Ride& ride);

    /// The vehicle that was last left or summoned, unless it is ridden or back where it began.
    const std::optional<ParkedVehicle>& parked() const { return m_parked; }

    /// How hard their vehicle met something in the last step, in metres a second.
    float impact() const { return m_aboard ? vehicle(*m_aboard).impact() : 0; }

    /// Where to start again, a moment after a crash or a sinking. If the room does not grant that,
    /// it is the spawn a moment later.
    std::optional<Place> takeRecovery();

    /// Somewhere near that the player could stand: not in the air or on a seat.
    const Place& lastFoothold() const { return m_foothold; }

    Activity activity() const;
    const PlayerPose& pose() const { return m_pose; }

    /// The pose at `share` of the way from the step before to the latest.
    PlayerPose drawnPose(float share) const { return m_previous.towards(m_pose, share); }

    const Avatar& avatar() const { return m_avatar; }
    const CollisionScene& collisionScene() const { return m_avatar.body().collisionScene(); }
    /// The car that is being driven, or last was.
    const Car& car() const { return std::get<Car>(m_vehicles[std::to_underlying(m_lastCar)]); }
    Car& car() { return std::get<Car>(m_vehicles[std::to_underlying(m_lastCar)]); }
    const Vehicle& vehicle(VehicleKind kind) const;
    GameEvents& events() { return m_events; }
    const GameEvents& events() const { return m_events; }

private:
    const Content& content() const { return *m_world->content; }
    Vehicle& mutableVehicle(VehicleKind kind) { return const_cast<Vehicle&>(vehicle(kind)); }
    void fitVehicles(const World& before);
    void board(std::optional<VehicleKind> kind);
    void bring(VehicleKind kind, Vec3 position, float heading);
    void park(VehicleKind kind);
    void noteParked(VehicleKind kind);
    void walk(const MoveInput& input, std::span<const Obstacle> others);
    void ride(VehicleKind kind, const VehicleInput& input, std::span<const Obstacle> others);
    void alight(VehicleKind kind);
    Vec2 awayFromVehicles() const;
    std::optional<Seat> seatInReach() const;
    std::optional<VehicleKind> vehicleInReach() const;
    void refreshPose();
    /// The same, with no glide from the last.
    void snapPose();
    Obstacle obstacleOf(VehicleKind kind) const;

    WorldPtr m_world;
    Avatar m_avatar{m_world};
    std::vector<std::variant<Car, Plane>> m_vehicles; ///< By kind.
    VehicleKind m_lastCar = VehicleKind::Car;
    std::array<bool, kMostVehicleKinds> m_present{};
    std::optional<VehicleKind> m_aboard;
    std::optional<PlayerPose::Ride> m_ride;
    std::optional<ParkedVehicle> m_parked;
    Place m_foothold;
    Place m_dryGround; ///< Where the car last stood well above the sea.
    Seconds m_wreckedFor{};
    bool m_recovering = false;
    bool m_turningBack = false;

    PlayerPose m_previous;
    PlayerPose m_pose;
    GameEvents m_events{32};
};

} // namespace sf
