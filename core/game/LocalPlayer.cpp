#include "game/LocalPlayer.h"

#include "game/Chessboard.h"

namespace sf {
namespace {

constexpr float kSeatReach = 1.7F;
constexpr float kBoardingReach = 2.2F;
constexpr float kFastestAlighting = 8;
constexpr Seconds kWreckPause{1.5};

} // namespace

Obstacle outlineOf(VehicleKind kind, const VehiclePose& pose)
{
    return kind == VehicleKind::Car ? Obstacle{pose.position, pose.heading, 1.1F, 1.3F}
                                    : Obstacle{pose.position, pose.heading, 2.4F, 1.05F};
}

PlayerPose PlayerPose::towards(const PlayerPose& next, float share) const
{
    PlayerPose between = next;
    between.avatar = avatar.towards(next.avatar, share);
    for (std::size_t index = 0; index < vehicles.size(); ++index) {
        if (vehicles[index] && next.vehicles[index])
            between.vehicles[index] = vehicles[index]->towards(*next.vehicles[index], share);
    }
    return between;
}

LocalPlayer::LocalPlayer(const WorldPtr& world) : m_world(world), m_avatar(world)
{
    for (const VehicleKind kind : kVehicleKinds)
        park(kind);
}

Vehicle& LocalPlayer::vehicle(VehicleKind kind)
{
    return kind == VehicleKind::Car ? static_cast<Vehicle&>(m_car) : m_plane;
}

const Vehicle& LocalPlayer::vehicle(VehicleKind kind) const
{
    return kind == VehicleKind::Car ? static_cast<const Vehicle&>(m_car) : m_plane;
}

void LocalPlayer::bring(VehicleKind kind, Vec3 position, float heading)
{
    vehicle(kind).placeAt(position, heading, m_avatar.body().collisionScene());
    m_present[std::to_underlying(kind)] = true;
}

void LocalPlayer::park(VehicleKind kind)
{
    m_present[std::to_underlying(kind)] = false;
    if (const std::optional<Place>& parking = m_world->parking[std::to_underlying(kind)])
        bring(kind, m_world->positionOf(*parking), parking->heading);
}

void LocalPlayer::replaceWorld(WorldPtr world)
{
    const WorldPtr before = std::exchange(m_world, std::move(world));
    CollisionScene& collisionScene = m_avatar.body().collisionScene();
    collisionScene.replaceWorld(m_world);
    for (const VehicleKind kind : kVehicleKinds) {
        const auto spotIn = [&](const World& version) {
            return version.parking[std::to_underlying(kind)].transform(
                [&](const Place& place) { return Vec4(version.positionOf(place), place.heading); });
        };
        if (m_aboard != kind && spotIn(*before) != spotIn(*m_world))
            park(kind);
    }
    const AvatarPose pose = m_pose.avatar;
    const Vec2 at = glm::clamp(flat(pose.feet), m_world->bounds().min, m_world->bounds().max);
    const Vec3 feet = lifted(at, std::max(pose.feet.y, m_world->onGround(at).y));
    if (glm::distance(feet, pose.feet) > 0.3F)
        placeAt(feet, pose.heading, m_aboard);
    else if (!m_aboard && !m_avatar.seated() && m_avatar.body().grounded())
        m_avatar.placeAt(feet, pose.heading);
    collisionScene.follow(at);
    refreshPose();
    m_previous = m_pose;
}

void LocalPlayer::placeAt(Vec3 feet, float heading, std::optional<VehicleKind> by)
{
    // A vehicle is never left in the air or under the sea.
    if (m_aboard == VehicleKind::Car && !m_car.wrecked() && m_car.grounded())
        m_car.halt();
    else if (m_aboard)
        park(*m_aboard);
    if (by != VehicleKind::Plane)
        park(VehicleKind::Plane);
    m_aboard = by;
    m_wreckedFor = {};
    m_avatar.placeAt(feet, heading);
    if (by)
        bring(*by, feet, heading);
    m_foothold = m_dryGround = {.at = flat(feet), .heading = heading};
    if (!by)
        m_foothold.y = feet.y;
    refreshPose();
    m_previous = m_pose;
}

void LocalPlayer::step(const MoveInput& intent, std::span<const Obstacle> others)
{
    m_car.setObstacles(others);
    if (m_aboard)
        ride(*m_aboard, intent.input);
    else
        walk(intent, others);
    m_previous = m_pose;
    refreshPose();

    const bool turningBack = m_aboard == VehicleKind::Plane
                                 ? m_plane.turningBack()
                                 : activity() == Activity::Swimming &&
                                       m_world->beyondBoundary(flat(m_pose.avatar.feet)) > 0;
    if (turningBack && !m_turningBack)
        m_events.push(GameEvent::TurnedBack);
    m_turningBack = turningBack;
}

void LocalPlayer::walk(const MoveInput& intent, std::span<const Obstacle> others)
{
    const CharacterController& body = m_avatar.body();
    const float stride = m_avatar.pose().stride;
    const bool wasGrounded = body.grounded();
    m_avatar.step(intent, awayFromVehicles(), others);
    if (!body.grounded())
        return;
    m_foothold = {.at = flat(body.feet()), .heading = m_avatar.pose().heading, .y = body.feet().y};
    if (!wasGrounded || (stride < kPi) != (m_avatar.pose().stride < kPi))
        m_events.push(body.feet().y < m_world->terrain.seaLevel() ? GameEvent::Splash : GameEvent::Step);
}

void LocalPlayer::ride(VehicleKind kind, const VehicleInput& input)
{
    Vehicle& ridden = vehicle(kind);
    const int bottles = m_car.bottles();
    ridden.step(input, static_cast<float>(kStep.count()), m_avatar.body().collisionScene());
    if (m_car.bottles() != bottles)
        m_events.push(m_car.bottles() > bottles ? GameEvent::BottleEarned : GameEvent::Boosted);

    const VehiclePose& pose = ridden.pose();
    if (ridden.wrecked()) {
        if (m_wreckedFor == Seconds::zero())
            m_events.push(GameEvent::Wrecked);
        m_wreckedFor += kStep;
    } else if (ridden.grounded()) {
        m_foothold = {.at = flat(pose.position), .heading = pose.heading, .y = pose.position.y};
        if (pose.position.y > m_world->terrain.seaLevel() + 1)
            m_dryGround = m_foothold;
    }
}

std::optional<Place> LocalPlayer::takeRecovery()
{
    if (!m_aboard || m_wreckedFor < kWreckPause)
        return std::nullopt;
    m_wreckedFor = kStep;
    Place place = m_dryGround;
    place.heading += kPi;
    if (m_aboard == VehicleKind::Plane)
        place = m_world->parking[std::to_underlying(VehicleKind::Plane)].value_or(place);
    place.by = m_aboard;
    return place;
}

Vec2 LocalPlayer::awayFromVehicles() const
{
    constexpr float kFirmness = 25;
    Vec2 velocity{};
    for (const VehicleKind kind : kVehicleKinds) {
        const Obstacle outline = outlineOf(kind, vehicle(kind).pose());
        const Vec2 offset = outline.offsetTo(m_avatar.body().feet());
        const float distance = glm::length(offset);
        const float depth = outline.radius - distance;
        if (m_present[std::to_underlying(kind)] && depth > 0 && distance > 0)
            velocity += offset / distance * depth * kFirmness;
    }
    return velocity;
}

std::optional<Seat> LocalPlayer::seatInReach() const
{
    const Vec3 knees = m_avatar.body().feet() + kUp * 0.5F;
    std::optional<Seat> nearest;
    float least = kSeatReach;
    m_world->seatGrid.forEachIn(Rect::around(flat(knees), kSeatReach), [&](std::size_t index) {
        const Seat& seat = m_world->seats[index];
        const float distance = glm::distance(seat.position, knees);
        if (distance < least && !collisionScene().castRay(knees + kUp, seat.position + kUp)) {
            least = distance;
            nearest = seat;
        }
    });
    return nearest;
}

bool LocalPlayer::canBoard(VehicleKind kind) const
{
    // The lower ray finds the wall under a window.
    constexpr std::array kHeights{0.7F, 1.4F};
    const Obstacle outline = outlineOf(kind, vehicle(kind).pose());
    const Vec3 feet = m_avatar.body().feet();
    const Vec2 offset = outline.offsetTo(feet);
    if (!m_present[std::to_underlying(kind)] ||
        glm::length(offset) >= outline.radius + kBoardingReach)
        return false;
    const Vec3 nearest = lifted(flat(feet) - offset, outline.position.y);
    return std::ranges::none_of(kHeights, [&](float height) {
        return collisionScene().castRay(feet + kUp * height, nearest + kUp * height).has_value();
    });
}

Interaction LocalPlayer::offer() const
{
    if (m_aboard) {
        const Vehicle& ridden = vehicle(*m_aboard);
        const bool slow = glm::length(ridden.pose().velocity) < kFastestAlighting;
        return ridden.grounded() && !ridden.wrecked() && slow ? Interaction::Leave : Interaction::Nothing;
    }
    if (m_avatar.seated())
        return Interaction::Stand;
    for (const VehicleKind kind : kVehicleKinds) {
        if (canBoard(kind))
            return kind == VehicleKind::Car ? Interaction::Drive : Interaction::Fly;
    }
    const std::optional<Seat> seat = m_avatar.body().grounded() ? seatInReach() : std::nullopt;
    if (!seat)
        return Interaction::Nothing;
    return m_world->chess && Chessboard{*m_world->chess}.sideAt(seat->position) ? Interaction::Play
                                                                                : Interaction::Sit;
}

void LocalPlayer::use()
{
    const Interaction offered = offer();
    if (offered == Interaction::Drive || offered == Interaction::Fly) {
        m_aboard = offered == Interaction::Drive ? VehicleKind::Car : VehicleKind::Plane;
        m_avatar.body().collisionScene().follow(flat(vehicle(*m_aboard).pose().position));
        m_events.push(GameEvent::Boarded);
    } else if (offered == Interaction::Leave && m_aboard) {
        alight(*m_aboard);
    } else if (offered != Interaction::Nothing) {
        m_avatar.sitOn(offered == Interaction::Stand ? std::nullopt : seatInReach());
    }
    refreshPose();
    m_previous = m_pose;
}

void LocalPlayer::alight(VehicleKind kind)
{
    vehicle(kind).halt();
    const VehiclePose& pose = vehicle(kind).pose();
    const Vec3 chest = pose.position + kUp * 1.2F;
    const float apart = outlineOf(kind, pose).radius + 0.3F;
    const Vec3 left = lifted(-rightOf(directionOf(pose.heading)) * apart, 0);
    const float leftward = collisionScene().sweepBall(chest, chest + left, 0.4F);
    const float rightward = collisionScene().sweepBall(chest, chest - left, 0.4F);
    Vec3 feet = pose.position + left * (leftward >= rightward ? leftward : -rightward);
    feet.y = std::max(feet.y, collisionScene().groundHeight(flat(feet)));
    m_avatar.placeAt(feet, pose.heading);
    m_aboard.reset();
    m_events.push(GameEvent::Boarded);
}

void LocalPlayer::summon()
{
    if (m_aboard)
        return;
    const Vec3 feet = m_avatar.body().feet();
    const float heading = m_avatar.pose().heading;
    // Metres to the right and behind, the handiest first.
    constexpr std::array<Vec2, 8> kSpots{
        {{2.4F, -1}, {-2.4F, -1}, {0, -4}, {0, 4}, {4, -4}, {-4, -4}, {4, 3}, {-4, 3}}};
    for (const Vec2 spot : kSpots) {
        const Vec3 at = feet + lifted(turned(spot, heading), 0);
        Car trial = m_car;
        trial.placeAt(at, heading, m_avatar.body().collisionScene());
        const Vec3 stands = trial.pose().position;
        if (trial.standsFree(collisionScene()) && std::abs(stands.y - feet.y) < 1.2F &&
            m_world->bounds().distanceTo(flat(stands)) == 0 && !m_world->interiorAt(stands + kUp) &&
            !collisionScene().castRay(feet + kUp, stands + kUp)) {
            bring(VehicleKind::Car, at, heading);
            m_events.push(GameEvent::Summoned);
            refreshPose();
            m_previous = m_pose;
            return;
        }
    }
    m_events.push(GameEvent::NoRoomForCar);
}

Activity LocalPlayer::activity() const
{
    if (m_aboard == VehicleKind::Plane)
        return Activity::Flying;
    if (m_aboard)
        return m_car.boosting() ? Activity::Boosting : Activity::Driving;
    if (m_avatar.body().swimming())
        return Activity::Swimming;
    if (m_avatar.seated())
        return Activity::Sitting;
    return m_avatar.waving() ? Activity::Waving : Activity::Walking;
}

void LocalPlayer::refreshPose()
{
    m_pose = {.avatar = m_avatar.pose(), .aboard = m_aboard};
    for (const VehicleKind kind : kVehicleKinds) {
        if (m_present[std::to_underlying(kind)])
            m_pose.vehicles[std::to_underlying(kind)] = vehicle(kind).pose();
    }
    if (m_aboard) {
        const VehiclePose& pose = vehicle(*m_aboard).pose();
        m_pose.avatar = {.feet = pose.position,
                         .velocity = pose.velocity,
                         .heading = pose.heading,
                         .sitting = 1};
    }
}

} // namespace sf
