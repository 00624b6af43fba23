#include "world/reading/Sections.h"

namespace sf::reading {
namespace {

constexpr std::size_t kMostCrowds = 256;
constexpr std::size_t kMostGoals = 64;

Place readSpot(const TomlTable& table, const World& world, std::string name)
{
    const auto [at, y] = table.position("at");
    requireInside(world, at, table, "at");
    return {.name = std::move(name),
            .at = at,
            .heading = table.heading(),
            .y = y,
            .source = table.source()};
}

void readPlace(const TomlTable& table, World& world)
{
    Place place = readSpot(table, world, table.uniqueName(world.places));
    if (table.has("pitch"))
        place.pitch = glm::radians(table.number("pitch", {-35, 80}));
    if (table.has("discover"))
        place.discoverWithin = table.number("discover", {1, 2000});
    world.places.push_back(place);
}

/// Follows each road from whichever end is nearer to where the last one ended.
std::vector<Vec2> alongRoads(const WorldFiles& files, const TomlTable& table, const World& world)
{
    constexpr std::size_t kMostRoads = 256;
    const std::vector<std::string> names = table.texts("roads");
    if (names.size() > kMostRoads)
        table.refuse("roads", "a route may follow {} roads", kMostRoads);
    std::vector<Vec2> points;
    for (std::size_t index = 0; index < names.size(); ++index) {
        auto next = roadNamed(files, table, "roads", names[index], world).path.points();
        const auto gapFrom = [&](Vec2 end) {
            return std::min(glm::distance(end, next.front()), glm::distance(end, next.back()));
        };
        if (index == 1 && gapFrom(points.front()) < gapFrom(points.back()))
            std::ranges::reverse(points);
        if (index > 0 && gapFrom(points.back()) < glm::distance(points.back(), next.front()))
            std::ranges::reverse(next);
        points.append_range(next);
    }
    return points;
}

void readRoute(const TomlTable& table, const WorldFiles& files, World& world)
{
    if (table.has("roads") && table.has("points"))
        table.refuse("roads", "a route has either 'roads' or 'points'");
    Route route{
        table.uniqueName(world.routes),
        Path(table.has("roads") ? alongRoads(files, table, world) : pointsInside(table, world)),
        table.flag("run", false)};
    if (table.has("by"))
        route.by = table.oneOf<VehicleKind>(world.content->vehicles, "by");
    if (route.by && (*world.content)[*route.by].flies)
        route.height = table.number("height", {0, kAltitude.high});
    else if (table.has("height"))
        table.refuse("height", "only a route with by = \"plane\" has a height");
    route.nitro = table.flag("nitro", false);
    if (route.nitro && (!route.by || route.height))
        table.refuse("nitro", "only a route with by = \"car\" has nitro");
    world.routes.push_back(route);
}

void readVehicle(const TomlTable& table, World& world)
{
    const auto kind = table.oneOf<VehicleKind>(world.content->vehicles, "kind");
    std::optional<Place>& parking = world.parking[std::to_underlying(kind)];
    const std::string& name = (*world.content)[kind].name;
    if (parking)
        table.refuse("kind", "this world already has its {}", name);
    parking = readSpot(table, world, name);
}

void readCrowd(const TomlTable& table, World& world)
{
    if (world.crowds.size() == kMostCrowds)
        table.refuse("points", "a world may have {} crowds", kMostCrowds);
    std::vector<Vec2> points = pointsInside(table, world);
    Rect bounds;
    for (const Vec2 point : points)
        bounds.include(point);
    points.push_back(points.front());
    world.crowds.push_back({Path(points), static_cast<int>(table.whole("count", 1, 64)), bounds});
}

void readGoal(const TomlTable& table, World& world)
{
    if (world.goals.size() == kMostGoals)
        table.refuse("name", "a world may have {} goals", kMostGoals);
    Goal goal{.name = table.uniqueName(world.goals),
              .title = table.text("title"),
              .hint = table.text("hint", ""),
              .radius = table.number("radius", {0.5F, 2000}, 4),
              .source = table.sourceOf("points")};
    for (const auto [point, y] : table.positions("points")) {
        requireInside(world, point, table, "points");
        goal.points.push_back(y ? lifted(point, *y) : world.onSurface(point));
    }
    if (table.has("while"))
        goal.activity = table.choice<Activity>("while", kActivityNames);
    if (table.has("seconds") && goal.points.size() < 2)
        table.refuse("seconds",
                     "a timed goal needs two points or more: the clock starts at the first");
    if (table.has("seconds"))
        goal.limit = Seconds(table.number("seconds", {1, 3600}));
    if (table.has("feat") && (goal.points.size() > 1 || goal.activity))
        table.refuse("feat", "a goal with a feat has one point, to show the way, and no 'while'");
    if (table.has("feat"))
        goal.feat = table.choice<Feat>("feat", kFeatNames);
    goal.race = table.flag("race", false);
    if (goal.race && !goal.limit)
        table.refuse("race",
                     "a race needs two points or more, and 'seconds', after which it is over");
    goal.rewarded = table.has("reward");
    if (goal.race || goal.rewarded)
        requireFlagName(table, "name", goal.name);
    world.goals.push_back(goal);
}

void readAmbience(const TomlTable& table, World& world)
{
    constexpr std::size_t kMost = 1024;
    if (world.air.sources.size() == kMost)
        table.refuse("sound", "a world may have {} ambiences", kMost);
    table.has("name"); // Only tells which of the island's it replaces.
    const auto [at, y] = table.position("at");
    requireInside(world, at, table, "at");
    world.air.sources.push_back({table.choice<NatureSound>("sound", kNatureSoundNames),
                                 y ? lifted(at, *y) : world.onSurface(at),
                                 table.number("radius", {1, 5000}),
                                 table.number("level", kShare, 1)});
}

void readWeather(const TomlTable& table, Air& air)
{
    air.rainShare = table.number("rain", kShare, air.rainShare);
    air.mistShare = table.number("mist", kShare, air.mistShare);
    if (air.rainShare + air.mistShare > 1.001F)
        table.refuse("mist", "'rain' and 'mist' are shares of the time, and together at most 1");
}

} // namespace

void readGameplay(const WorldFiles& files, World& world)
{
    // A world's own first place is its spawn, even if it extends the island.
    std::vector<TomlTable> places = files.tables("place", "a place");
    std::ranges::stable_partition(places,
                                  [&](const TomlTable& place) { return !files.inherited(place); });
    for (const TomlTable& place : places)
        files.attemptReadJudged(place, readPlace, world);
    if (places.empty())
        files.loader().note(
            {files.main().source(), "a world needs a [[place]]; players start at the first one"});
    files.readEach("route", "a route", readRoute, files, world);
    files.readEach("vehicle", "a vehicle", readVehicle, world);
    files.readEach("crowd", "a crowd", readCrowd, world);
    files.readEach("goal", "a goal", readGoal, world);
    files.readEach("ambience", "an ambience", readAmbience, world);
    const std::vector<TomlTable> tops = files.tops();
    for (const TomlTable& top : tops | std::views::reverse) {
        files.attempt([&] {
            if (const std::optional<TomlTable> weather = top.table("weather", "the weather"))
                weather->read([&](const TomlTable& own) { readWeather(own, world.air); });
        });
    }
}

} // namespace sf::reading
