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

    /// What a player hears, `metresInland` from the waterline.
    static Ambience around(const LocalPlayer& player, float metresInland);
};

/// Makes all of the game's sound, in one channel, from tones and noise. It allocates nothing.
class Synth {
public:
    static constexpr int kRate = 22050;

    /// When all are sounding, a new tone replaces the oldest.
    static constexpr std::size_t kVoices = 12;

    /// One short sound, which glides in pitch as it dies away.
    struct Tone {
        float fromHz = 0;
        float toHz = 0;
        float seconds = 0;
        float level = 0;
        bool noise = false; ///< The pitch then says how bright it is.
        float delay = 0;
    };

    /// From 0 to 1. Like the ambience, it is eased to, so that no change clicks.
    void setVolume(float volume) { m_wantedVolume = volume; }
    void setAmbience(const Ambience& ambience) { m_wanted = ambience; }
    void play(GameEvent event);

    /// Samples stay between -1 and 1.
    void render(std::span<float> samples);

private:
    /// Lets through what is below a pitch.
    struct LowPass {
        float value = 0;
        float operator()(float input, float hertz);
    };

    struct Voice {
        Tone tone;
        float age = 0;
        float phase = 0;
        LowPass filter;

        float next(float noise);
    };

    float nextAmbience(float noise);

    float m_wantedVolume = 0;
    float m_volume = 0;
    Ambience m_wanted;
    Ambience m_ambience;
    std::array<Voice, kVoices> m_voices{};
    std::size_t m_started = 0;
    Random m_random{1};

    float m_swellPhase = 0;
    float m_enginePhase = 0;
    float m_skidPhase = 0;
    std::array<LowPass, 5> m_filters{};
};

} // namespace sf
