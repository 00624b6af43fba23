#include "authoring/Surveyor.h"

#include "authoring/LampOverlap.h"
#include "profiling/Census.h"
#include "runtime/Commands.h"

namespace sf {
namespace {

constexpr std::size_t kMostContributors = 10;

std::vector<Contributor> largestOf(std::vector<Contributor> contributors)
{
    std::erase_if(contributors, [](const Contributor& one) { return one.amount == 0; });
    std::ranges::stable_sort(contributors, std::greater(), &Contributor::amount);
    contributors.resize(std::min(contributors.size(), kMostContributors));
    return contributors;
}

} // namespace

Surveyor::Surveyor(const WorldPtr& world)
    : m_link(world),
      m_runtime(world, m_link, m_runner,
                {.clock = message::Clock{SweepRules::kHour, false},
                 .preset = Preset::High,
                 .without = setOf({Feature::Reflection, Feature::Refraction})})
{
    Commands(m_runtime).inspect(
        [](Inspection& inspection) { inspection.overrides.dropMargin = kSweepBandWidth / 2; });
    m_runtime.simulate({});
}

void Surveyor::replaceWorld(const WorldPtr& world)
{
    if (world.get() == &m_runtime.world())
        return;
    m_runtime.replaceWorld(BatchIndex(world), WorldChange::between(m_runtime.world(), *world));
    m_longestRange = longestLampRange(*world);
}

ViewSample Surveyor::survey(const SweepStop& stop)
{
    ViewSample result{stop.square, stop.place};
    Place view = stop.place;
    for (int direction = 0; direction < SweepRules::kDirections; ++direction) {
        view.heading = stop.place.heading + 2 * kPi * direction / SweepRules::kDirections;
        const DrawLoad load = look(view);
        if (WorstCase& worst = result[Metric::DrawCalls]; load.drawCalls > worst.amount)
            worst = {load.drawCalls, view, largestOf(drawCalls())};
        if (WorstCase& worst = result[Metric::Triangles]; load.triangles > worst.amount)
            worst = {load.triangles, view, largestOf(triangles())};
        const DrawCounts& counts = m_runtime.lists().counts;
        if (WorstCase& worst = result[Metric::Moving];
            direction == 0 || counts.moving() > worst.amount)
            worst = {counts.moving(), view,
                     largestOf({{"animated", counts.animated}, {"bodies", counts.bodies}})};
    }
    result[Metric::Memory] = memory(result[Metric::Triangles].view);
    result[Metric::Lamps] = lamps(stop.square);
    return result;
}

DrawLoad Surveyor::look(const Place& view)
{
    Commands(m_runtime).travelTo(view, arrivalOrbitAt(view));
    m_runtime.simulate({});
    m_runtime.forgetLastView();
    buildAll(m_runtime, SweepRules::kAspect);
    return m_runtime.lists().budgeted();
}

std::vector<Contributor> Surveyor::drawCalls() const
{
    const DrawLists& lists = m_runtime.lists();
    std::vector<Contributor> contributors{{"shadow pass", std::ssize(lists[Pass::Shadow])},
                                          {"ground tiles"},
                                          {"batches of pieces"},
                                          {"scattered and instanced prefabs"},
                                          {"figures, sky, sea and effects"}};
    for (const Draw& draw : lists[Pass::Main]) {
        const bool things = draw.layer == Layer::Pieces || draw.layer == Layer::Scatter ||
                            draw.layer == Layer::Cover || draw.layer == Layer::FarScatter ||
                            draw.layer == Layer::Distant;
        const std::size_t kind = draw.table ? 3 : 2;
        const std::size_t other = draw.layer == Layer::Terrain ? 1 : 4;
        ++contributors[things ? kind : other].amount;
    }
    return contributors;
}

std::vector<Contributor> Surveyor::triangles() const
{
    const World& world = m_runtime.world();
    const Streamer& streamer = m_runtime.streamer();
    std::vector<int> byPrefab(world.prefabs.size());
    std::vector<int> byRegion(world.regions.size());
    m_runtime.culler().tally(streamer, byPrefab, byRegion);
    std::vector<Contributor> contributors;
    for (const auto [prefab, count] : std::views::zip(world.prefabs, byPrefab))
        contributors.push_back({prefab.name, count});
    const auto distance = [&](std::size_t piece) {
        return glm::distance(world.pieces[piece].anchor(), m_runtime.frame().focus);
    };
    for (const Unit& unit : streamer.units() | std::views::filter(&Unit::drawn)) {
        for (const std::size_t piece : streamer.batchOf(unit.key).pieces) {
            auto& nearest = contributors[world.pieces[piece].prefab].piece;
            if (!nearest || distance(piece) < distance(*nearest))
                nearest = piece;
        }
    }
    Contributor shadows{"shadow pass"};
    Contributor ground{"ground and paving"};
    for (const Draw& draw : m_runtime.lists()[Pass::Shadow])
        shadows.amount += draw.allTriangles();
    for (const Draw& draw : m_runtime.lists()[Pass::Main])
        ground.amount += draw.layer == Layer::Terrain ? draw.allTriangles() : 0;
    contributors.append_range(std::array{shadows, ground});
    return contributors;
}

WorstCase Surveyor::memory(const Place& view) const
{
    const Streamer& streamer = m_runtime.streamer();
    const World& world = m_runtime.world();
    std::vector<Contributor> contributors{{"ground and paving"}, {"scatter"}};
    for (const Region& region : world.regions)
        contributors.push_back({"region " + region.name});
    WorstCase worst{.view = view};
    for (const Unit& unit : streamer.units()) {
        if (unit.distance > streamer.buildDistance(unit.key))
            continue;
        const auto bytes = static_cast<std::int64_t>(unit.bytes);
        worst.amount += bytes;
        if (unit.key.kind != UnitKey::Kind::Pieces) {
            contributors[unit.key.kind == UnitKey::Kind::Terrain ? 0 : 1].amount += bytes;
            continue;
        }
        for (const std::size_t index : streamer.batchOf(unit.key).pieces) {
            const Piece& piece = world.pieces[index];
            const Prefab& prefab = world.prefabs[piece.prefab];
            contributors[2 + piece.region].amount += prefab.instanced ? 0 : prefab.bytes;
        }
    }
    worst.contributors = largestOf(std::move(contributors));
    return worst;
}

WorstCase Surveyor::lamps(const Rect& area) const
{
    const World& world = m_runtime.world();
    const LampOverlap crowd = largestLampOverlapIn(world, area, m_longestRange);
    std::vector<Contributor> contributors;
    for (const std::size_t lamp : crowd.lamps) {
        const std::size_t piece = world.lamps[lamp].piece;
        if (contributors.empty() || contributors.back().piece != piece)
            contributors.push_back({world.pieces[piece].name, 0, piece});
        ++contributors.back().amount;
    }
    const Vec2 at = world.bounds().nearestTo(flat(crowd.spot));
    return {std::ssize(crowd.lamps), {.at = at}, largestOf(std::move(contributors))};
}

} // namespace sf
