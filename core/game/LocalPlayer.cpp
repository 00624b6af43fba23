#include "game/LocalPlayer.h"

#include "game/Chessboard.h"

namespace sf {

constexpr float kSeatReach = 1.7F;
constexpr float kBoardingReach = 2.2F;
constexpr float kFastestAlighting = 8;
constexpr Seconds kWreckPause{1.5};

Obstacle outlineOf(const VehicleRules& rules, const VehiclePose& pose)
{
    return {pose.position, pose.heading, rules.halfLength, rules.outlineRadius};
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

const Vehicle& LocalPlayer::vehicle(VehicleKind kind) const
{
    return *std::visit([](const Vehicle& it) { return &it; }, m_vehicles[std::to_underlying(kind)]);
}

/// Gives vehicles the world's rules. They stay where they are unless their parking has moved. The
/// first kind that differs from `before`, and all after it, are made anew.
void LocalPlayer::fitVehicles(const World& before)
{
    const auto same = [](const VehicleRules& a, const VehicleRules& b) {
        return a.name == b.name && a.flies == b.flies;
    };
    const std::vector<VehicleRules>& all = content().vehicles;
    const std::size_t kept =
        std::ranges::mismatch(all, before.content->vehicles, same).in1 - all.begin();
    while (m_vehicles.size() > kept)
        m_vehicles.pop_back();
    if (std::to_underlying(m_lastCar) >= kept)
        m_lastCar = VehicleKind::Car;
    if (m_aboard && std::to_underlying(*m_aboard) >= kept)
        m_aboard.reset();

    for (const VehicleKind kind : content().allVehicles()) {
        const VehicleRules& rules = content()[kind];
        const auto spotIn = [&](const World& version) {
            return version.parking[std::to_underlying(kind)].transform(
                [&](const Place& place) { return Vec4(version.positionOf(place), place.heading); });
        };
        const bool isNew = std::to_underlying(kind) == m_vehicles.size();
        if (isNew && rules.flies)
            m_vehicles.emplace_back(Plane(rules));
        else if (isNew)
            m_vehicles.emplace_back(Car(rules));
        mutableVehicle(kind).replaceRules(rules);
        if (isNew || (m_aboard != kind && spotIn(before) != spotIn(*m_world)))
            park(kind);
    }
}

void LocalPlayer::board(std::optional<VehicleKind> kind)
{
    m_aboard = kind;
    if (m_parked && m_parked->kind == kind)
        m_parked.reset();
    if (kind && !content()[*kind].flies)
        m_lastCar = *kind;
}

void LocalPlayer::bring(VehicleKind kind, Vec3 position, float heading)
{
    mutableVehicle(kind).placeAt(position, heading, m_avatar.body().collisionScene());
    m_present[std::to_underlying(kind)] = true;
}

void LocalPlayer::park(VehicleKind kind)
{
    m_present[std::to_underlying(kind)] = false;
    if (m_parked && m_parked->kind == kind)
        m_parked.reset();
    if (const std::optional<Place>& parking = m_world->parking[std::to_underlying(kind)])
        bring(kind, m_world->positionOf(*parking), parking->heading);
}

void LocalPlayer::noteParked(VehicleKind kind)
{
    const VehiclePose& pose = vehicle(kind).pose();
    m_parked = {kind, pose.position, pose.heading, pose.pitch, pose.roll};
}

void LocalPlayer::carry(const PlayerPose::Ride& ride)
{
    m_ride = ride;
    m_avatar.body().collisionScene().follow(flat(ride.pose.position));
    snapPose();
}

void LocalPlayer::parkPlanes()
{
    for (const VehicleKind kind : content().allVehicles()) {
        if (content()[kind].flies && m_aboard != kind)
            park(kind);
    }
}

void LocalPlayer::replaceWorld(WorldPtr world)
{
    const WorldPtr before = std::exchange(m_world, std::move(world));
    CollisionScene& scene = m_avatar.body().collisionScene();
    scene.replaceWorld(m_world);
    const std::optional<VehicleKind> wasAboard = m_aboard;
    m_ride.reset();
    m_parked.reset();
    fitVehicles(*before);

    const AvatarPose pose = m_pose.avatar;
    const Vec3 feet = m_world->footingFor(pose.feet);
    if (glm::distance(feet, pose.feet) > 0.3F || m_aboard != wasAboard)
        placeAt(feet, pose.heading, m_aboard);
    else if (!m_aboard && !m_avatar.seated() && m_avatar.body().grounded())
        m_avatar.placeAt(feet, pose.heading);
    scene.follow(flat(feet));
    snapPose();
}

void LocalPlayer::placeAt(Vec3 feet, float heading, std::optional<VehicleKind> by)
{
    // A vehicle is never left in the air or under the sea.
    if (m_aboard == m_lastCar && !car().wrecked() && car().grounded())
        car().halt();
    else if (m_aboard)
        park(*m_aboard);

    m_ride.reset();
    board(by);
    parkPlanes();
    m_wreckedFor = {};
    m_recovering = false;
    m_avatar.placeAt(feet, heading);
    if (by)
        bring(*by, feet, heading);
    m_foothold = m_dryGround = {.at = flat(feet), .heading = heading};
    if (!by)
        m_foothold.y = feet.y;
    snapPose();
}

void LocalPlayer::step(const MoveInput& input, std::span<const Obstacle> others)
{
    if (m_aboard)
        ride(*m_aboard, input.vehicle, others);
    else if (!m_ride)
        walk(input, others);
    m_previous = m_pose;
    refreshPose();

    bool turningBack =
        activity() == Activity::Swimming && m_world->beyondBoundary(flat(m_pose.avatar.feet)) > 0;
    if (m_aboard && activity() == Activity::Flying)
        turningBack = std::get<Plane>(m_vehicles[std::to_underlying(*m_aboard)]).turningBack();
    if (turningBack && !m_turningBack)
        m_events.push(GameEvent::TurnedBack);
    m_turningBack = turningBack;
}

void LocalPlayer::walk(const MoveInput& input, std::span<const Obstacle> others)
{
    const CharacterController& body = m_avatar.body();
    const float stride = m_avatar.pose().stride;
    const bool wasGrounded = body.grounded();
    m_avatar.step(input, awayFromVehicles(), others);
    if (!body.grounded())
        return;
    m_foothold = {.at = flat(body.feet()), .heading = m_avatar.pose().heading, .y = body.feet().y};
    if (!wasGrounded || (stride < kPi) != (m_avatar.pose().stride < kPi))
        m_events.push(body.feet().y < m_world->waterAt(body.feet()) ? GameEvent::Splash
                                                                    : GameEvent::Step);
}

void LocalPlayer::addParked(std::vector<Obstacle>& obstacles) const
{
    for (const VehicleKind kind : content().allVehicles()) {
        if (m_present[std::to_underlying(kind)] && kind != m_aboard)
            obstacles.push_back(obstacleOf(kind));
    }
}

void LocalPlayer::recoil(Vec2 by, Vec2 velocity)
{
    if (!m_aboard || by == Vec2(0))
        return;
    mutableVehicle(*m_aboard).deflect(lifted(by, 0), 0, velocity);
    refreshPose();
}

void LocalPlayer::ride(VehicleKind kind, const VehicleInput& input,
                       std::span<const Obstacle> others)
{
    Vehicle& ridden = mutableVehicle(kind);
    const int bottles = car().bottles();
    const auto [carriedBy, turn] = collisionScene().driftUnder(ridden.pose().position);
    ridden.deflect(carriedBy, turn);
    ridden.setObstacles(others);
    ridden.step(input, kStepSeconds, m_avatar.body().collisionScene());
    if (car().bottles() != bottles)
        m_events.push(car().bottles() > bottles ? GameEvent::BottleEarned : GameEvent::Boosted);

    if (ridden.impact() > 0 && !ridden.wrecked())
        m_events.push(GameEvent::Crashed);
    const VehiclePose& pose = ridden.pose();
    if (ridden.wrecked()) {
        if (m_wreckedFor == Seconds::zero())
            m_events.push(GameEvent::Wrecked);
        m_wreckedFor += kStep;
    } else if (ridden.grounded()) {
        m_foothold = {.at = flat(pose.position), .heading = pose.heading, .y = pose.position.y};
        if (pose.position.y > m_world->waterAt(pose.position) + 1)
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
    if (content()[*m_aboard].flies)
        place = m_world->parking[std::to_underlying(*m_aboard)].value_or(place);
    place.by = m_aboard;
    if (std::exchange(m_recovering, true))
        place = m_world->places.front();
    return place;
}

Vec2 LocalPlayer::awayFromVehicles() const
{
    constexpr float kFirmness = 25;
    Vec2 velocity{};
    for (const VehicleKind kind : content().allVehicles()) {
        const Obstacle outline = obstacleOf(kind);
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

std::optional<VehicleKind> LocalPlayer::vehicleInReach() const
{
    // The lower ray finds the wall under a window.
    constexpr std::array kHeights{0.7F, 1.4F};
    const Vec3 feet = m_avatar.body().feet();
    std::optional<VehicleKind> nearest;
    float least = kBoardingReach;
    for (const VehicleKind kind : content().allVehicles()) {
        const Obstacle outline = obstacleOf(kind);
        const Vec2 offset = outline.offsetTo(feet);
        const float gap = glm::length(offset) - outline.radius;
        const Vec3 side = lifted(flat(feet) - offset, outline.position.y);
        const auto blocked = [&](float height) {
            return collisionScene().castRay(feet + kUp * height, side + kUp * height).has_value();
        };
        if (m_present[std::to_underlying(kind)] && gap < least &&
            std::ranges::none_of(kHeights, blocked)) {
            least = gap;
            nearest = kind;
        }
    }
    return nearest;
}

Interaction LocalPlayer::offer() const
{
    if (m_ride) {
        const VehiclePose& pose = m_ride->pose;
        return glm::length(pose.velocity) < kFastestAlighting ? Interaction::Leave
                                                              : Interaction::Nothing;
    }
    if (m_aboard) {
        const Vehicle& ridden = vehicle(*m_aboard);
        const bool slow = glm::length(ridden.pose().velocity) < kFastestAlighting;
        return ridden.grounded() && !ridden.wrecked() && slow ? Interaction::Leave
                                                              : Interaction::Nothing;
    }
    if (m_avatar.seated())
        return Interaction::Stand;
    if (const std::optional<VehicleKind> kind = vehicleInReach())
        return content()[*kind].flies ? Interaction::Fly : Interaction::Drive;
    const std::optional<Seat> seat = m_avatar.body().grounded() ? seatInReach() : std::nullopt;
    if (!seat)
        return Interaction::Nothing;
    return m_world->chess && Chessboard{*m_world->chess}.sideAt(seat->position) ? Interaction::Play
                                                                                : Interaction::Sit;
}

void LocalPlayer::snapPose()
{
    refreshPose();
    m_previous = m_pose;
}

Obstacle LocalPlayer::obstacleOf(VehicleKind kind) const
{
    return outlineOf(content()[kind], vehicle(kind).pose());
}

float LocalPlayer::distanceToOffer() const
{
    const AvatarPose& own = pose().avatar;
    Vec2 offset{};
    float radius = 0;
    if (const std::optional<VehicleKind> kind = vehicleInReach()) {
        const Obstacle outline = obstacleOf(*kind);
        offset = -outline.offsetTo(own.feet);
        radius = outline.radius;
    } else if (const std::optional<Seat> seat = seatInReach()) {
        offset = flat(seat->position - own.feet);
    }
    return glm::dot(offset, directionOf(own.heading)) > 0 ? glm::length(offset) - radius
                                                          : kInfinity;
}

void LocalPlayer::use()
{
    const Interaction offered = offer();
    if (offered == Interaction::Drive || offered == Interaction::Fly) {
        board(vehicleInReach());
        m_avatar.body().collisionScene().follow(flat(vehicle(*m_aboard).pose().position));
        m_events.push(GameEvent::Boarded);
    } else if (offered == Interaction::Leave && m_aboard) {
        alight(*m_aboard);
    } else if (offered != Interaction::Nothing) {
        m_avatar.sitOn(offered == Interaction::Stand ? std::nullopt : seatInReach());
    }
    snapPose();
}

void LocalPlayer::alight(VehicleKind kind)
{
    mutableVehicle(kind).halt();
    const VehiclePose& pose = vehicle(kind).pose();
    const Vec3 chest = pose.position + kUp * 1.2F;
    const float apart = outlineOf(content()[kind], pose).radius + 0.3F;
    const Vec3 left = lifted(-rightOf(directionOf(pose.heading)) * apart, 0);
    const float leftward = collisionScene().sweepBall(chest, chest + left, 0.4F);
    const float rightward = collisionScene().sweepBall(chest, chest - left, 0.4F);
    Vec3 feet = pose.position + left * (leftward >= rightward ? leftward : -rightward);
    feet.y = std::max(feet.y, collisionScene().floorUnder(feet));
    m_avatar.placeAt(feet, pose.heading);
    m_aboard.reset();
    noteParked(kind);
    m_events.push(GameEvent::Boarded);
}

void LocalPlayer::summon()
{
    if (m_aboard || m_ride)
        return;
    const Vec3 feet = m_avatar.body().feet();
    const float heading = m_avatar.pose().heading;
    // Metres to the right and behind, the handiest first.
    constexpr std::array<Vec2, 8> kSpots{
        {{2.4F, -1}, {-2.4F, -1}, {0, -4}, {0, 4}, {4, -4}, {-4, -4}, {4, 3}, {-4, 3}}};
    for (const Vec2 spot : kSpots) {
        const Vec3 at = feet + lifted(turned(spot, heading), 0);
        Car trial = car();
        trial.placeAt(at, heading, m_avatar.body().collisionScene());
        const Vec3 stands = trial.pose().position;
        if (trial.standsFree(collisionScene()) && std::abs(stands.y - feet.y) < 1.2F &&
            m_world->bounds().distanceTo(flat(stands)) == 0 && !m_world->interiorAt(stands + kUp) &&
            !collisionScene().castRay(feet + kUp, stands + kUp)) {
            bring(m_lastCar, at, heading);
            noteParked(m_lastCar);
            m_events.push(GameEvent::Summoned);
            snapPose();
            return;
        }
    }
    m_events.push(GameEvent::NoRoomForCar);
}

Activity LocalPlayer::activity() const
{
    if (m_ride)
        return content()[m_ride->kind].flies ? Activity::Flying : Activity::Driving;
    if (m_aboard && content()[*m_aboard].flies)
        return Activity::Flying;
    if (m_aboard)
        return car().boosting() ? Activity::Boosting : Activity::Driving;
    if (m_avatar.body().swimming())
        return Activity::Swimming;
    if (m_avatar.seated())
        return Activity::Sitting;
    return m_avatar.waving() ? Activity::Waving : Activity::Walking;
}

void LocalPlayer::refreshPose()
{
    m_pose = {.avatar = m_avatar.pose(), .aboard = m_aboard, .ride = m_ride};
    for (const VehicleKind kind : content().allVehicles()) {
        if (m_present[std::to_underlying(kind)])
            m_pose.vehicles[std::to_underlying(kind)] = vehicle(kind).pose();
    }
    if (m_aboard || m_ride) {
        const VehiclePose& pose = m_ride ? m_ride->pose : vehicle(*m_aboard).pose();
        m_pose.avatar = {.feet = pose.position,
                         .velocity = pose.velocity,
                         .heading = pose.heading,
                         .sitting = 1};
    }
}

} // namespace sf
