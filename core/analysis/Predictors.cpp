#include "analysis/Predictors.h"

#include "analysis/Summary.h"

#include <numeric>

namespace sf {
namespace {

/// Messages and physics steps are not among them: a long frame gathers more of both.
constexpr std::array<std::string_view, 6> kCounters{"draw_calls", "things_in_view", "triangles",
                                                    "players",    "upload_bytes",   "rung"};

constexpr std::size_t kFewestFrames = 10;

/// Values with a mean of 0 and a variance of 1.
struct Series {
    std::vector<float> scores;
    double mean = 0;
    double deviation = 0;

    static std::optional<Series> of(std::span<const double> values)
    {
        if (values.size() < kFewestFrames || std::ranges::min(values) == std::ranges::max(values))
            return std::nullopt;
        Series series{.mean = std::reduce(values.begin(), values.end()) / values.size()};
        for (const double value : values)
            series.deviation += (value - series.mean) * (value - series.mean);
        series.deviation = std::sqrt(series.deviation / values.size());
        series.scores.reserve(values.size());
        for (const double value : values)
            series.scores.push_back(static_cast<float>((value - series.mean) / series.deviation));
        return series;
    }

    double valueAt(std::size_t index) const { return mean + scores[index] * deviation; }
};

/// The correlation of `x` with `y` as it is `lag` later, from every `stride`th pair.
double productOf(const Series& x, const Series& y, std::size_t lag = 0, std::size_t stride = 1)
{
    double sum = 0;
    for (std::size_t index = 0; index + lag < x.scores.size(); index += stride)
        sum += x.scores[index] * y.scores[index + lag];
    return sum * stride / x.scores.size();
}

Correlation correlationOf(const Series& x, const Series& y)
{
    constexpr std::size_t kMostPairs = 50'000;
    const std::size_t count = x.scores.size();
    const std::size_t stride = count / kMostPairs + 1;
    // The lags spread out as they grow, and each stands for those up to the next.
    double alike = 0;
    for (std::size_t lag = 1; lag < count / 2; lag += lag / 4 + 1) {
        const double both = productOf(x, x, lag, stride) * productOf(y, y, lag, stride);
        const std::size_t lags = lag / 4 + 1;
        alike += both * static_cast<double>(lags);
    }
    return {std::clamp(productOf(x, y), -1.0, 1.0),
            std::max(count / (1 + 2 * std::max(alike, 0.0)), 1.0)};
}

/// A half's times. Its slowest 1% are capped, or one hitch would outweigh all the other frames.
std::optional<Series> timesOf(const Timeline& timeline, Half half, bool gpuTimed)
{
    std::vector<double> times;
    float lastGpuMs = 0;
    for (const FrameRecord& frame : timeline.frames) {
        lastGpuMs = frame.gpuMs.value_or(lastGpuMs);
        if (frame.judged())
            times.push_back(half == Half::Cpu ? frame.cpuMs()
                            : gpuTimed        ? lastGpuMs
                                              : frame.swapMs - frame.driverMs.value_or(0));
    }
    if (times.empty())
        return std::nullopt;
    std::vector<double> scratch = times;
    const double cap = percentileOf(scratch, 99);
    for (double& time : times)
        time = std::min(time, cap);
    return Series::of(times);
}

using Counters = std::vector<std::pair<const Column*, Series>>;

Predictor predictorOf(const Counters::value_type& counter, Half half, const Series& times)
{
    constexpr std::size_t kMostDots = 600;
    const auto& [column, counts] = counter;
    const Correlation correlation = correlationOf(counts, times);
    Predictor predictor{column, half, correlation,
                        correlation.r * times.deviation / counts.deviation,
                        Vec2(counts.mean, times.mean)};
    const std::size_t count = times.scores.size();
    for (std::size_t index = 0; index < count; index += count / kMostDots + 1)
        predictor.sample.emplace_back(counts.valueAt(index), times.valueAt(index));
    return predictor;
}

void flagInseparable(std::vector<Predictor>& predictors, const Counters& counters)
{
    for (auto one = counters.begin(); one != counters.end(); ++one) {
        for (auto other = counters.begin(); other != one; ++other) {
            if (std::abs(productOf(one->second, other->second)) < Predictors::kInseparableAbove)
                continue;
            for (Predictor& predictor : predictors) {
                if (predictor.counter == one->first)
                    predictor.inseparableFrom.push_back(other->first);
                else if (predictor.counter == other->first)
                    predictor.inseparableFrom.push_back(one->first);
            }
        }
    }
}

} // namespace

std::optional<Correlation> correlate(std::span<const double> x, std::span<const double> y)
{
    const std::optional<Series> first = Series::of(x);
    const std::optional<Series> second = Series::of(y);
    return first && second ? std::optional(correlationOf(*first, *second)) : std::nullopt;
}

Predictors findPredictors(const Timeline& timeline)
{
    Predictors found{.gpuTimed = !valuesOf(timeline, columnNamed("gpu_ms")).empty()};
    Counters counters;
    std::map<std::string_view, double> totals;
    for (const std::string_view key : kCounters) {
        const Column& column = columnNamed(key);
        const std::vector<double> values = valuesOf(timeline, column);
        totals[key] = std::reduce(values.begin(), values.end());
        if (std::optional<Series> series = Series::of(values))
            counters.emplace_back(&column, std::move(*series));
        else if (values.size() >= kFewestFrames)
            found.constant.push_back(&column);
    }
    if (totals["draw_calls"] > 0 && totals["things_in_view"] > 0)
        found.drawCallsPerThing = totals["draw_calls"] / totals["things_in_view"];

    for (const Half half : {Half::Cpu, Half::Gpu}) {
        const std::optional<Series> times = timesOf(timeline, half, found.gpuTimed);
        for (std::size_t index = 0; times && index < counters.size(); ++index)
            found.all.push_back(predictorOf(counters[index], half, *times));
    }
    std::ranges::sort(found.all, {}, [](const Predictor& predictor) {
        return std::tuple(predictor.half, !predictor.correlation.found(),
                          -std::abs(predictor.correlation.r));
    });
    flagInseparable(found.all, counters);
    return found;
}

} // namespace sf
