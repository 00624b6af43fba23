#include "authoring/Sweep.h"

#include "authoring/LampCrowd.h"
#include "authoring/SweepPlan.h"
#include "net/SoloLink.h"
#include "tools/Census.h"
#include "view/Staging.h"

namespace sf {
namespace {

constexpr std::size_t kMostCulprits = 10;

std::vector<Culprit> largestOf(std::vector<Culprit> culprits)
{
    std::erase_if(culprits, [](const Culprit& culprit) { return culprit.amount == 0; });
    std::ranges::stable_sort(culprits, std::greater(), &Culprit::amount);
    culprits.resize(std::min(culprits.size(), kMostCulprits));
    return culprits;
}

/// Stands a runtime at one standpoint after another.
class Surveyor {
public:
    explicit Surveyor(const WorldPtr& world)
        : m_link(world),
          m_runtime(world, m_link, m_runner,
                    {.clock = message::Clock{SweepRules::kHour, false},
                     .preset = Preset::High,
                     .without = setOf({Feature::Reflection, Feature::Refraction})}),
          m_longestRange(longestLampRange(*world))
    {
        m_runtime.inspection().overrides.dropMargin = kSweepBandWidth / 2;
        m_runtime.simulate({});
    }

    Survey survey(const SweepStop& stop)
    {
        Survey result{stop.square};
        Place view = stop.place;
        for (int direction = 0; direction < SweepRules::kDirections; ++direction) {
            view.heading = stop.place.heading + 2 * kPi * direction / SweepRules::kDirections;
            look(view);
            const Load load = m_runtime.lists().budgeted();
            if (Worst& worst = result[Metric::DrawCalls]; load.drawCalls > worst.amount)
                worst = {load.drawCalls, view, largestOf(drawCalls())};
            if (Worst& worst = result[Metric::Triangles]; load.triangles > worst.amount)
                worst = {load.triangles, view, largestOf(triangles())};
        }
        result[Metric::Memory] = memory(result[Metric::Triangles].view);
        result[Metric::Lamps] = lamps(stop.square);
        return result;
    }

private:
    void look(const Place& view)
    {
        m_runtime.travelTo(view, arrivalOrbitAt(view));
        m_runtime.simulate({});
        m_runtime.forgetLastView();
        buildAll(m_runtime, SweepRules::kAspect);
    }

    std::vector<Culprit> drawCalls() const
    {
        const DrawLists& lists = m_runtime.lists();
        std::vector<Culprit> culprits{{"shadow pass", std::ssize(lists[Pass::Shadow])},
                                      {"ground tiles"},
                                      {"batches of pieces"},
                                      {"scattered and instanced prefabs"},
                                      {"figures, sky, sea and effects"}};
        for (const Draw& draw : lists[Pass::Main]) {
            const bool things = draw.layer == Layer::Pieces || draw.layer == Layer::Scatter ||
                                draw.layer == Layer::Cover || draw.layer == Layer::Distant;
            const std::size_t kind = draw.table ? 3 : 2;
            const std::size_t other = draw.layer == Layer::Terrain ? 1 : 4;
            ++culprits[things ? kind : other].amount;
        }
        return culprits;
    }

    std::vector<Culprit> triangles() const
    {
        const World& world = m_runtime.world();
        const Streamer& streamer = m_runtime.streamer();
        std::vector<int> byPrefab(world.prefabs.size());
        std::vector<int> byRegion(world.regions.size());
        m_runtime.culler().tally(streamer, byPrefab, byRegion);
        std::vector<Culprit> culprits;
        for (const auto [prefab, count] : std::views::zip(world.prefabs, byPrefab))
            culprits.push_back({prefab.name, count});
        const auto distance = [&](std::size_t piece) {
            return glm::distance(world.pieces[piece].anchor(), m_runtime.frame().focus);
        };
        for (const Unit& unit : streamer.units() | std::views::filter(&Unit::drawn)) {
            for (const std::size_t piece : streamer.registry().batch(unit.key.batch()).pieces) {
                std::optional<std::size_t>& nearest = culprits[world.pieces[piece].prefab].piece;
                if (!nearest || distance(piece) < distance(*nearest))
                    nearest = piece;
            }
        }
        Culprit shadows{"shadow pass"};
        Culprit ground{"ground and paving"};
        for (const Draw& draw : m_runtime.lists()[Pass::Shadow])
            shadows.amount += draw.allTriangles();
        for (const Draw& draw : m_runtime.lists()[Pass::Main])
            ground.amount += draw.layer == Layer::Terrain ? draw.allTriangles() : 0;
        culprits.append_range(std::array{shadows, ground});
        return culprits;
    }

    /// Of what a player who had just arrived would have, without what is kept from before.
    Worst memory(const Place& view) const
    {
        const Streamer& streamer = m_runtime.streamer();
        const World& world = m_runtime.world();
        std::vector<Culprit> culprits{{"ground and paving"}, {"scatter"}};
        for (const Region& region : world.regions)
            culprits.push_back({"region " + region.name});
        Worst worst{.view = view};
        for (const Unit& unit : streamer.units()) {
            if (unit.distance > streamer.buildDistance(unit.key))
                continue;
            const auto bytes = static_cast<std::int64_t>(unit.bytes);
            worst.amount += bytes;
            if (unit.key.kind != UnitKey::Kind::Pieces) {
                culprits[unit.key.kind == UnitKey::Kind::Terrain ? 0 : 1].amount += bytes;
                continue;
            }
            for (const std::size_t index : streamer.registry().batch(unit.key.batch()).pieces) {
                const Piece& piece = world.pieces[index];
                const Prefab& prefab = world.prefabs[piece.prefab];
                culprits[2 + piece.region].amount += prefab.instanced ? 0 : prefab.bytes;
            }
        }
        worst.culprits = largestOf(std::move(culprits));
        return worst;
    }

    Worst lamps(const Rect& area) const
    {
        const World& world = m_runtime.world();
        const LampCrowd crowd = largestCrowdIn(world, area, m_longestRange);
        std::vector<Culprit> culprits;
        for (const std::size_t lamp : crowd.lamps) {
            const std::size_t piece = world.lamps[lamp].piece;
            if (culprits.empty() || culprits.back().piece != piece)
                culprits.push_back({world.pieces[piece].name, 0, piece});
            ++culprits.back().amount;
        }
        const Vec2 at = glm::clamp(flat(crowd.spot), world.bounds().min, world.bounds().max);
        return {std::ssize(crowd.lamps), {.at = at}, largestOf(std::move(culprits))};
    }

    SoloLink m_link;
    InlineRunner m_runner;
    Runtime m_runtime;
    float m_longestRange;
};

} // namespace

void sweep(const WorldPtr& world, unsigned threads, const std::stop_token& stop,
           const std::function<void(Survey, float)>& report)
{
    const std::vector<std::vector<SweepStop>> bands = planSweep(*world);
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
                Survey survey = surveyor->survey(next);
                const std::scoped_lock lock(reporting);
                report(std::move(survey), ++done / total);
            }
        }
    };
    std::vector<std::jthread> helpers;
    for (std::size_t helper = 1; helper < std::min<std::size_t>(threads, bands.size()); ++helper)
        helpers.emplace_back(work);
    work();
}

std::optional<std::int64_t> limitOf(const World& world, Metric metric)
{
    const std::array<std::optional<std::int64_t>, kMetrics.size()> limits{
        world.budget.drawCalls, world.budget.triangles, std::nullopt, LightPool::kSlots};
    return limits[std::to_underlying(metric)];
}

} // namespace sf
