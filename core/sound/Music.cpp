#include "sound/Music.h"

namespace sf {

namespace {

constexpr int kBarsInAVerse = 8;
constexpr int kBarsOfRest = 4;

/// Any of its notes sounds well over any of the chords.
constexpr std::array kPentatonic{0, 2, 4, 7, 9};

/// The root of each chord, in semitones above the key. The last is in the minor.
constexpr std::array<std::array<int, 4>, 4> kProgressions{
    {{0, 9, 5, 7}, {0, 5, 0, 7}, {5, 0, 9, 7}, {9, 9, 5, 4}}};

float raised(float hertz, int semitones)
{
    return hertz * std::exp2(static_cast<float>(semitones) / 12);
}

} // namespace

float Music::next()
{
    if (--m_untilBeat < 0)
        beat();
    float& echo = m_echo[m_echoAt++ % m_echo.size()];
    return echo = m_voices.next(0) + 0.3F * echo + 1e-20F;
}

/// The tune wanders by small steps, and is likelier to sound on the beat than off it.
void Music::composeVerse()
{
    constexpr std::array kKeysHz{261.63F, 293.66F, 349.23F};
    m_keyHz = kKeysHz[m_random.below(kKeysHz.size())] * (m_night > 0.5F ? 0.75F : 1);
    m_progression = m_random.below(kProgressions.size() - 1);
    int step = 2 + static_cast<int>(m_random.below(4));
    for (const auto& [index, note] : std::views::enumerate(m_tune)) {
        const bool sounds =
            index == 0 || m_random.unit() < (index % 2 == 0 ? 0.62F : 0.22F) * (1 - 0.3F * m_night);
        step = sounds ? std::clamp(step + static_cast<int>(m_random.below(5)) - 2, 0, 8) : step;
        note = sounds ? std::optional(step) : std::nullopt;
    }
}

void Music::beat()
{
    const bool danger = m_danger > 0.5F;
    const float seconds = danger ? 0.24F : glm::mix(0.42F, 0.55F, m_night);
    m_untilBeat = static_cast<int>(seconds * kSampleRate);
    const int beat =
        std::exchange(m_beat, (m_beat + 1) % (kBeatsInABar * (kBarsInAVerse + kBarsOfRest)));
    const int bar = beat / kBeatsInABar;
    if (beat == 0)
        composeVerse();
    if (bar >= kBarsInAVerse && !danger)
        return;

    const auto play = [&](int semitones, float lasts, float level, float attack) {
        const float hertz = raised(m_keyHz, semitones);
        m_voices.play({hertz, hertz, lasts, level, false, 0, attack});
    };
    const bool last = bar == kBarsInAVerse - 1 && !danger;
    const int root =
        last ? 0 : (danger ? kProgressions.back() : kProgressions[m_progression])[bar % 4];
    if (beat % kBeatsInABar == 0) {
        const int third = root == 9 || root == 4 ? 3 : 4;
        for (const int above : {0, 7, 12 + third})
            play(root - 12 + above, 1.4F * kBeatsInABar * seconds, 0.04F, 1.5F * seconds);
    }
    if (danger)
        play(root - 24 + (beat % 4 == 3 ? 7 : 0), seconds, beat % 2 == 0 ? 0.14F : 0.08F, 0.01F);

    // A verse opens with its chords alone, and ends on the keynote.
    const std::optional<int> step =
        last ? (beat % kBeatsInABar == 0 ? std::optional(5) : std::nullopt)
             : m_tune[beat % m_tune.size()];
    if (!step || bar == 0)
        return;
    const int note = kPentatonic[*step % kPentatonic.size()] +
                     12 * (*step / static_cast<int>(kPentatonic.size()));
    play(note, 4 * seconds, 0.075F, 0.006F);
    play(note + 12, 1.2F * seconds, 0.02F, 0.004F);
}

} // namespace sf
