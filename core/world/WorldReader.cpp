#include "world/WorldReader.h"

#include "world/Daylight.h"
#include "world/reading/Sections.h"

#include <list>

namespace sf {
namespace reading {

std::vector<Table> tablesOf(const Files& files, std::string_view key, const std::string& what)
{
    std::vector<Table> all;
    for (const Table& file : files)
        std::ranges::move(file.tables(key, what), std::back_inserter(all));
    return all;
}

void requireInside(const World& world, Vec2 point, const Table& table, std::string_view key)
{
    if (world.bounds().distanceTo(point) > 0) {
        table.refuse(
            key, std::format("[{:g}, {:g}] is outside the world, which ends {:g} m from the origin",
                             point.x, point.y, world.size / 2));
    }
}

const Road& roadNamed(const Table& table, std::string_view key, const std::string& name,
                      const World& world)
{
    if (const Road* road = findNamed(world.roads, name))
        return *road;
    table.refuse(key, std::format("there is no road named \"{}\"; the roads are {}", name,
                                  listed(world.roads, &Road::name)));
}

namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostFiles = 256;

/// Parses a world's file and everything that it includes, and keeps them alive for the tables.
class Documents {
public:
    Documents(const fs::path& file, const FileReader& read)
        : m_read(read), m_folder(file.lexically_normal().parent_path())
    {
        const Table main = parse(file.lexically_normal(), {file.generic_string()});
        if (main.whole("format", 1, 1'000'000) > kWorldFormat) {
            main.refuse(
                "format",
                std::format("this world needs a newer Steadyframe; this one reads format {}",
                            kWorldFormat));
        }
        main.allow({"format",  "name",    "seed",   "size",    "time",  "day_minutes",
                    "include", "palette", "prefab", "terrain", "road",  "paving",
                    "region",  "piece",   "row",    "scatter", "place", "route",
                    "vehicle", "crowd",   "goal",   "budget"});
        follow(main);
    }

    const Files& files() const { return m_files; }
    Seed fingerprint() const { return m_fingerprint; }

private:
    Table parse(const fs::path& file, const Source& askedAt)
    {
        const std::string name = file.generic_string();
        const auto bytes = m_read(file);
        if (!bytes)
            throw Refusal({askedAt, std::format("cannot read {}: {}",
                                                askedAt.line > 0 ? name : "it", bytes.error())});
        if (bytes->size() > kLargestWorldFile)
            throw Refusal(
                {{name}, std::format("a world file may hold {} MiB", kLargestWorldFile >> 20)});
        m_documents.push_back(toml::parse(*bytes, name));
        for (const unsigned char byte : *bytes) {
            if (byte != '\r')
                m_fingerprint = mixed(m_fingerprint, byte);
        }
        m_paths.push_back(file);
        return m_files.emplace_back(m_documents.back(),
                                    m_files.empty() ? "a world" : "an included file");
    }

    void follow(const Table& table)
    {
        if (!table.has("include"))
            return;
        const fs::path folder = m_paths.back().parent_path();
        for (std::string name : table.texts("include")) {
            std::ranges::replace(name, '\\', '/');
            const fs::path file = (folder / name).lexically_normal();
            const fs::path inside = file.lexically_relative(m_folder);
            if (inside.empty() || *inside.begin() == "..")
                table.refuse("include", std::format("\"{}\" is outside the world's folder", name));
            if (std::ranges::find(m_paths, file) != m_paths.end())
                table.refuse("include", std::format("\"{}\" is already part of this world", name));
            if (m_paths.size() == kMostFiles)
                table.refuse("include", std::format("a world may have {} files", kMostFiles));
            const Table included = parse(file, table.sourceOf("include"));
            included.allow({"include", "palette", "prefab", "terrain", "road", "paving", "region",
                            "piece", "row", "scatter", "place", "route", "vehicle", "crowd",
                            "goal"});
            follow(included);
        }
    }

    const FileReader& m_read;
    fs::path m_folder;
    std::list<toml::table> m_documents;
    std::vector<fs::path> m_paths;
    Files m_files;
    Seed m_fingerprint = 0;
};

void readHeader(const Table& table, World& world)
{
    using Limits = std::numeric_limits<std::int64_t>;
    world.name = table.text("name");
    world.seed = static_cast<Seed>(table.whole("seed", Limits::min(), Limits::max(), 0));
    world.size = table.number("size", {16, kCoordinate.high * 2});
    world.dayLength = Seconds(60 * table.number("day_minutes", {0.1F, 100'000}, 24));
    const std::optional<float> hour = parseHour(table.text("time", "10:00"));
    if (!hour)
        table.refuse("time", R"('time' must be "HH:MM", such as "17:30")");
    world.startHour = *hour;
}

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

WorldPtr assemble(const Documents& documents)
{
    const Files& files = documents.files();
    auto world = std::make_shared<World>();
    world->fingerprint = documents.fingerprint();
    readHeader(files.front(), *world);
    world->budget =
        files.front().table("budget", "the budget").transform(readBudget).value_or(Budget());
    const Palette palette(files);
    world->prefabs = readPrefabs(files, palette);
    readGround(files, palette, *world);
    readPieces(files, *world);
    readScatter(files, palette, *world);
    readPlay(files, *world);
    return world;
}

} // namespace
} // namespace reading

std::string Problem::text() const
{
    return source.line > 0 ? std::format("{}:{}: {}", source.file, source.line, message)
                           : std::format("{}: {}", source.file, message);
}

std::expected<WorldPtr, Problem> readWorld(const std::filesystem::path& file,
                                           const FileReader& read)
{
    try {
        return reading::assemble(reading::Documents(file, read));
    } catch (const reading::Refusal& refusal) {
        return std::unexpected(refusal.problem);
    } catch (const toml::parse_error& error) {
        const toml::source_region& where = error.source();
        return std::unexpected(Problem{
            {where.path ? *where.path : file.generic_string(), static_cast<int>(where.begin.line)},
            std::string(error.description())});
    }
}

} // namespace sf
