#pragma once

#include "sound/Ambience.h"
#include "sound/Oscillators.h"

namespace sf {

/// Makes the sounds of an `Ambience`: beds of filtered noise, and calls that come at random.
class Soundscape {
public:
    /// It is eased to, so that no change clicks.
    void set(const Ambience& ambience) { m_wanted = ambience; }

    float next(float noise);

private:
    float nextVehicle(float noise);
    float nextNature(float noise);
    void startCalls();

    Ambience m_wanted;
    Ambience m_now;
    Voices<10> m_calls;
    Random m_random{2};
    int m_untilCalls = 0; ///< Samples.
    Oscillator m_swell, m_gust, m_engine, m_skid, m_cricket, m_chirr, m_phrase;
    std::array<LowPass, 11> m_filters{};
};

} // namespace sf
