#include "world/WorldReader.h"

#include "world/Daylight.h"
#include "world/reading/Sections.h"

namespace sf {
namespace reading {

void requireInside(const World& world, Vec2 point, const Table& table, std::string_view key)
{
    if (world.bounds().distanceTo(point) > 0) {
        table.refuse(
            key, std::format("[{:g}, {:g}] is outside the world, which ends {:g} m from the origin",
                             point.x, point.y, world.size / 2));
    }
}

std::vector<Vec2> pointsInside(const Table& table, const World& world)
{
    std::vector<Vec2> points = table.points("points");
    for (const Vec2 point : points)
        requireInside(world, point, table, "points");
    return points;
}

const Road& roadNamed(const Files& files, const Table& table, std::string_view key,
                      const std::string& name, const World& world)
{
    if (const Road* road = findNamed(world.roads, name))
        return *road;
    if (std::ranges::any_of(files.tables("road", "a road"),
                            [&](const Table& road) { return sameName(road.nameIfAny(), name); }))
        throw Refusal();
    table.refuse(key, std::format("there is no road named \"{}\"; the roads are {}", name,
                                  listed(world.roads, &Road::name)));
}

namespace {

Budget readBudget(const Table& table)
{
    table.allow({"draw_calls", "triangles", "light_slots", "stall_ms"});
    const Budget usual;
    const auto count = [&](std::string_view key, int most, int fallback) {
        return static_cast<int>(table.whole(key, 0, most, fallback));
    };
    return {count("draw_calls", 100'000, usual.drawCalls),
            count("triangles", 1'000'000'000, usual.triangles),
            count("light_slots", usual.lightSlots, usual.lightSlots),
            table.number("stall_ms", {1, 60'000}, usual.stallMs)};
}

/// It becomes part of file names. A world that extends another does not take that one's.
std::string readWorldId(const Table& top)
{
    constexpr std::size_t kLongest = 64;
    constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz"
                                          "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    if (!top.has("id"))
        return {};
    std::string id = top.text("id");
    if (id.empty() || id.size() > kLongest || id.find_first_not_of(kLetters) != std::string::npos)
        top.refuse("id", std::format("'id' must be 1 to {} of the letters A to Z, digits, dots, "
                                     "hyphens and underscores",
                                     kLongest));
    return id;
}

void readHeader(Files& files, World& world)
{
    using Limits = std::numeric_limits<std::int64_t>;
    world.source = {files.main().source().file};
    world.size = files.topWith("size").number("size", {16, kCoordinate.high * 2});
    files.attempt([&] { world.id = readWorldId(files.main()); });
    files.attempt([&] {
        world.name = files.main().text("name");
        world.seed =
            static_cast<Seed>(files.topWith("seed").whole("seed", Limits::min(), Limits::max(), 0));
        world.dayLength =
            Seconds(60 * files.topWith("day_minutes").number("day_minutes", {0.1F, 100'000}, 24));
        const Table& top = files.topWith("time");
        const std::optional<float> hour = parseHour(top.text("time", "10:00"));
        if (!hour)
            top.refuse("time", R"('time' must be "HH:MM", such as "17:30")");
        world.startHour = *hour;
    });
    files.attempt([&] {
        const std::optional<Table> budget = files.topWith("budget").table("budget", "the budget");
        world.budget = budget.transform(readBudget).value_or(Budget());
    });
}

void planUpgradeOfHeader(const Files& files)
{
    Intake& intake = files.intake();
    const Table& top = files.main();
    if (files.format() < kWorldFormat)
        intake.planUpgrade([&] { return top.replacing("format", std::to_string(kWorldFormat)); });
    if (!top.has("id") && top.has("name"))
        intake.planUpgrade([&] {
            return top.insertingBefore("name", std::format("id = \"{}\"", *intake.upgradeId()));
        });
}

WorldPtr assemble(const std::filesystem::path& file, Intake& intake)
{
    Files files(file, intake);
    auto world = std::make_shared<World>();
    readHeader(files, *world);
    planUpgradeOfHeader(files);
    Shelf shelf(files, *world);
    readGround(files, shelf.palette(), *world);
    readPieces(files, shelf, *world);
    readScatter(files, shelf, *world);
    readPlay(files, *world);
    readPastimes(files, *world);
    shelf.finish();
    world->fingerprint = intake.fingerprint();
    world->imports = intake.imports();
    return world;
}

} // namespace
} // namespace reading

std::expected<WorldPtr, Problem> WorldReading::playable() const
{
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    if (error != problems.end())
        return std::unexpected(*error);
    return world;
}

WorldReading readWorld(const std::filesystem::path& file, const WorldSupply& supply)
{
    WorldReading result;
    reading::Intake intake(supply, result);
    try {
        intake.attempt([&] { result.world = reading::assemble(file.lexically_normal(), intake); });
    } catch (const reading::GivingUp& end) {
        result.problems.push_back(end.problem);
    }
    std::ranges::stable_sort(result.problems, {}, &Problem::severity);
    return result;
}

} // namespace sf
