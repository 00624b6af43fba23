#pragma once

#include "database/Database.h"
#include "perf/Recording.h"

namespace sf {

/// A summary of ordinary play, a row for every few seconds of it, in an SQLite file of a bounded
/// size. For one thread at a time.
class History {
public:
    static constexpr int kFormat = 1;
    static constexpr Seconds kRowEvery{7.5};

    /// About 200 hours, in 15 MB. The oldest go first.
    static constexpr int kMostRows = 100'000;

    /// The columns that `means` can be asked for.
    static constexpr std::array<std::string_view, 7> kFigures{
        "frame_ms", "worst_ms", "cpu_ms", "draw_calls", "triangles", "things_in_view", "rung"};

    struct Mean {
        std::string build;
        std::string place;
        double value = 0; ///< Each row weighs as much as it has frames.
        int rows = 0;
        Seconds played{};
    };

    static Result<History> open(const FilePath& file, int mostRows = kMostRows);

    /// Stores a row for each place and rung that the judged frames of a stretch were at.
    Result<> add(const Timeline& stretch, std::chrono::sys_seconds when);

    /// By place, for the last `builds` builds that played `world`, oldest build first.
    Result<std::vector<Mean>> means(std::size_t figure, const std::string& world, int builds,
                                    std::optional<int> rung = {});

private:
    History(Database database, int mostRows) : m_database(std::move(database)), m_mostRows(mostRows)
    {
    }

    Database m_database;
    int m_mostRows;
};

} // namespace sf
