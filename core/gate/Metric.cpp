#include "gate/Metric.h"

#include "analysis/Difference.h"
#include "analysis/Summary.h"
#include "base/Text.h"

#include <charconv>
#include <numeric>

namespace sf::gate {
namespace {

/// In the order of `Metric::Kind`.
constexpr std::array<std::string_view, 5> kRunKeys{"avg_fps", "low_1_percent_fps", "hitches",
                                                   "hitches_per_minute", "hitch_ms_per_s"};

/// They say when and where a frame was, and not what it cost.
constexpr std::array<std::string_view, 11> kUnlimitedColumns{
    "time_s",    "warm_up",    "idle",          "x",   "y", "z", "vehicle",
    "look_turn", "look_pitch", "look_distance", "hour"};

auto limitedColumns()
{
    return columns() | std::views::filter([](const Column& column) {
               return !std::ranges::contains(kUnlimitedColumns, column.key);
           });
}

/// 990 for "p99".
std::optional<int> perMilleOf(std::string_view statistic)
{
    if (statistic == "max")
        return 1000;
    if (statistic == "p99_9")
        return 999;
    if (!statistic.starts_with('p') || statistic.starts_with("p0"))
        return std::nullopt;
    const std::string_view digits = statistic.substr(1);
    int percent = 0;
    const char* end = std::to_address(digits.end());
    const bool whole = std::from_chars(std::to_address(digits.begin()), end, percent).ptr == end;
    return whole && percent >= 1 && percent <= 99 ? std::optional(10 * percent) : std::nullopt;
}

} // namespace

Sample::Sample(const Recording& run, std::span<const Hitch> hitches, std::string_view place)
    : m_header(&run.header)
{
    const auto here = [&](const FrameRecord& frame) {
        return frame.judged() &&
               (place.empty() ||
                sameName(run.header.placeNear(flat(frame.standpoint.feet())), place));
    };
    std::ranges::copy_if(run.frames, std::back_inserter(m_frames), here);
    std::ranges::copy_if(hitches, std::back_inserter(m_hitches), [&](const Hitch& hitch) {
        return hitch.cause != Cause::Outside && here(hitch.frame);
    });
}

std::optional<Metric> Metric::named(std::string_view key)
{
    if (const auto found = std::ranges::find(kRunKeys, key); found != kRunKeys.end())
        return Metric(key, static_cast<Kind>(found - kRunKeys.begin()));
    for (const Column& column : limitedColumns()) {
        if (!key.starts_with(std::string(column.key) + '_'))
            continue;
        const std::string_view statistic = key.substr(column.key.size() + 1);
        if (statistic == "mean" || statistic == "total")
            return Metric(key, statistic == "mean" ? Kind::Mean : Kind::Total, &column);
        if (const std::optional<int> perMille = perMilleOf(statistic))
            return Metric(key, Kind::Percentile, &column, *perMille);
    }
    return std::nullopt;
}

std::vector<std::string> Metric::usualKeys()
{
    std::vector<std::string> keys(kRunKeys.begin(), kRunKeys.end());
    for (const Column& column : limitedColumns()) {
        for (const char* statistic : {"max", "mean", "p99", "p99_9", "p95", "p90", "p50", "total"})
            keys.push_back(formatted("{}_{}", column.key, statistic));
    }
    return keys;
}

Result<double> Metric::in(const Sample& sample) const
{
    if (sample.timeline().frames.empty())
        return std::unexpected("the run never came nearest to this place");
    // Frames hold floats, and 16.7F is a little over a limit of 16.7.
    return (m_column ? ofColumn(sample) : ofRun(sample)).transform([](double value) {
        return std::round(value * 1e4) / 1e4;
    });
}

Result<double> Metric::ofColumn(const Sample& sample) const
{
    std::vector<double> values = valuesOf(sample.timeline(), *m_column);
    if (values.empty())
        return std::unexpected(formatted("the run has no readings of {}", m_column->key));
    if (m_kind == Kind::Percentile) {
        const auto ranked = values.begin() + (std::ssize(values) * m_perMille + 999) / 1000 - 1;
        std::ranges::nth_element(values, ranked);
        return *ranked;
    }
    return m_kind == Kind::Mean ? statisticOf(values, {})
                                : std::reduce(values.begin(), values.end());
}

Result<double> Metric::ofRun(const Sample& sample) const
{
    const std::optional<Summary> summary = summarise(sample.timeline());
    if (!summary)
        return std::unexpected("the frames took no time");
    if (higherIsBetter())
        return m_kind == Kind::AverageFps ? summary->averageFps : summary->lowFps;
    const double count = sample.hitches().size();
    if (m_kind != Kind::HitchTime)
        return m_kind == Kind::Hitches ? count : 60 * count / summary->length.count();
    double lostMs = 0;
    for (const Hitch& hitch : sample.hitches())
        lostMs += hitch.frame.frameMs - hitch.usualMs;
    return lostMs / summary->length.count();
}

} // namespace sf::gate
