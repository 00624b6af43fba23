#include "authoring/Sweep.h"

#include "authoring/Surveyor.h"
#include "base/Digest.h"
#include <unordered_set>

namespace sf {

namespace {

Seed digestOfStop(const Rect& square, const Place& place)
{
    return Digest::of(square.min, square.max, place.at, place.heading, place.y, place.pitch);
}

/// Whether anything has changed that can be built, or can hide what is, round a standpoint.
bool reaches(const WorldChange& change, Vec2 standpoint, float buildDistance)
{
    // Ground that changes over more than this is taken to show from as far as a landmark does.
    constexpr float kWidestLocalChange = 2 * kCellSize;
    const float horizon = StreamingRanges().horizon + kCellSize;
    const auto within = [&](const Rect& area, float range) {
        return area.distanceTo(standpoint) < range;
    };
    return std::ranges::any_of(change.landmarks,
                               [&](const Rect& area) { return within(area, horizon); }) ||
           std::ranges::any_of(change.standing, [&](const Rect& area) {
               return within(area, area.max.x - area.min.x > kWidestLocalChange
                                       ? horizon
                                       : buildDistance + 2 * kCellSize);
           });
}

} // namespace

std::vector<ViewSample> outOfReach(std::vector<ViewSample> surveys, const World& before,
                                   const World& after)
{
    const WorldChange change = WorldChange::between(before, after);
    const auto settings = [](const World& world) {
        std::vector all{world.streaming};
        std::ranges::copy_if(
            world.regions | std::views::transform(&Region::streaming), std::back_inserter(all),
            [](const StreamingOverrides& own) { return own != StreamingOverrides(); });
        return all;
    };
    if (change.everywhere || settings(before) != settings(after))
        return {};
    float build = StreamingRanges().build;
    for (const StreamingOverrides& own : settings(after))
        build = std::max(build, own.buildDistance.value_or(0));
    std::unordered_set<Seed> planned;
    for (const SweepStop& stop : planSweep(after) | std::views::join)
        planned.insert(digestOfStop(stop.square, stop.place));
    std::erase_if(surveys, [&](const ViewSample& survey) {
        return !planned.contains(digestOfStop(survey.square, survey.standpoint)) ||
               reaches(change, survey.standpoint.at, build);
    });

    std::unordered_map<Seed, std::size_t> indices;
    for (const auto& [index, piece] : std::views::enumerate(after.pieces))
        indices[after.digestOf(piece)] = index;
    for (WorstCase& worst :
         surveys | std::views::transform(&ViewSample::worst) | std::views::join) {
        for (Contributor& one : worst.contributors) {
            const auto found = one.piece ? indices.find(before.digestOf(before.pieces[*one.piece]))
                                         : indices.end();
            one.piece = found == indices.end() ? std::nullopt : std::optional(found->second);
        }
    }
    return surveys;
}

void sweep(const WorldPtr& world, unsigned threads, const std::stop_token& stop,
           const std::function<void(ViewSample, float)>& report, std::span<const ViewSample> kept)
{
    std::unordered_set<Seed> known;
    for (const ViewSample& survey : kept)
        known.insert(digestOfStop(survey.square, survey.standpoint));
    std::vector<std::vector<SweepStop>> bands = planSweep(*world);
    for (std::vector<SweepStop>& band : bands)
        std::erase_if(band, [&](const SweepStop& next) {
            return known.contains(digestOfStop(next.square, next.place));
        });
    const auto total = static_cast<float>(std::ranges::distance(bands | std::views::join));
    std::atomic<std::size_t> nextBand = 0;
    std::mutex reporting;
    float done = 0;
    const auto work = [&] {
        const auto surveyor = std::make_unique<Surveyor>(world);
        for (std::size_t band = nextBand++; band < bands.size(); band = nextBand++) {
            for (const SweepStop& next : bands[band]) {
                if (stop.stop_requested())
                    return;
                ViewSample survey = surveyor->survey(next);
                const std::scoped_lock lock(reporting);
                report(std::move(survey), ++done / total);
            }
        }
    };
    std::vector<Task<>> helpers;
    for (std::size_t helper = 1; helper < std::min<std::size_t>(threads, bands.size()); ++helper)
        helpers.emplace_back(work);
    work();
}

std::optional<std::int64_t> limitOf(const World& world, Metric metric)
{
    const std::array<std::optional<std::int64_t>, kMetrics.size()> limits{
        world.budget.drawCalls, world.budget.triangles, std::nullopt, LightPool::kSlots,
        std::nullopt};
    return limits[std::to_underlying(metric)];
}

} // namespace sf
