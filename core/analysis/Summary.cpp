#include "analysis/Summary.h"

#include "analysis/Difference.h"

#include <numeric>
#include <ranges>

namespace sf {
namespace {

void include(FrameTimeMap::Area& area, int frames, double meanMs, double worstMs)
{
    area.frames += frames;
    area.meanMs += (meanMs - area.meanMs) * frames / area.frames;
    area.worstMs = std::max(area.worstMs, worstMs);
}

/// Only a GPU's timer tells drawing from waiting.
bool onlyWaited(const FrameRecord& frame)
{
    return frame.gpuMs && frame.cpuMs() + *frame.gpuMs < kEasyShare * frame.frameMs;
}

} // namespace

std::vector<double> valuesOf(const Timeline& timeline, const Column& column, bool sparse)
{
    std::vector<double> values;
    if (!timeline.header->has(column.key))
        return values;
    values.reserve(timeline.frames.size());
    std::size_t judged = 0;
    for (const FrameRecord& frame : timeline.frames) {
        if (!frame.judged())
            continue;
        ++judged;
        if (const Column::Value value = column.read(frame))
            values.push_back(*value);
    }
    if (!sparse && values.size() * 2 <= judged)
        values.clear();
    return values;
}

double roundStep(double value)
{
    const double decade = std::pow(10.0, std::floor(std::log10(value)));
    for (const double step : {1.0, 2.0, 5.0}) {
        if (step * decade >= value)
            return step * decade;
    }
    return 10 * decade;
}

double Histogram::startOf(std::size_t bin) const
{
    const double start = from + static_cast<double>(bin) * binWidth;
    return logarithmic ? std::pow(10.0, start) : start;
}

Histogram histogramOf(std::span<const double> values, double from, double to)
{
    constexpr double kMostBins = 60;
    constexpr double kWidestLinearRatio = 5;
    constexpr double kLeastLogarithmic = 0.01;
    const bool logarithmic = to > kWidestLinearRatio * std::max(from, 1.0);
    const auto scaled = [&](double value) {
        return logarithmic ? std::log10(std::max(value, kLeastLogarithmic)) : value;
    };
    const double even = (scaled(to) - scaled(from)) / kMostBins;
    const double width = logarithmic ? even : roundStep(std::max(even, std::abs(to) / 1000 + 1e-3));
    Histogram histogram{logarithmic, std::floor(scaled(from) / width) * width, width};
    const auto binOf = [&](double value) {
        return static_cast<std::size_t>(std::max((scaled(value) - histogram.from) / width, 0.0));
    };
    histogram.shares.resize(binOf(to) + 1);
    for (const double value : values)
        histogram.shares.at(binOf(value)) += 100.0 / values.size();
    return histogram;
}

std::optional<Summary> summarise(const Timeline& timeline)
{
    std::vector<double> times = valuesOf(timeline, columnNamed("frame_ms"));
    const double totalMs = std::reduce(times.begin(), times.end());
    if (totalMs <= 0)
        return std::nullopt;
    Summary summary{.frames = times.size(),
                    .leftOut = timeline.frames.size() - times.size(),
                    .length = Seconds(totalMs / 1000),
                    .meanMs = totalMs / times.size(),
                    .averageFps = 1000 * times.size() / totalMs,
                    .lowFps = 1000 / statisticOf(times, kSlowestPercent),
                    .frameMs = *percentilesOf(times),
                    .p90Ms = percentileOf(times, 90),
                    .p95Ms = percentileOf(times, 95)};
    if (const std::optional<Seconds> interval = timeline.header->sampledEvery()) {
        // Each sample stands for the same time, however many frames that held.
        summary.length = timeline.frames.back().time - timeline.frames.front().time + *interval;
        summary.averageFps = 0;
        for (const double ms : times)
            summary.averageFps += ms > 0 ? 1000 / ms / times.size() : 0;
    }

    if (timeline.header->has("main_ms")) {
        const auto shareOf = [&](Half half) {
            std::size_t limited = 0;
            for (const FrameRecord& frame : timeline.frames)
                limited += frame.judged() && !onlyWaited(frame) && frame.limit() == half ? 1 : 0;
            return static_cast<double>(limited) / summary.frames;
        };
        summary.cpuShare = shareOf(Half::Cpu);
        summary.gpuShare = shareOf(Half::Gpu);
    }
    return summary;
}

FrameTimeMap mapOf(const Timeline& timeline)
{
    constexpr double kCellsAcross = 48;
    FrameTimeMap map;
    if (!timeline.header->located() || timeline.frames.empty())
        return map;
    Rect extent;
    for (const FrameRecord& frame : timeline.frames) {
        if (frame.judged())
            extent.include(flat(frame.standpoint.feet()));
    }
    const double side = std::max({extent.max.x - extent.min.x, extent.max.y - extent.min.y, 0.0F});
    map.cellSize = static_cast<float>(roundStep(std::max(side / kCellsAcross, 2.0)));

    std::map<std::pair<float, float>, FrameTimeMap::Area> cells;
    for (const FrameRecord& frame : timeline.frames) {
        const Vec2 cell = glm::floor(flat(frame.standpoint.feet()) / map.cellSize);
        if (frame.judged())
            include(cells[{cell.x, cell.y}], 1, frame.frameMs, frame.frameMs);
    }
    std::map<std::string, FrameTimeMap::Area> places;
    for (auto& [cell, area] : cells) {
        area.centre = (Vec2(cell.first, cell.second) + 0.5F) * map.cellSize;
        area.place = timeline.header->placeNear(area.centre);
        map.cells.push_back(area);
        if (!area.place.empty()) {
            include(places.try_emplace(area.place, area.place, area.centre).first->second,
                    area.frames, area.meanMs, area.worstMs);
        }
    }
    std::ranges::copy(places | std::views::values, std::back_inserter(map.places));
    std::ranges::sort(map.places, std::greater(), &FrameTimeMap::Area::meanMs);
    return map;
}

} // namespace sf
