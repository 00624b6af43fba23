#pragma once

#include "analysis/ChangePoints.h"
#include "database/Database.h"
#include "gate/Judgement.h"

namespace sf::gate {

/// One figure of a run, build by build.
struct Trend {
    struct Point {
        std::string build;
        std::string setup; ///< What it was last played with.
        double value = 0;  ///< The median of all its readings.
    };

    std::string metric;
    std::string place;
    std::vector<Point> points; ///< In the order in which the builds were first recorded.
    ChangePoints changes;
};

/// What gates have read, in an SQLite file that only grows. docs/gate.md gives the schema. For one
/// thread at a time.
class BuildHistory {
public:
    static constexpr int kFormat = 1;

    /// A trend has the newest.
    static constexpr int kMostBuilds = 100;

    /// Makes the file if there is none, and refuses any other kind.
    static Result<BuildHistory> open(const FilePath& file);

    Result<> add(const std::string& build, const PlannedRun& run, std::span<const Reading> readings,
                 std::chrono::sys_seconds when);

    /// For those of `followedIn(run)` that were ever read. A run is known by its name.
    Result<std::vector<Trend>> trendsOf(const PlannedRun& run);

private:
    explicit BuildHistory(Database database) : m_database(std::move(database)) {}

    std::vector<Trend::Point> pointsOf(const std::string& run, const Reading& followed);

    Database m_database;
};

} // namespace sf::gate
