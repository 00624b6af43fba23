#include "analysis/Whereabouts.h"

#include "analysis/Summary.h"

namespace sf {
namespace {

constexpr double kMostStretches = 60;
constexpr double kShortestStretch = 2;

/// Where a judged frame was.
struct Footstep {
    double metres = 0;
    Vec3 feet{};
    float frameMs = 0;
};

using Trail = std::vector<Footstep>;

Trail trailOf(const Recording& run)
{
    // Positions are stored to a centimetre, so a sum frame by frame would grow with the frame rate.
    constexpr float kChord = 0.5F;
    constexpr float kFastestMetresPerMs = 0.3F;
    constexpr float kShortestJump = 10;
    Trail trail;
    Footstep anchor;
    for (const FrameRecord& frame : run.frames | std::views::filter(&FrameRecord::judged)) {
        const Vec3 feet = frame.standpoint.feet();
        const double soFar = trail.empty() ? 0 : trail.back().metres;
        if (trail.empty() || glm::distance(feet, trail.back().feet) >
                                 kShortestJump + kFastestMetresPerMs * frame.frameMs)
            anchor = {soFar, feet};
        const float chord = glm::distance(feet, anchor.feet);
        trail.push_back({std::max(anchor.metres + chord, soFar), feet, frame.frameMs});
        if (chord >= kChord)
            anchor = trail.back();
    }
    return trail;
}

/// A frame that outlasts a stretch stands for it. The trail must reach `from`.
std::span<const Footstep> stepsBetween(const Trail& trail, double from, double to)
{
    const auto first = std::ranges::lower_bound(trail, from, {}, &Footstep::metres);
    const auto end = std::ranges::lower_bound(trail, to, {}, &Footstep::metres);
    return {first, std::max(end, first + 1)};
}

std::vector<const Recording*> allRunsOf(const ComparedRuns& sides)
{
    std::vector<const Recording*> all;
    for (const ComparedRuns::Runs side : {sides.before, sides.after}) {
        for (const Recording& run : side) {
            if (!run.header.located())
                return {};
            all.push_back(&run);
        }
    }
    return all;
}

/// `means` has one for each of `allRunsOf`.
Difference differenceAmong(const ComparedRuns& sides, std::span<const double> means)
{
    return sides.differenceBetween(means.first(sides.before.size()),
                                   means.last(sides.after.size()));
}

} // namespace

std::vector<PlaceDifference> differencesByPlace(const ComparedRuns& sides)
{
    const std::vector<const Recording*> runs = allRunsOf(sides);
    std::map<std::string, std::vector<double>> means;
    for (const Recording* run : runs) {
        std::map<std::string, std::vector<double>> times;
        for (const FrameRecord& frame : run->frames | std::views::filter(&FrameRecord::judged))
            times[run->header.placeNear(flat(frame.standpoint.feet()))].push_back(frame.frameMs);
        for (const auto& [place, there] : times)
            means[place].push_back(statisticOf(there, {}));
    }
    std::vector<PlaceDifference> places;
    for (const auto& [place, each] : means) {
        if (!place.empty() && each.size() == runs.size())
            places.push_back({place, differenceAmong(sides, each)});
    }
    std::ranges::stable_sort(places, std::greater(),
                             [](const PlaceDifference& one) { return one.frameMs.change(); });
    return places;
}

std::vector<StretchDifference> differencesAlongRoute(const ComparedRuns& sides)
{
    std::vector<Trail> trails;
    double length = kInfinity;
    for (const Recording* run : allRunsOf(sides))
        length = std::min(length, trails.emplace_back(trailOf(*run)).back().metres);
    if (trails.empty() || length < 2 * kShortestStretch)
        return {};
    const double each = roundStep(std::max(length / kMostStretches, kShortestStretch));
    std::vector<StretchDifference> stretches;
    // A last stretch of a frame or two would be mostly noise.
    for (int index = 0; (index + 0.5) * each <= length; ++index) {
        const double from = index * each;
        const double to = std::min(from + each, length);
        const Vec3 feet = stepsBetween(trails[0], from, to).front().feet;
        std::vector<double> means;
        for (const Trail& trail : trails) {
            const std::span<const Footstep> steps = stepsBetween(trail, from, to);
            if (glm::distance(steps.front().feet, feet) > ComparedRuns::kSameWayWithin + each)
                return stretches;
            double& mean = means.emplace_back();
            for (const Footstep& step : steps)
                mean += static_cast<double>(step.frameMs) / steps.size();
        }
        stretches.push_back({from, to, feet, sides.before[0].header.placeNear(flat(feet)),
                             differenceAmong(sides, means)});
    }
    return stretches;
}

} // namespace sf
