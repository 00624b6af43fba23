#include "core/Playing.h"

#include "base/Format.h"
#include "support/Worlds.h"

namespace sf::test {
namespace {

float keyFor(float error, float tolerance)
{
    return std::abs(error) > tolerance ? std::copysign(1.0F, error) : 0;
}

} // namespace

Playing::Playing(const WorldPtr& forWorld, std::optional<VehicleKind> by)
    : world(forWorld), player(world), journal(world)
{
    Place spawn = world->places.front();
    spawn.by = by;
    goTo(spawn);
}

void Playing::goTo(const Place& place)
{
    player.placeAt(world->positionOf(place), place.heading, place.by);
}

void Playing::step(const MoveInput& intent)
{
    player.step(intent);
    journal.observe(feet(), player.activity(), kStep, player.events());
    collectEvents();
    if (const std::optional<Place> recovery = player.takeRecovery())
        goTo(*recovery);
}

void Playing::hold(const MoveInput& intent, float seconds)
{
    for (long steps = std::lround(seconds / kStep.count()); steps > 0; --steps)
        step(intent);
}

bool Playing::holdUntil(const MoveInput& intent, float seconds, const std::function<bool()>& done)
{
    for (long steps = std::lround(seconds / kStep.count()); steps > 0 && !done(); --steps)
        step(intent);
    return done();
}

bool Playing::walkThrough(const std::vector<Vec2>& points)
{
    for (const Vec2 point : points) {
        const auto left = [&] { return glm::distance(flat(feet()), point); };
        // At least a metre a second.
        for (int steps = static_cast<int>(left() + 2) * 60; left() > 0.3F; --steps) {
            if (steps == 0)
                return false;
            step({.direction = glm::normalize(point - flat(feet()))});
        }
    }
    return true;
}

VehicleInput Playing::keysTowards(Vec3 target) const
{
    const AvatarPose& pose = player.pose().avatar;
    const float turn = turnBetween(pose.heading, headingOf(flat(target - pose.feet)));
    return {.throttle = 1,
            .steer = keyFor(-turn, 0.1F),
            .climb = keyFor(target.y - pose.feet.y - pose.velocity.y / 2, 4)};
}

int Playing::count(GameEvent event)
{
    collectEvents();
    return static_cast<int>(std::ranges::count(m_events, event));
}

void Playing::collectEvents()
{
    while (!player.events().empty())
        m_events.push_back(player.events().pop());
}

std::string thinWall(float distance)
{
    return "[prefab.wall]\nparts = [{ shape = 'box', size = [500, 90, 0.05], colour = '#888888' "
           "}]" +
           piece("wall", {0, -distance});
}

} // namespace sf::test
