#include "authoring/Check.h"

#include "authoring/Explanation.h"
#include "authoring/Picking.h"
#include "authoring/Warnings.h"

namespace sf {
namespace {

constexpr std::size_t kMostViews = 10;

/// Views over budget this near to a worse one are taken to show the same thing.
constexpr float kSameSpot = 150;

std::string titleOf(const World& world, const Place& place)
{
    return formatted("{} \"{}\"", &place == world.places.data() ? "the spawn" : "the place",
                     place.name);
}

/// A place whose height is under the ground is moved up onto it, which its author did not mean.
void checkDepth(const World& world, const Place& place, const std::string& title,
                std::vector<Finding>& findings)
{
    constexpr float kMostDepth = 0.5F;
    const float depth = place.y ? world.floorUnder(lifted(place.at, *place.y)) - *place.y : 0;
    if (depth > kMostDepth)
        findings.push_back({warningAt(Concern::Underground, place.source,
                                      "{} is {:.1f} m under the ground", title, depth),
                            std::nullopt, place});
}

void checkDepths(const World& world, std::vector<Finding>& findings)
{
    for (const Place& place : world.places)
        checkDepth(world, place, titleOf(world, place), findings);
    for (const std::optional<Place>& parking : world.parking) {
        if (parking)
            checkDepth(world, *parking, "the " + parking->name, findings);
    }
}

/// Whether the lowest that feet can be, on the ground or afloat, is ever within a goal's radius.
bool withinReach(const World& world, Vec3 point, float radius)
{
    constexpr int kSteps = 8;

    bool reached = false;
    forEachCell(Rect::around({}, kSteps), 1, [&](Cell step) {
        const Vec2 at = flat(point) + Vec2(step) * radius / float{kSteps};
        const Vec3 level = lifted(at, point.y);
        const Vec3 feet =
            lifted(at, std::max({world.floorUnder(level),
                                 world.waterAt(level) - CharacterSettings().deepestWade, point.y}));
        reached = reached || glm::distance(feet, point) <= radius;
    });
    return reached;
}

void checkGoals(const World& world, std::vector<Finding>& findings)
{
    for (const Goal& goal : world.goals) {
        const auto underwater = std::ranges::find_if(
            goal.points, [&](Vec3 point) { return !withinReach(world, point, goal.radius); });
        if (goal.feat || underwater == goal.points.end())
            continue;
        const bool underground = underwater->y < world.onGround(flat(*underwater)).y;
        const Vec3 surface =
            underground ? world.onGround(flat(*underwater)) : world.onSurface(flat(*underwater));
        findings.push_back(
            {warningAt(Concern::Underground, goal.source,
                       "the goal \"{}\" cannot be reached: [{:g}, {:g}, {:g}] is {:.1f} m under "
                       "the {}, and its radius is {:g}",
                       goal.name, underwater->x, underwater->y, underwater->z,
                       surface.y - underwater->y, underground ? "ground" : "sea", goal.radius),
             std::nullopt, Place{.at = flat(*underwater)}});
    }
}

void checkAtlas(const World& world, std::vector<Finding>& findings)
{
    if (const std::optional<int> side = world.atlas ? world.atlas->shrunkTo() : std::nullopt)
        findings.push_back(
            {warningAt(Concern::Atlas, world.source,
                       "the textures overflow the {} px atlas, so the larger ones are shown at "
                       "{} px",
                       Atlas::kLargestSide, *side)});
}

void checkPlaces(const WorldPtr& world, std::vector<Finding>& findings)
{
    constexpr float kMostSideways = 0.2F;
    constexpr float kMostUpwards = 0.75F;
    CharacterController body(world);
    for (const Place& place : world->places) {
        const Vec3 feet = world->positionOf(place);
        body.placeAt(feet);
        const Vec3 moved = body.feet() - feet;
        if (glm::length(flat(moved)) <= kMostSideways && moved.y <= kMostUpwards)
            continue;
        const std::optional<std::size_t> piece = pieceNear(*world, place.at, 1);
        std::string inside = "something solid";
        if (piece)
            inside = formatted("a wall of \"{}\", at {}", world->pieces[*piece].name,
                               world->pieces[*piece].source.text());
        findings.push_back({warningAt(Concern::Wall, place.source, "{} is inside {}",
                                      titleOf(*world, place), inside),
                            piece, place});
    }
}

void checkRegions(const World& world, std::vector<Finding>& findings)
{
    for (const auto& [region, load] : std::views::zip(world.regions, regionLoads(world))) {
        if (!region.budget || load.shareOf(*region.budget) <= 1)
            continue;
        const std::string excess =
            load.triangles > region.budget->triangles
                ? formatted("{} triangles against {}", withCommas(load.triangles),
                            withCommas(region.budget->triangles))
                : formatted("{:.2f} MiB against {:g}", load.bytes / 1048576.0,
                            region.budget->mebibytes);
        findings.push_back(
            {warningAt(Concern::Budget, region.source, "the region \"{}\" is over its budget: {}",
                       region.name, excess)});
    }
}

void dropAccepted(const World& world, std::vector<Finding>& findings)
{
    std::erase_if(findings,
                  [&](const Finding& finding) { return world.accepted.cover(finding.problem); });
}

Finding overBudget(const World& world, const ViewSample& survey, Metric metric)
{
    const WorstCase& worst = survey[metric];
    const Place& view = worst.view;
    const std::string causes =
        listed(worst.contributors | std::views::take(3), [](const Contributor& one) {
            return formatted("{} {}", one.name, withCommas(one.amount));
        });
    const auto& heaviest = survey[Metric::Triangles].contributors;
    const auto blamed = std::ranges::find_if(
        heaviest, [](const Contributor& one) { return one.piece.has_value(); });
    const auto piece = blamed == heaviest.end() ? std::nullopt : blamed->piece;
    const Orbit orbit = arrivalOrbitAt(view);
    return {warningAt(
                Concern::Budget, piece ? world.pieces[*piece].source : world.places.front().source,
                "a view is over budget: {} {} against {}, mostly {}. See it with --at={} "
                "--look={:.0f},{:.0f} --time {}",
                withCommas(worst.amount), metric == Metric::Triangles ? "triangles" : "draw calls",
                withCommas(*limitOf(world, metric)), causes,
                view.y ? formatted("{:g},{:g},{:g}", view.at.x, *view.y, view.at.y)
                       : formatted("{:g},{:g}", view.at.x, view.at.y),
                glm::degrees(orbit.heading), glm::degrees(orbit.pitch),
                formatHour(SweepRules::kHour)),
            piece, view};
}

} // namespace

std::vector<Finding> findingsOf(std::span<const Problem> problems)
{
    const auto bare = [](const Problem& problem) { return Finding{problem}; };
    return problems | std::views::transform(bare) | std::ranges::to<std::vector>();
}

std::vector<Finding> checkLayout(const WorldPtr& world)
{
    std::vector<Finding> findings;
    using enum Concern;
    for (const auto& [concern, rule] : {std::pair(Duplicate, &findDuplicates),
                                        {Floating, findFloating},
                                        {Buried, findBuried},
                                        {Wall, findBodiesInWalls},
                                        {Walk, findBlockedWalks},
                                        {Scale, findImplausibleScales},
                                        {Lamps, findCrowdedLamps},
                                        {PopIn, findPopIns}}) {
        Warnings warnings(*world, concern);
        rule(world, warnings);
        warnings.moveTo(findings);
    }
    checkPlaces(world, findings);
    checkDepths(*world, findings);
    checkGoals(*world, findings);
    findEndlessQuests(*world, findings);
    checkRegions(*world, findings);
    checkAtlas(*world, findings);
    dropAccepted(*world, findings);
    return findings;
}

std::string tallyOf(std::span<const Finding> findings)
{
    const std::size_t errors = std::ranges::count(
        findings, Severity::Error, [](const Finding& finding) { return finding.problem.severity; });
    if (findings.empty())
        return "No problems";
    return counted(errors, "error") + " and " + counted(findings.size() - errors, "warning");
}

std::vector<Finding> checkViews(const World& world, std::span<const ViewSample> surveys)
{
    std::vector<Finding> findings;
    for (const Metric metric : {Metric::Triangles, Metric::DrawCalls}) {
        std::vector<const ViewSample*> over;
        for (const ViewSample& survey : surveys) {
            if (survey[metric].amount > limitOf(world, metric))
                over.push_back(&survey);
        }
        // The surveys come in any order, so ties are settled by position.
        std::ranges::sort(over, std::greater(), [&](const ViewSample* survey) {
            const WorstCase& worst = (*survey)[metric];
            return std::tuple(worst.amount, worst.view.at.x, worst.view.at.y);
        });
        std::vector<Vec2> told;
        for (const ViewSample* survey : over) {
            const Vec2 at = (*survey)[metric].view.at;
            const auto near = [&](Vec2 other) { return glm::distance(at, other) < kSameSpot; };
            if (told.size() < kMostViews && std::ranges::none_of(told, near)) {
                told.push_back(at);
                findings.push_back(overBudget(world, *survey, metric));
            }
        }
    }
    dropAccepted(world, findings);
    return findings;
}

} // namespace sf
