#include "view/FrameSetup.h"

namespace sf {

Orbit arrivalOrbit(const World& world, Vec3 feet, float heading, float distance)
{
    Orbit orbit{.heading = heading, .distance = distance};
    const auto place = std::ranges::find(world.places, flat(feet), &Place::at);
    if (place != world.places.end())
        orbit.pitch = place->pitch.value_or(orbit.pitch);
    return orbit;
}

Orbit arrivalOrbitAt(const Place& place)
{
    return {place.heading, place.pitch.value_or(Orbit().pitch)};
}

StreamingRanges rangesFrom(const Camera& camera, const Quality& quality, const World& world)
{
    StreamingRanges ranges = StreamingRanges::at(quality, world.streaming);
    const float height = camera.position.y - world.terrain.baseHeightAt(flat(camera.position));
    ranges.horizon *= 1 + 0.4F * ramp(38, 70, height) + 0.6F * ramp(70, 340, height);
    return ranges;
}

void setAtmosphere(Frame& frame, const World& world)
{
    constexpr float kSightUnderWater = 40;
    const float height = frame.camera.position.y;
    const bool submerged =
        height < world.terrain.seaLevel() && !world.hollows.floorAt(frame.camera.position);
    frame.sea = world.content->sea;
    frame.daylight = submerged ? underWater(daylightAt(frame.hour), frame.sea.underwater)
                               : overcast(daylightAt(frame.hour), frame.weather);
    frame.fogDistance = submerged ? kSightUnderWater : sightIn(frame.weather, frame.ranges.horizon);
    frame.aloft = ramp(18, 40, height - world.terrain.baseHeightAt(flat(frame.camera.position)));
}

void setCourseRings(Frame& frame, const World& world, const Journal& journal, Activity activity)
{
    frame.rings = {};
    std::optional<std::size_t> shown;
    for (std::size_t index = 0; index < world.goals.size(); ++index) {
        if ((frame.player.vehicle() || world.goals[index].race) &&
            world.goals[index].points.size() > 1 && journal.open(index, activity) &&
            (!shown || journal.tracked() == index))
            shown = index;
    }
    if (!shown)
        return;
    const Goal& goal = world.goals[*shown];
    const std::size_t next = journal.entries()[*shown].next;
    for (std::size_t at = next; at < std::min(goal.points.size(), next + frame.rings.size());
         ++at) {
        const Vec3 before = goal.points[std::max<std::size_t>(at, 1) - 1];
        const Vec3 after = goal.points[std::min(at + 1, goal.points.size() - 1)];
        frame.rings[at - next] = {goal.points[at], headingOf(flat(after - before)), goal.radius,
                                  at == next ? 1 : 0.6F};
    }
}

} // namespace sf
