#include "sound/Synth.h"

namespace sf {
namespace {

constexpr float kSample = 1.0F / Synth::kRate;
constexpr float kEasing = 12 * kSample;

struct Cue {
    GameEvent event;
    Synth::Tone tone;
};

constexpr auto kCues = std::to_array<Cue>({
    {GameEvent::Step, {900, 200, 0.09F, 0.4F, true}},
    {GameEvent::Step, {110, 60, 0.07F, 0.12F}},
    {GameEvent::Splash, {3200, 700, 0.32F, 0.3F, true}},
    {GameEvent::Boarded, {150, 60, 0.14F, 0.4F}},
    {GameEvent::Boarded, {1500, 300, 0.06F, 0.3F, true}},
    {GameEvent::Summoned, {392, 392, 0.16F, 0.22F}},
    {GameEvent::Summoned, {392, 392, 0.3F, 0.22F, false, 0.17F}},
    {GameEvent::NoRoomForCar, {220, 165, 0.3F, 0.25F}},
    {GameEvent::BottleEarned, {660, 1320, 0.22F, 0.2F}},
    {GameEvent::Boosted, {500, 4000, 0.9F, 0.5F, true}},
    {GameEvent::Wrecked, {1800, 90, 1.0F, 0.9F, true}},
    {GameEvent::Wrecked, {90, 35, 0.6F, 0.5F}},
    {GameEvent::TurnedBack, {330, 262, 0.5F, 0.2F}},
    {GameEvent::PointPassed, {784, 784, 0.25F, 0.22F}},
    {GameEvent::PointPassed, {1175, 1175, 0.4F, 0.18F, false, 0.08F}},
    {GameEvent::TimeRanOut, {311, 311, 0.3F, 0.25F}},
    {GameEvent::TimeRanOut, {233, 220, 0.6F, 0.25F, false, 0.25F}},
    {GameEvent::GoalReached, {523, 523, 0.5F, 0.2F}},
    {GameEvent::GoalReached, {659, 659, 0.5F, 0.2F, false, 0.12F}},
    {GameEvent::GoalReached, {784, 784, 0.6F, 0.2F, false, 0.24F}},
    {GameEvent::GoalReached, {1047, 1047, 1.1F, 0.2F, false, 0.36F}},
    {GameEvent::SpokeTooFast, {262, 247, 0.15F, 0.2F}},
    {GameEvent::Declined, {247, 196, 0.25F, 0.22F}},
    {GameEvent::Click, {880, 660, 0.05F, 0.14F}},
    {GameEvent::Swung, {700, 3800, 0.16F, 0.4F, true}},
    {GameEvent::Slammed, {900, 120, 0.35F, 0.7F, true}},
    {GameEvent::Slammed, {95, 45, 0.3F, 0.45F}},
    {GameEvent::Summoning, {110, 660, 1.7F, 0.3F}},
    {GameEvent::Summoning, {440, 1320, 0.9F, 0.14F, false, 0.8F}},
    {GameEvent::Blasted, {2400, 80, 1.6F, 1, true}},
    {GameEvent::Blasted, {80, 28, 1, 0.6F}},
    {GameEvent::Struck, {2600, 400, 0.08F, 0.5F, true}},
    {GameEvent::Struck, {190, 80, 0.11F, 0.35F}},
    {GameEvent::Slew, {520, 130, 0.26F, 0.22F}},
    {GameEvent::Threatened, {85, 150, 0.45F, 0.3F}},
    {GameEvent::Hurt, {240, 70, 0.22F, 0.45F}},
    {GameEvent::Hurt, {1100, 200, 0.14F, 0.4F, true}},
    {GameEvent::Fell, {294, 73, 1.4F, 0.35F}},
    {GameEvent::Drank, {300, 620, 0.14F, 0.22F}},
    {GameEvent::Drank, {380, 820, 0.2F, 0.22F, false, 0.13F}},
    {GameEvent::PickedUp, {988, 1480, 0.14F, 0.17F}},
    {GameEvent::WeaponFound, {587, 587, 0.4F, 0.2F}},
    {GameEvent::WeaponFound, {1175, 1175, 0.8F, 0.18F, false, 0.12F}},
    {GameEvent::LevelGained, {440, 440, 0.3F, 0.2F}},
    {GameEvent::LevelGained, {659, 659, 0.3F, 0.2F, false, 0.1F}},
    {GameEvent::LevelGained, {880, 880, 0.9F, 0.2F, false, 0.2F}},
    {GameEvent::BossBeaten, {196, 196, 1.8F, 0.28F}},
    {GameEvent::BossBeaten, {294, 294, 1.6F, 0.22F, false, 0.25F}},
    {GameEvent::OutOfMana, {208, 185, 0.18F, 0.2F}},
    {GameEvent::OutOfPotions, {185, 165, 0.18F, 0.2F}},
    {GameEvent::ManMoved, {1900, 500, 0.04F, 0.5F, true, 0.28F}},
    {GameEvent::ManMoved, {310, 220, 0.07F, 0.25F, false, 0.28F}},
    {GameEvent::GameOver, {392, 392, 1.2F, 0.2F, false, 0.35F}},
    {GameEvent::GameOver, {523, 523, 1.2F, 0.18F, false, 0.5F}},
    {GameEvent::Used, {320, 180, 0.09F, 0.25F}},
    {GameEvent::Kicked, {140, 60, 0.12F, 0.4F}},
    {GameEvent::QuestAdvanced, {659, 659, 0.25F, 0.2F}},
    {GameEvent::QuestAdvanced, {988, 988, 0.45F, 0.17F, false, 0.1F}},
    {GameEvent::QuestDone, {523, 523, 0.5F, 0.2F}},
    {GameEvent::QuestDone, {784, 784, 0.6F, 0.2F, false, 0.14F}},
    {GameEvent::QuestDone, {1319, 1319, 1.1F, 0.17F, false, 0.28F}},
    {GameEvent::ChairTaken, {247, 208, 0.2F, 0.2F}},
});

/// Moves a phase, which runs from 0 to 1, on by one sample.
float advance(float& phase, float hertz)
{
    return phase = glm::fract(phase + hertz * kSample);
}

float sine(float phase)
{
    return std::sin(2 * kPi * phase);
}

} // namespace

Ambience Ambience::around(const LocalPlayer& player, float metresInland)
{
    const PlayerPose& pose = player.pose();
    const float speed = glm::length(pose.avatar.velocity);
    Ambience ambience{.sea = ramp(32, -4, metresInland) * ramp(70, 10, pose.avatar.feet.y),
                      .rush = ramp(15, 70, speed)};
    if (pose.aboard) {
        const bool car = player.activity() != Activity::Flying;
        ambience.engine = 0.55F + 0.45F * ramp(0, 25, speed);
        ambience.engineHz = car ? 36 + 15 * std::sqrt(speed) : 48 + 1.1F * speed;
        ambience.skid = car && player.car().drifting() ? 1 : 0;
    }
    return ambience;
}

void Synth::play(GameEvent event)
{
    // No two footfalls or blows are quite alike.
    const bool frequent = std::ranges::contains(
        std::array{GameEvent::Step, GameEvent::Splash, GameEvent::Swung, GameEvent::Struck}, event);
    const float pitch = frequent ? m_random.between(0.8F, 1.25F) : 1;
    for (Cue cue : kCues) {
        cue.tone.fromHz *= pitch;
        if (cue.event == event)
            m_voices[m_started++ % kVoices] = {cue.tone, -cue.tone.delay};
    }
}

void Synth::render(std::span<float> samples)
{
    for (float& sample : samples) {
        const float noise = m_random.between(-1, 1);
        float sum = nextAmbience(noise);
        for (Voice& voice : m_voices)
            sum += voice.next(noise);
        m_volume = approached(m_volume, m_wantedVolume, kEasing);
        // Loudness goes roughly with the root of the level.
        sample = std::tanh(sum) * m_volume * m_volume;
    }
}

float Synth::nextAmbience(float noise)
{
    for (const auto level : {&Ambience::sea, &Ambience::engine, &Ambience::skid, &Ambience::rush})
        m_ambience.*level = approached(m_ambience.*level, m_wanted.*level, kEasing / 2);
    m_ambience.engineHz = glm::mix(m_ambience.engineHz, m_wanted.engineHz, kEasing);

    const float swell = 0.5F + 0.5F * sine(advance(m_swellPhase, 1 / 6.5F));
    const float surf = m_filters[1](m_filters[0](noise, 350 + 1100 * swell * swell), 1800);
    const float stroke = advance(m_enginePhase, m_ambience.engineHz);
    const float engine = m_filters[2](2 * stroke - 1 + 0.3F * noise, 5 * m_ambience.engineHz);
    const float squeal = sine(advance(m_skidPhase, 820 + 900 * m_filters[3](noise, 60)));
    return m_ambience.sea * surf * (0.25F + 0.5F * swell) + m_ambience.engine * engine * 0.24F +
           m_ambience.skid * (0.04F * squeal + 0.03F * noise) +
           m_ambience.rush * m_filters[4](noise, 500) * 0.4F;
}

float Synth::LowPass::operator()(float input, float hertz)
{
    const float step = 2 * kPi * hertz * kSample;
    return value += (input - value) * step / (1 + step);
}

float Synth::Voice::next(float noise)
{
    constexpr float kAttack = 0.004F;
    if (age >= tone.seconds)
        return 0;
    age += kSample;
    if (age < 0)
        return 0;
    const float left = std::max(1 - age / tone.seconds, 0.0F);
    const float hertz = glm::mix(tone.toHz, tone.fromHz, left);
    const float wave = tone.noise ? filter(noise, hertz) : sine(advance(phase, hertz));
    return wave * tone.level * std::min(age / kAttack, 1.0F) * left * left;
}

} // namespace sf
