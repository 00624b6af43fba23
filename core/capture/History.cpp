#include "capture/History.h"

namespace sf {
namespace {

constexpr const char* kSchema =
    "PRAGMA synchronous = NORMAL;"
    "CREATE TABLE IF NOT EXISTS history (id INTEGER PRIMARY KEY, at TEXT, build TEXT, world TEXT,"
    " place TEXT, rung INTEGER, frames INTEGER, frame_ms REAL, worst_ms REAL, cpu_ms REAL,"
    " gpu_ms REAL, draw_calls INTEGER, triangles INTEGER, things_in_view INTEGER,"
    " players INTEGER, limited_by TEXT);"
    "PRAGMA user_version = 1";

/// What one row is made from.
struct Totals {
    static constexpr std::array kCounters{&FrameRecord::drawCalls, &FrameRecord::triangles,
                                          &FrameRecord::thingsInView, &FrameRecord::players};

    FrameMeans means;
    std::array<double, kCounters.size()> counts{};

    void add(const FrameRecord& frame)
    {
        means.add(frame);
        for (std::size_t counter = 0; counter < counts.size(); ++counter)
            counts[counter] += frame.*kCounters[counter];
    }
};

} // namespace

Result<History> History::open(const FilePath& file, int mostRows)
{
    return attempt([&] {
        Database database(file, Database::Access::Create);
        if (database.ask("PRAGMA user_version") > kFormat)
            throw Error("a newer Steadyframe wrote it");
        database.run(kSchema);
        return History(std::move(database), mostRows);
    });
}

Result<> History::add(const Timeline& stretch, std::chrono::sys_seconds when)
{
    const RecordingHeader& header = *stretch.header;
    std::map<std::pair<std::string, int>, Totals> rows;
    for (const FrameRecord& frame : stretch.frames) {
        if (frame.judged())
            rows[{header.placeNear(flat(frame.standpoint.feet())), frame.rung}].add(frame);
    }
    if (rows.empty())
        return {};
    const std::array<std::string, 3> texts{formatted("{:%FT%TZ}", when), header.fact("build"),
                                           header.fact("world")};
    return attempt([&] {
        m_database.transact([&] {
            Statement row = m_database.prepare(
                "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, round(?, 3), round(?, 3),"
                " round(?, 3), round(?, 3), round(?), round(?), round(?), round(?), ?)");
            for (const auto& [where, totals] : rows) {
                const FrameMeans& means = totals.means;
                for (const std::string& text : texts)
                    row << text;
                row << where.first << where.second << means.frames() << means.frameMs()
                    << means.worstMs() << means.cpuMs() << means.gpuMs();
                for (const double sum : totals.counts)
                    row << sum / means.frames();
                (row << std::string_view(means.limit() == Half::Cpu ? "cpu" : "gpu")).run();
            }
            m_database.run(
                formatted("DELETE FROM history WHERE id <= last_insert_rowid() - {}", m_mostRows));
        });
    });
}

Result<std::vector<History::Mean>> History::means(std::size_t figure, const std::string& world,
                                                  int builds, std::optional<int> rung)
{
    return attempt([&] {
        Statement row = m_database.prepare(formatted(
            "WITH played AS (SELECT * FROM history WHERE world = ?1 AND (?2 IS NULL OR rung = ?2)),"
            " recent AS (SELECT build, max(id) AS last FROM played GROUP BY build"
            "  ORDER BY last DESC LIMIT ?3)"
            " SELECT build, place, total({} * frames) / total(frames), count(*),"
            "  total(frame_ms * frames) / 1000 FROM played JOIN recent USING (build)"
            " GROUP BY build, place ORDER BY last, place",
            kFigures.at(figure)));
        row << world << rung << builds;
        std::vector<Mean> all;
        while (row.next()) {
            all.push_back({row.text(0), row.text(1), row.number(2).value_or(0),
                           static_cast<int>(row.number(3).value_or(0)),
                           Seconds(row.number(4).value_or(0))});
        }
        return all;
    });
}

} // namespace sf
