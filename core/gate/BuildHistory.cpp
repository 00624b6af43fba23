#include "gate/BuildHistory.h"

namespace sf::gate {
namespace {

constexpr int kApplicationId = 0x53464748; // "SFGH"

constexpr const char* kSchema =
    "CREATE TABLE builds (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);"
    "CREATE TABLE readings (id INTEGER PRIMARY KEY, at TEXT, build INTEGER REFERENCES builds,"
    " run TEXT, setup TEXT, place TEXT, metric TEXT, value REAL);"
    "CREATE INDEX series ON readings (run, metric, place);";

} // namespace

Result<BuildHistory> BuildHistory::open(const FilePath& file)
{
    return attempt([&] {
        Database database(file, Database::Access::Create);
        const auto blank = [&] { return database.ask("SELECT count(*) FROM sqlite_master") == 0; };
        if (blank()) {
            database.transact([&] {
                // Another gate may have got there first.
                if (blank())
                    database.run(
                        formatted("{} PRAGMA application_id = {}; PRAGMA user_version = {}",
                                  kSchema, kApplicationId, kFormat));
            });
        }
        if (database.ask("PRAGMA application_id") != kApplicationId)
            throw Error("it is an SQLite file, but not a gate's history");
        if (const double format = database.ask("PRAGMA user_version"); format > kFormat)
            throw Error("it has format {}, and this Steadyframe reads up to {}", format, kFormat);
        return BuildHistory(std::move(database));
    });
}

Result<> BuildHistory::add(const std::string& build, const PlannedRun& run,
                           std::span<const Reading> readings, std::chrono::sys_seconds when)
{
    const std::string at = formatted("{:%FT%TZ}", when);
    const std::string setup = run.setup();
    return attempt([&] {
        m_database.transact([&] {
            m_database.prepare("INSERT OR IGNORE INTO builds (name) VALUES (?)").with(build).run();
            Statement row = m_database.prepare(
                "INSERT INTO readings (at, build, run, setup, place, metric, value)"
                " VALUES (?, (SELECT id FROM builds WHERE name = ?), ?, ?, ?, ?, ?)");
            for (const Reading& reading : readings) {
                for (const double value : reading.values)
                    row.with(at, build, run.name, setup, reading.place, reading.metric, value)
                        .run();
            }
        });
    });
}

std::vector<Trend::Point> BuildHistory::pointsOf(const std::string& run, const Reading& followed)
{
    Statement row = m_database.prepare(
        "SELECT name, setup, value FROM readings JOIN builds ON builds.id = build"
        " WHERE run = ? AND metric = ? AND place = ? AND value BETWEEN 0 AND 1e18"
        " ORDER BY build DESC, readings.id DESC");
    row.with(run, followed.metric, followed.place);
    std::vector<Trend::Point> points;
    std::vector<std::vector<double>> values;
    while (row.next()) {
        if (points.empty() || points.back().build != row.text(0)) {
            if (std::ssize(points) == kMostBuilds)
                break;
            points.push_back({row.text(0), row.text(1)});
            values.emplace_back();
        }
        values.back().push_back(row.number(2).value_or(0));
    }
    for (const auto& [point, all] : std::views::zip(points, values))
        point.value = medianOf(all);
    std::ranges::reverse(points);
    return points;
}

Result<std::vector<Trend>> BuildHistory::trendsOf(const PlannedRun& run)
{
    return attempt([&] {
        std::vector<Trend> trends;
        for (const Reading& followed : followedIn(run)) {
            Trend trend{followed.metric, followed.place, pointsOf(run.name, followed)};
            const auto values = trend.points | std::views::transform(&Trend::Point::value) |
                                std::ranges::to<std::vector>();
            trend.changes = findChangePoints(values, run.threshold);
            if (!values.empty())
                trends.push_back(std::move(trend));
        }
        return trends;
    });
}

} // namespace sf::gate
