#pragma once

#include "sound/Oscillators.h"

namespace sf {

/// Quiet music that is made as it plays: slow chords, and a tune that is drawn afresh for each
/// verse and then repeated over them. It rests between verses, unless there is danger.
class Music {
public:
    /// Both run from 0 to 1. It is slower and lower by night, and quick and in a minor key in
    /// danger.
    void setMood(float night, float danger)
    {
        m_night = night;
        m_danger = danger;
    }

    float next();

private:
    static constexpr int kBeatsInABar = 8;

    void beat();
    void composeVerse();

    float m_night = 0;
    float m_danger = 0;
    int m_untilBeat = 0; ///< Samples.
    int m_beat = 0;
    float m_keyHz = 0;
    std::size_t m_progression = 0;
    std::array<std::optional<int>, 2UZ * kBeatsInABar> m_tune; ///< Steps of the scale.
    Voices<16> m_voices;
    Random m_random{3};
    std::array<float, kSampleRate * 3 / 8> m_echo{};
    std::size_t m_echoAt = 0;
};

} // namespace sf
