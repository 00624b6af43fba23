#include "world/Air.h"

namespace sf {

Weather Air::weatherAt(Seed seed, Seconds time) const
{
    constexpr std::int64_t kFairSpells = 2;
    constexpr float kChangeShare = 0.2F;
    const auto weatherOf = [&](std::int64_t spell) {
        const float drawn = unitOf(mixed(mixed(seed, "weather"), spell));
        if (spell < kFairSpells || drawn >= rainShare + mistShare)
            return Weather();
        return drawn < rainShare ? Weather{.rain = 1} : Weather{.mist = 1};
    };
    const double spells = time / kSpell;
    const auto spell = static_cast<std::int64_t>(spells);
    const Weather from = weatherOf(spell - 1);
    const Weather to = weatherOf(spell);
    const float share = ramp(0, kChangeShare, static_cast<float>(spells - std::floor(spells)));
    return {std::lerp(from.rain, to.rain, share), std::lerp(from.mist, to.mist, share)};
}

Daylight overcast(Daylight clear, Weather weather)
{
    const float cloud = std::min(weather.rain + weather.mist, 1.0F);
    if (cloud == 0)
        return clear;
    const auto greyed = [](Colour colour, float share) {
        return glm::mix(
            colour, Colour(0.94F, 0.99F, 1.06F) * (colour.r + colour.g + colour.b) / 3.0F, share);
    };
    const Colour haze = greyed(clear.horizon, 0.8F) * (1 - 0.26F * weather.rain);
    clear.zenith = glm::mix(clear.zenith, haze * (0.94F - 0.12F * weather.rain), cloud);
    clear.glow = glm::mix(clear.glow, haze, 0.5F * cloud + 0.4F * weather.rain);
    clear.horizon = glm::mix(clear.horizon, haze, cloud);
    clear.fromSky = greyed(clear.fromSky, 0.5F * cloud) + clear.direct * 0.14F * weather.mist;
    clear.fromBelow = greyed(clear.fromBelow, 0.5F * cloud) * (1 - 0.25F * weather.rain);
    clear.direct = greyed(clear.direct, 0.5F * cloud) * (1 - 0.6F * cloud - 0.2F * weather.rain);
    return clear;
}

float sightIn(Weather weather, float clear)
{
    constexpr float kInRain = 300;
    constexpr float kInMist = 130;
    // It is the haze, and not the distance, that grows evenly.
    const float haze = 1 + weather.rain * std::max(clear / kInRain - 1, 0.0F) +
                       weather.mist * std::max(clear / kInMist - 1, 0.0F);
    return clear / haze;
}

} // namespace sf
