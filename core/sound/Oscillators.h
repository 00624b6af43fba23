#pragma once

#include "base/Random.h"

namespace sf {

// What all the sounds are made of. Each is stepped once for each sample.

constexpr int kSampleRate = 22050;
constexpr float kSampleSeconds = 1.0F / kSampleRate;

/// Runs from 0 to 1, and starts again.
struct Oscillator {
    float value = 0;

    float next(float hertz) { return value = glm::fract(value + hertz * kSampleSeconds); }
    float sine(float hertz) { return std::sin(2 * kPi * next(hertz)); }
};

/// Lets through what is below a pitch.
struct LowPass {
    float value = 0;

    float operator()(float input, float hertz)
    {
        const float step = 2 * kPi * hertz * kSampleSeconds;
        return value += (input - value) * step / (1 + step);
    }
};

/// One short sound, which glides in pitch as it dies away.
struct Tone {
    float fromHz = 0;
    float toHz = 0;
    float seconds = 0;
    float level = 0;
    bool noise = false; ///< The pitch then says how bright it is.
    float delay = 0;
    float attack = 0.004F;
};

/// Some tones at once. When all are sounding, a new one replaces the oldest.
template <std::size_t Count>
class Voices {
public:
    void play(const Tone& tone) { m_voices[m_started++ % Count] = {tone, -tone.delay}; }

    float next(float noise)
    {
        float sum = 0;
        for (auto& [tone, age, oscillator, filter] : m_voices) {
            if (age >= tone.seconds)
                continue;
            age += kSampleSeconds;
            if (age < 0)
                continue;
            const float left = std::max(1 - age / tone.seconds, 0.0F);
            const float hertz = glm::mix(tone.toHz, tone.fromHz, left);
            const float wave = tone.noise ? filter(noise, hertz) : oscillator.sine(hertz);
            sum += wave * tone.level * std::min(age / tone.attack, 1.0F) * left * left;
        }
        return sum;
    }

private:
    struct Voice {
        Tone tone;
        float age = 0;
        Oscillator oscillator;
        LowPass filter;
    };

    std::array<Voice, Count> m_voices{};
    std::size_t m_started = 0;
};

} // namespace sf
