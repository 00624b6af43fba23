#pragma once

#include "world/Daylight.h"

namespace sf {

/// Each is from 0 to 1.
struct Weather {
    float rain = 0;
    float mist = 0;

    bool operator==(const Weather&) const = default;
};

constexpr std::array<std::string_view, 3> kWeatherNames{"clear", "rain", "mist"};
constexpr std::array<Weather, 3> kWeathers{{{}, {.rain = 1}, {.mist = 1}}};

/// Birds give way to crickets after dark, and gulls and a town fall silent.
enum class NatureSound : std::uint8_t { Birds, Jungle, Wind, Water, Gulls, Town, Cave };
constexpr std::array<std::string_view, 7> kNatureSoundNames{"birds", "jungle", "wind", "water",
                                                            "gulls", "town",   "cave"};

/// A world's weather, and what is to be heard where.
struct Air {
    /// The weather may change this often.
    static constexpr Seconds kSpell{150};

    /// It is at its full level within half of its radius.
    struct SoundSource {
        NatureSound sound{};
        Vec3 at{};
        float radius = 0;
        float level = 1;
    };

    // Of the time.
    float rainShare = 0;
    float mistShare = 0;

    std::vector<SoundSource> sources;

    /// It follows from the room's time, so all players agree with no message. A room starts in
    /// two spells of fair weather.
    Weather weatherAt(Seed seed, Seconds time) const;
};

/// The same light under clouds or in a mist.
Daylight overcast(Daylight clear, Weather weather);

/// How far one can see, of `clear` on a clear day.
float sightIn(Weather weather, float clear);

} // namespace sf
