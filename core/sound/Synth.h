#pragma once

#include "sound/Music.h"
#include "sound/Soundscape.h"

namespace sf {

/// Makes all of the game's sound, in one channel, from tones and noise. It allocates nothing.
class Synth {
public:
    static constexpr int kRate = kSampleRate;
    static constexpr std::size_t kVoices = 12;

    /// From 0 to 1. Like the ambience, they are eased to, so that no change clicks. The music's is
    /// a share of the whole.
    void setVolume(float volume) { m_wantedVolume = volume; }
    void setMusicVolume(float volume) { m_wantedMusicVolume = volume; }

    void setAmbience(const Ambience& ambience) { m_soundscape.set(ambience); }
    void setMood(float night, float danger) { m_music.setMood(night, danger); }
    void play(GameEvent event);

    /// Samples stay between -1 and 1.
    void render(std::span<float> samples);

private:
    float m_wantedVolume = 0;
    float m_volume = 0;
    float m_wantedMusicVolume = 0;
    float m_musicVolume = 0;
    Soundscape m_soundscape;
    Music m_music;
    Voices<kVoices> m_voices;
    Random m_random{1};
};

} // namespace sf
