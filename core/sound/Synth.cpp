#include "sound/Synth.h"

namespace sf {
namespace {

struct Cue {
    GameEvent event;
    Tone tone;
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
    {GameEvent::Dodged, {2200, 400, 0.3F, 0.3F, true}},
    {GameEvent::LockedOn, {1320, 1760, 0.07F, 0.14F}},
    {GameEvent::BossOffBalance, {1568, 1397, 0.2F, 0.16F}},
    {GameEvent::BossOffBalance, {1760, 1568, 0.3F, 0.16F, false, 0.16F}},
    {GameEvent::Crashed, {1600, 140, 0.35F, 0.8F, true}},
    {GameEvent::Crashed, {85, 38, 0.3F, 0.55F}},
    {GameEvent::PlaceFound, {392, 392, 0.7F, 0.17F}},
    {GameEvent::PlaceFound, {587, 587, 1.2F, 0.17F, false, 0.22F}},
    {GameEvent::WearGained, {880, 880, 0.25F, 0.18F}},
    {GameEvent::WearGained, {1319, 1319, 0.6F, 0.16F, false, 0.09F}},
    {GameEvent::CountedDown, {440, 440, 0.25F, 0.28F}},
    {GameEvent::RaceStarted, {880, 880, 0.8F, 0.28F}},
    {GameEvent::RaceFinished, {659, 659, 0.4F, 0.2F}},
    {GameEvent::RaceFinished, {880, 880, 0.4F, 0.2F, false, 0.13F}},
    {GameEvent::RaceFinished, {1319, 1319, 1.2F, 0.18F, false, 0.26F}},
});

} // namespace

void Synth::play(GameEvent event)
{
    // No two footfalls or blows are quite alike.
    const bool frequent = std::ranges::contains(
        std::array{GameEvent::Step, GameEvent::Splash, GameEvent::Swung, GameEvent::Struck}, event);
    const float pitch = frequent ? m_random.between(0.8F, 1.25F) : 1;
    for (Cue cue : kCues) {
        cue.tone.fromHz *= pitch;
        if (cue.event == event)
            m_voices.play(cue.tone);
    }
}

void Synth::render(std::span<float> samples)
{
    constexpr float kEasing = 12 * kSampleSeconds;
    for (float& sample : samples) {
        const float noise = m_random.between(-1, 1);
        m_volume = approached(m_volume, m_wantedVolume, kEasing);
        m_musicVolume = approached(m_musicVolume, m_wantedMusicVolume, kEasing);
        const float music = m_musicVolume > 0 ? m_music.next() * m_musicVolume * m_musicVolume : 0;
        // Loudness goes roughly with the root of the level.
        sample = std::tanh(m_soundscape.next(noise) + m_voices.next(noise) + music) * m_volume *
                 m_volume;
    }
}

} // namespace sf
