#pragma once

#include "game/LocalPlayer.h"

namespace sf {

/// The sounds that go on. Levels run from 0 to 1.
struct Ambience {
    float sea = 0;
    float engine = 0;
    float engineHz = 40;
    float skid = 0;
    float rush = 0; ///< Of air, at speed.
    float rain = 0;
    float night = 0;

    std::array<float, kNatureSoundNames.size()> nature{};

    float operator[](NatureSound sound) const { return nature[std::to_underlying(sound)]; }

    /// What a player hears, `metresInland` from the waterline.
    static Ambience around(const LocalPlayer& player, float metresInland, float hour = 12,
                           Weather weather = {});
};

} // namespace sf
