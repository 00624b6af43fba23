#include "sound/Soundscape.h"

namespace sf {

namespace {

constexpr int kCallChancesPerSecond = 10;

/// A few like tones in a row.
struct Call {
    NatureSound sound;
    Vec2 perSecond; ///< By day, and by night.
    Tone tone;
    int most = 1;
    float gap = 0;
    float pitchSpread = 0.15F;
};

constexpr auto kCalls = std::to_array<Call>({
    {NatureSound::Birds, {0.45F, 0}, {2600, 3700, 0.09F, 0.035F}, 4, 0.13F},
    {NatureSound::Birds, {0.25F, 0}, {3300, 2300, 0.22F, 0.028F, false, 0, 0.03F}, 2, 0.3F},
    {NatureSound::Birds, {0, 0.05F}, {400, 360, 0.45F, 0.05F, false, 0, 0.08F}, 2, 0.6F, 0.03F},
    {NatureSound::Jungle, {0.35F, 0.08F}, {900, 1700, 0.25F, 0.04F, false, 0, 0.05F}, 3, 0.3F},
    {NatureSound::Jungle, {0.3F, 0}, {2200, 1500, 0.06F, 0.03F}, 5, 0.08F},
    {NatureSound::Jungle, {0.1F, 0.7F}, {210, 260, 0.1F, 0.06F}, 3, 0.16F},
    {NatureSound::Gulls, {0.3F, 0}, {1500, 950, 0.32F, 0.04F, false, 0, 0.04F}, 4, 0.36F},
    {NatureSound::Water, {4, 4}, {500, 1100, 0.05F, 0.025F}, 1, 0, 0.4F},
    {NatureSound::Town, {2.2F, 0.1F}, {230, 190, 0.16F, 0.016F, false, 0, 0.04F}, 4, 0.17F, 0.35F},
    {NatureSound::Town, {0.08F, 0}, {2100, 2100, 0.12F, 0.02F}, 4, 0.45F, 0.02F},
    {NatureSound::Cave, {0.6F, 0.6F}, {1100, 1900, 0.1F, 0.05F}, 2, 0.28F, 0.3F},
});

} // namespace

float Soundscape::next(float noise)
{
    constexpr float kEasing = 6 * kSampleSeconds;
    for (const auto level : {&Ambience::sea, &Ambience::engine, &Ambience::skid, &Ambience::rush,
                             &Ambience::rain, &Ambience::night})
        m_now.*level = approached(m_now.*level, m_wanted.*level, kEasing);
    for (const auto& [level, wanted] : std::views::zip(m_now.nature, m_wanted.nature))
        level = approached(level, wanted, kEasing / 4);
    m_now.engineHz = glm::mix(m_now.engineHz, m_wanted.engineHz, 2 * kEasing);
    if (--m_untilCalls < 0)
        startCalls();
    return nextVehicle(noise) + nextNature(noise) + m_calls.next(noise);
}

float Soundscape::nextVehicle(float noise)
{
    const float stroke = m_engine.next(m_now.engineHz);
    const float engine = m_filters[0](2 * stroke - 1 + 0.3F * noise, 5 * m_now.engineHz);
    const float squeal = m_skid.sine(820 + 900 * m_filters[1](noise, 60));
    return m_now.engine * engine * 0.24F + m_now.skid * (0.04F * squeal + 0.03F * noise) +
           m_now.rush * m_filters[2](noise, 500) * 0.4F;
}

float Soundscape::nextNature(float noise)
{
    using enum NatureSound;
    const float swell = 0.5F + 0.5F * m_swell.sine(1 / 6.5F);
    const float surf = m_filters[4](m_filters[3](noise, 350 + 1100 * swell * swell), 1800);
    const float gust = 0.5F + 0.5F * m_gust.sine(1 / 11.0F);
    const float wind = m_filters[6](m_filters[5](noise, 200 + 500 * gust * swell), 600);
    const float patter = m_filters[7](noise, 3800) - m_filters[8](noise, 600);
    const float murmur = m_filters[10](m_filters[9](noise, 320), 320);
    const float insects =
        std::max(m_now[Birds] * m_now.night, m_now[Jungle] * (0.4F + 0.6F * m_now.night)) *
        (1 - m_now.rain);
    const float crickets = m_cricket.sine(4300) * std::max(m_chirr.sine(27), 0.0F) *
                           std::max(m_phrase.sine(1.4F), 0.0F);
    return m_now.sea * surf * (0.25F + 0.5F * swell) + m_now[Wind] * wind * (0.2F + 0.5F * gust) +
           (0.13F * m_now.rain + 0.05F * m_now[Water]) * patter +
           (0.15F * m_now[Town] * (1 - m_now.night) + 0.25F * m_now[Cave]) * murmur +
           0.014F * insects * crickets;
}

void Soundscape::startCalls()
{
    m_untilCalls = kSampleRate / kCallChancesPerSecond;
    for (const Call& call : kCalls) {
        const float level = m_now[call.sound];
        const float perSecond =
            glm::mix(call.perSecond.x, call.perSecond.y, m_now.night) * (1 - 0.8F * m_now.rain);
        if (level == 0 || m_random.unit() * kCallChancesPerSecond >= perSecond)
            continue;
        Tone tone = call.tone;
        const float pitch = 1 + m_random.between(-call.pitchSpread, call.pitchSpread);
        tone.fromHz *= pitch;
        tone.toHz *= pitch;
        tone.level *= level * m_random.between(0.5F, 1);
        for (std::size_t left = 1 + m_random.below(call.most); left > 0;
             --left, tone.delay += call.gap)
            m_calls.play(tone);
    }
}

} // namespace sf
