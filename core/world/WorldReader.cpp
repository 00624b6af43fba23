#include "world/WorldReader.h"

#include "world/Daylight.h"
#include "world/reading/Sections.h"

namespace sf {
namespace reading {

void requireInside(const World& world, Vec2 point, const TomlTable& table, std::string_view key)
{
    if (world.bounds().distanceTo(point) > 0)
        table.refuse(key, "[{:g}, {:g}] is outside the world, which ends {:g} m from the origin",
                     point.x, point.y, world.size / 2);
}

std::vector<Vec2> pointsInside(const TomlTable& table, const World& world)
{
    std::vector<Vec2> points = table.points("points");
    for (const Vec2 point : points)
        requireInside(world, point, table, "points");
    return points;
}

const Road& roadNamed(const WorldFiles& files, const TomlTable& table, std::string_view key,
                      const std::string& name, const World& world)
{
    if (const Road* road = findNamed(world.roads, name))
        return *road;
    if (std::ranges::any_of(files.tables("road", "a road"), [&](const TomlTable& road) {
            return sameName(road.nameIfAny(), name);
        }))
        throw ParseError();
    table.refuse(key, "there is no road named \"{}\"; the roads are {}", name,
                 listed(world.roads, &Road::name));
}

StreamingOverrides readStreaming(const TomlTable& table, bool ofTheWorld)
{
    const auto number = [&](Key key, Range range) {
        return table.has(key) ? std::optional(table.number(key, range)) : std::nullopt;
    };
    StreamingOverrides streaming{number("build", {20, ofTheWorld ? 600.0F : 1500.0F}),
                                 number("keep", {0, 240}), number("detail", {10, 200})};
    if (ofTheWorld) {
        streaming.lookAheadSeconds = number("ahead", {0, 6});
        streaming.kilobytesAFrame = number("upload", {10, 2000});
    }
    return streaming;
}

namespace {

Budget readBudget(const TomlTable& table)
{
    const Budget usual;
    const auto count = [&](std::string_view key, int most, int fallback) {
        return static_cast<int>(table.whole(key, 0, most, fallback));
    };
    return {count("draw_calls", 100'000, usual.drawCalls),
            count("triangles", 1'000'000'000, usual.triangles),
            count("light_slots", usual.lightSlots, usual.lightSlots),
            table.number("stall_ms", {1, 60'000}, usual.stallMs)};
}

/// The id becomes part of file names. A world does not inherit it from the one that it extends.
std::string readWorldId(const TomlTable& top)
{
    constexpr std::size_t kLongest = 64;
    constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz"
                                          "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    if (!top.has("id"))
        return {};
    std::string id = top.text("id");
    if (id.empty() || id.size() > kLongest || id.find_first_not_of(kLetters) != std::string::npos)
        top.refuse("id",
                   "'id' must be 1 to {} of the letters A to Z, digits, dots, "
                   "hyphens and underscores",
                   kLongest);
    return id;
}

void readHeader(WorldFiles& files, World& world)
{
    using Limits = std::numeric_limits<std::int64_t>;
    world.source = {files.main().source().file};
    world.size = files.topWith("size").number("size", {16, kCoordinate.high * 2});
    files.attempt([&] { world.id = readWorldId(files.main()); });
    files.attempt([&] { world.name = files.main().text("name"); });
    files.attempt(
        [&] { world.seed = files.topWith("seed").whole("seed", Limits::min(), Limits::max(), 0); });
    files.attempt([&] {
        world.dayLength =
            Seconds(60 * files.topWith("day_minutes").number("day_minutes", {0.1F, 100'000}, 24));
    });
    files.attempt([&] {
        const TomlTable& top = files.topWith("time");
        const std::optional<float> hour = parseHour(top.text("time", "10:00"));
        if (!hour)
            top.refuse("time", R"('time' must be "HH:MM", such as "17:30")");
        world.startHour = *hour;
    });
    files.attempt([&] {
        if (const auto budget = files.topWith("budget").table("budget", "the budget"))
            budget->read([&](const TomlTable& table) { world.budget = readBudget(table); });
    });
    files.attempt([&] {
        if (const auto streaming = files.topWith("streaming").table("streaming", "the streaming"))
            streaming->read(
                [&](const TomlTable& table) { world.streaming = readStreaming(table, true); });
    });
    files.attempt([&] { files.loader().noteAccepted(files.main(), true); });
}

void planUpgradeOfHeader(const WorldFiles& files)
{
    AssetLoader& loader = files.loader();
    const TomlTable& top = files.main();
    if (files.format() < kWorldFormat)
        loader.planUpgrade([&] { return top.replacing("format", std::to_string(kWorldFormat)); });
    if (!top.has("id") && top.has("name"))
        loader.planUpgrade([&] {
            return top.insertingBefore("name", formatted("id = \"{}\"", *loader.upgradeId()));
        });
}

WorldPtr assemble(const FilePath& file, AssetLoader& loader)
{
    WorldFiles files(file, loader);
    auto world = std::make_shared<World>();
    if (!files.attempt([&] { readHeader(files, *world); })) {
        files.keys().refuseUnasked(true);
        return nullptr;
    }
    planUpgradeOfHeader(files);
    PrefabLibrary library(files, *world);
    readContent(files, library, *world);
    readGround(files, library.palette(), *world);
    const std::vector<LivelyPiece> lively = readPieces(files, library, *world);
    readScatter(files, library, *world);
    readGameplay(files, *world);
    EffectReader effects(files, *world);
    readThings(files, library, lively, effects, *world);
    readStory(files, effects, *world);
    readWildsAndChess(files, effects, *world);
    effects.finish();
    library.finish();
    files.attempt([&] { files.keys().refuseUnasked(); });
    world->story.partial = loader.hasErrors();
    world->fingerprint = loader.fingerprint();
    world->hash = loader.hash();
    world->imports = loader.imports();
    world->accepted = loader.accepted();
    if (loader.lists())
        loader.list(files.listings(*world), files.format());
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

WorldReading readWorld(const FilePath& file, const WorldSources& sources)
{
    WorldReading result;
    reading::AssetLoader loader(sources, result);
    try {
        loader.attempt([&] { result.world = reading::assemble(file.normal(), loader); });
    } catch (const reading::FatalParseError& end) {
        result.problems.push_back(end.problem);
    }
    std::erase_if(result.problems,
                  [&](const Problem& problem) { return loader.accepted().cover(problem); });
    std::ranges::stable_sort(result.problems, {}, &Problem::severity);
    return result;
}

} // namespace sf
