#include "room/Room.h"

namespace sf {

// Passengers and parked vehicles. A passenger makes no moves: the room carries them with the
// driver.

namespace {

/// From a player to the middle of a vehicle that they get into, beyond its length.
constexpr float kFarthestBoarding = 6;

/// A summoned car stands a few metres off, and the player's own move may still be on its way.
constexpr float kFarthestParked = 20;

bool airborne(const World& world, const Posture& posture)
{
    constexpr float kHighestAlighting = 3;
    return posture.stance == Stance::Flying &&
           posture.feet.y > world.onSurface(flat(posture.feet)).y + kHighestAlighting;
}

} // namespace

bool Room::grant(Occupant& player, message::Ride request)
{
    if (!request.driver) {
        if (!player.driver || airborne(*m_world, m_players[*player.driver]->move.posture))
            return false;
        letOut(player, m_players[*player.driver]->move.posture);
        return true;
    }
    if (!present(*request.driver) || !player.combatant.canStrike())
        return false;
    Occupant& driver = *m_players[*request.driver];
    const std::optional<VehicleKind> kind = driver.move.posture.vehicle(*m_world->content);
    const Vec3 from = player.move.posture.feet;
    const Vec3 to = driver.move.posture.feet;
    if (!kind || driver.passenger ||
        glm::distance(from, to) > (*m_world->content)[*kind].halfLength + kFarthestBoarding ||
        wallBetween(player, from, to))
        return false;
    setDriver(player, &driver);
    return true;
}

bool Room::grant(Occupant& player, const message::Park& request)
{
    const std::optional<ParkedVehicle>& vehicle = request.vehicle;
    if (vehicle && glm::distance(vehicle->position, player.move.posture.feet) > kFarthestParked)
        return false;
    changeAppearance(player, [&](message::Appearance& it) { it.parked = vehicle; });
    return true;
}

void Room::setDriver(Occupant& passenger, Occupant* driver)
{
    if (passenger.driver)
        m_players[*passenger.driver]->passenger.reset();
    passenger.driver = driver ? std::optional(driver->id) : std::nullopt;
    passenger.combatant.passenger = driver != nullptr;
    changeAppearance(passenger, [&](message::Appearance& it) { it.driver = passenger.driver; });
    passenger.outbox.add(m_interest.appearanceOf(passenger.id));
    if (!driver)
        return;
    driver->passenger = passenger.id;
    carryPassenger(*driver);
}

void Room::carryPassenger(const Occupant& driver)
{
    if (!driver.passenger)
        return;
    Occupant& passenger = *m_players[*driver.passenger];
    const Posture& vehicle = driver.move.posture;
    if (!isAboard(vehicle.stance))
        return letOut(passenger, passenger.move.posture);
    passenger.move.clientTick = driver.move.clientTick;
    passenger.move.posture = {
        .feet = vehicle.feet, .heading = vehicle.heading, .stance = Stance::Sitting};
    publish(passenger);
    moved(passenger, false);
}

/// At its right side, or where it is if a wall is in the way. From the air, on open ground below.
void Room::letOut(Occupant& passenger, const Posture& vehicle)
{
    constexpr float kBeside = 1.9F;
    if (airborne(*m_world, vehicle))
        return putDown(passenger, flat(vehicle.feet), vehicle.heading);
    Vec3 feet = lifted(m_world->bounds().nearestTo(flat(vehicle.feet) +
                                                   rightOf(directionOf(vehicle.heading)) * kBeside),
                       vehicle.feet.y);
    feet.y = std::max(feet.y, m_world->floorUnder(feet));
    const bool barred = wallBetween(passenger, vehicle.feet, feet, Walls::kWalker);
    place(passenger, barred ? vehicle.feet : feet, vehicle.heading, {}, false);
}

} // namespace sf
