#include "analysis/ComparedRuns.h"

#include "analysis/Summary.h"
#include "perf/Hitch.h"

#include <ranges>

namespace sf {
namespace {

constexpr double kFewestBlocks = 8;
constexpr double kMostBlocks = 100;

struct Blocking {
    std::vector<double> cuts;
    std::vector<Vec3> ends;
};

/// Into blocks that last equally long.
Blocking blockingOf(const Recording& run, const Summary& summary, std::size_t count)
{
    const Seconds length(summary.meanMs * summary.frames / 1000);
    Blocking blocking;
    Seconds played{};
    double frames = 0;
    Vec3 feet{};
    for (const FrameRecord& frame : run.frames | std::views::filter(&FrameRecord::judged)) {
        played += Seconds(frame.frameMs / 1000.0);
        ++frames;
        feet = frame.standpoint.feet();
        while (blocking.cuts.size() + 1 < count &&
               played / length * count >= blocking.cuts.size() + 1) {
            blocking.cuts.push_back(frames / summary.frames);
            blocking.ends.push_back(feet);
        }
    }
    blocking.cuts.resize(count, 1);
    blocking.ends.resize(count, feet);
    return blocking;
}

/// For each judged frame, what it lost to a hitch, in such units that the mean is in ms a second.
std::vector<double> hitchTimesOf(const Timeline& timeline)
{
    const double framesASecond = 1000 / summarise(timeline)->meanMs;
    const std::vector<Hitch> hitches = findHitches(timeline);
    auto next = hitches.begin();
    std::vector<double> lost;
    for (const FrameRecord& frame : timeline.frames) {
        if (!frame.judged())
            continue;
        lost.push_back(0);
        if (next == hitches.end() || next->frame.time != frame.time ||
            next->frame.frameMs != frame.frameMs)
            continue;
        if (next->cause != Cause::Outside)
            lost.back() = (frame.frameMs - next->usualMs) * framesASecond;
        ++next;
    }
    return lost;
}

} // namespace

ComparedRuns::ComparedRuns(Runs earlier, Runs later, bool paired)
    : before(earlier),
      after(later),
      noise(earlier.size() + later.size() == 2 ? NoiseSource::WithinRuns
            : paired                           ? NoiseSource::BetweenPairs
                                               : NoiseSource::BetweenRuns)
{
    if (noise != NoiseSource::WithinRuns)
        return;
    const Summary first = *summarise(before[0].timeline());
    const Summary second = *summarise(after[0].timeline());
    const auto blocksIn = [](Seconds length) {
        return static_cast<std::size_t>(std::clamp(length.count(), kFewestBlocks, kMostBlocks));
    };
    const std::size_t count = blocksIn(std::min(first.length, second.length));
    const Blocking was = blockingOf(before[0], first, count);
    const Blocking is = blockingOf(after[0], second, count);
    m_aligned = before[0].header.located() && after[0].header.located() &&
                std::ranges::equal(was.ends, is.ends, [](Vec3 one, Vec3 other) {
                    return glm::distance(one, other) < kSameWayWithin;
                });
    m_cuts = {was.cuts, is.cuts};
    if (!m_aligned)
        m_cuts = {blockingOf(before[0], first, blocksIn(first.length)).cuts,
                  blockingOf(after[0], second, blocksIn(second.length)).cuts};
}

std::optional<Difference> ComparedRuns::differenceIn(std::string_view column,
                                                     Statistic statistic) const
{
    return differenceOf([&](const Timeline& run) { return valuesOf(run, columnNamed(column)); },
                        statistic);
}

Difference ComparedRuns::differenceInHitches() const
{
    return *differenceOf(hitchTimesOf, {});
}

Difference ComparedRuns::differenceBetween(std::span<const double> earlier,
                                           std::span<const double> later) const
{
    if (noise == NoiseSource::WithinRuns)
        return {earlier[0], later[0], later[0] - earlier[0], later[0] - earlier[0]};
    return noise == NoiseSource::BetweenPairs ? differenceByPairs(earlier, later)
                                              : differenceByRuns(earlier, later);
}

std::optional<Difference> ComparedRuns::differenceOf(const Reader& valuesIn,
                                                     Statistic statistic) const
{
    std::array<std::vector<double>, 2> values;
    for (const auto& [side, runs] : std::views::zip(values, std::array{before, after})) {
        for (const Recording& run : runs) {
            std::vector<double> read = valuesIn(run.timeline());
            if (read.empty())
                return std::nullopt;
            if (noise == NoiseSource::WithinRuns)
                side = std::move(read);
            else
                side.push_back(statisticOf(read, statistic));
        }
    }
    if (noise != NoiseSource::WithinRuns)
        return differenceBetween(values[0], values[1]);
    return differenceByBlocks({values[0], m_cuts[0]}, {values[1], m_cuts[1]}, statistic, m_aligned);
}

} // namespace sf
