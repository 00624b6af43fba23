#include "gate/Judgement.h"

namespace sf::gate {
namespace {

/// Takes readings from the repeats of a run.
class Meter {
public:
    explicit Meter(std::span<const Recording> repeats) : m_repeats(repeats)
    {
        for (const Recording& repeat : repeats)
            m_hitches.push_back(findHitches(repeat.timeline()));
    }

    Result<Reading> read(const Metric& metric, const std::string& place)
    {
        Reading reading{metric.key(), place};
        for (const Sample& sample : samplesAt(place)) {
            const Result<double> value = metric.in(sample);
            if (!value)
                return std::unexpected(value.error());
            reading.values.push_back(*value);
        }
        return reading;
    }

private:
    const std::vector<Sample>& samplesAt(const std::string& place)
    {
        std::vector<Sample>& samples = m_samples[place];
        for (std::size_t index = samples.size(); index < m_repeats.size(); ++index)
            samples.emplace_back(m_repeats[index], m_hitches[index], place);
        return samples;
    }

    std::span<const Recording> m_repeats;
    std::vector<std::vector<Hitch>> m_hitches;
    std::map<std::string, std::vector<Sample>> m_samples;
};

} // namespace

bool Judgement::passed() const
{
    return std::ranges::all_of(limits, &LimitResult::passed) &&
           !(comparison && comparison->verdict() == Comparison::Verdict::Slower);
}

std::vector<Reading> followedIn(const PlannedRun& run)
{
    std::vector<Reading> followed;
    followed.reserve(kAlwaysFollowed.size() + run.limits.size());
    for (const char* key : kAlwaysFollowed)
        followed.push_back({key});
    for (const Limit& limit : run.limits) {
        if (!limit.place.empty() || !std::ranges::contains(kAlwaysFollowed, limit.metric.key()))
            followed.push_back({limit.metric.key(), limit.place});
    }
    return followed;
}

Judgement judge(const PlannedRun& run, std::span<const Recording> repeats,
                std::span<const Recording> baseline)
{
    Meter meter(repeats);
    Judgement judgement;
    for (const Limit& limit : run.limits)
        judgement.limits.push_back({limit, meter.read(limit.metric, limit.place)});
    for (const Reading& wanted : followedIn(run)) {
        if (Result<Reading> reading = meter.read(*Metric::named(wanted.metric), wanted.place))
            judgement.readings.push_back(std::move(*reading));
    }
    if (!baseline.empty())
        judgement.comparison = compare(baseline, repeats, run.threshold);
    return judgement;
}

} // namespace sf::gate
