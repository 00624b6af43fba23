#include "profiling/Profiler.h"

#include <numeric>

namespace sf {
namespace {

std::string_view excuseFor(Feature feature, const Runtime& runtime)
{

    if (!runtime.usualQuality().has(feature))
        return "off at this quality";
    const bool watery = feature == Feature::Water || feature == Feature::Reflection ||
                        feature == Feature::Refraction;
    if (watery && !std::ranges::contains(runtime.lists()[Pass::Main], Layer::Sea, &Draw::layer))
        return "no water in view";
    if (feature == Feature::Bloom && runtime.lists()[Pass::BloomDown].empty())
        return "no lamp is lit";
    return {};
}

} // namespace

Profiler::Profiler(Commands commands, FeatureSet features, const ProfilerRules& rules)
    : m_commands(commands), m_rules(rules)
{
    for (std::size_t index = 0; index < features.size(); ++index) {
        const auto feature = static_cast<Feature>(index);
        if (features[index])
            m_experiments.push_back({feature, excuseFor(feature, m_runtime)});
    }
    beginNext();
}

void Profiler::observe(float ms, bool settled)
{
    if (done())
        return;
    if (!settled) {
        m_toDrop = std::max(m_toDrop, m_rules.settlingFrames);
        m_frames.clear();
        return;
    }
    if (m_toDrop > 0) {
        --m_toDrop;
        return;
    }
    m_frames.push_back(ms);
    if (std::ssize(m_frames) >= m_rules.fewestFrames &&
        std::reduce(m_frames.begin(), m_frames.end()) >= m_rules.leastMs)
        endStint();
}

float Profiler::progress() const
{
    const auto runs = [](const Experiment& experiment) { return experiment.excuse.empty(); };
    const auto finished = std::ranges::count_if(experiments().first(m_current), runs);
    const auto all = std::ranges::count_if(m_experiments, runs);
    return done() ? 1 : (finished + m_stint / (2.0F * m_rules.cycles)) / all;
}

void Profiler::endStint()
{
    const bool wasOn = featureIsOn();
    (wasOn ? m_with : m_without).push_back(statisticOf(m_frames, kMedian));
    m_frames.clear();
    if (++m_stint < 2 * m_rules.cycles) {
        if (featureIsOn() != wasOn)
            switchFeature();
        return;
    }
    m_experiments[m_current++].ms = medianOfPairs(m_without, m_with);
    beginNext();
}

void Profiler::beginNext()
{
    while (!done() && !m_experiments[m_current].excuse.empty())
        ++m_current;
    m_stint = 0;
    m_with.clear();
    m_without.clear();
    if (done())
        m_commands.setExperiment({});
    else
        switchFeature();
}

void Profiler::switchFeature()
{
    Quality with = m_usual;
    if (current() == Feature::RenderScale && with.renderScale == 1)
        with.renderScale = m_rules.renderScale;
    m_commands.setExperiment(featureIsOn() ? with : with.without(setOf({current()})));
    m_toDrop = std::max(m_toDrop, m_rules.settlingFrames);
}

std::string verdictOn(const Experiment& experiment)
{
    if (!experiment.ms)
        return std::string(experiment.excuse);
    if (!experiment.ms->measurable())
        return "no measurable difference";
    const double change = experiment.ms->change;
    return formatted("{} {:.{}f} ms", change > 0 ? "costs" : "saves", std::abs(change),
                     std::abs(change) < 10 ? 2 : 1);
}

} // namespace sf
