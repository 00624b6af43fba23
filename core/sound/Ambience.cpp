#include "sound/Ambience.h"

namespace sf {

Ambience Ambience::around(const LocalPlayer& player, float metresInland, float hour,
                          Weather weather)
{
    const World& world = player.collisionScene().world();
    const PlayerPose& pose = player.pose();
    const Vec3 feet = pose.avatar.feet;
    const float speed = glm::length(pose.avatar.velocity);
    const float outdoors = world.interiorAt(feet + kUp) ? 0.3F : 1;
    Ambience ambience{.sea = ramp(32, -4, metresInland) * ramp(70, 10, feet.y),
                      .rush = ramp(15, 70, speed),
                      .rain = weather.rain * outdoors,
                      .night = daylightAt(hour).lamps};
    for (const auto& [sound, at, radius, level] : world.air.sources) {
        // From a plane, nothing on the ground is heard.
        const float heard =
            level * ramp(radius, radius / 2, glm::distance(flat(at), flat(feet))) *
            (sound == NatureSound::Wind ? 1
                                        : ramp(50, 15, feet.y - world.onSurface(flat(feet)).y)) *
            (sound == NatureSound::Cave ? 1 : outdoors);
        float& loudest = ambience.nature[std::to_underlying(sound)];
        loudest = std::max(loudest, heard);
    }
    if (pose.vehicle()) {
        const bool car = player.activity() != Activity::Flying;
        ambience.engine = 0.55F + 0.45F * ramp(0, 25, speed);
        ambience.engineHz = car ? 36 + 15 * std::sqrt(speed) : 48 + 1.1F * speed;
        ambience.skid = car && pose.aboard && player.car().drifting() ? 1 : 0;
    }
    return ambience;
}

} // namespace sf
