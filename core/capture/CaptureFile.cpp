#include "capture/CaptureFile.h"

#include "base/Text.h"
#include "capture/StoredDetails.h"

#include <ranges>

namespace sf {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOtherTables =
    "CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);"
    "CREATE TABLE places (name TEXT NOT NULL, x REAL NOT NULL, z REAL NOT NULL);"
    "CREATE TABLE events (time_s REAL NOT NULL, source TEXT NOT NULL, text TEXT NOT NULL);"
    "CREATE TABLE markers (time_s REAL PRIMARY KEY, note TEXT NOT NULL, jpeg BLOB);"
    "CREATE TABLE in_view (time_s REAL NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,"
    " triangles INTEGER NOT NULL);";

/// Without the noise that a float gains as a double, so that a query shows 16.675, not 16.674999.
double tidied(double value, int decimals)
{
    constexpr std::array kScales{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    return std::round(value * kScales[decimals]) / kScales[decimals];
}

double stored(Seconds time)
{
    return tidied(time.count(), columns().front().decimals);
}

void clearTheWay(const FilePath& file)
{
    std::error_code error;
    if (!fs::is_regular_file(file.system(), error) || fs::is_empty(file.system(), error))
        return;
    if (!Database::looksLikeOne(file) ||
        Database(file, Database::Access::Existing).ask("PRAGMA application_id") !=
            kCaptureApplicationId)
        throw Error("a file of that name exists, and is not a capture");
    if (!fs::remove(file.system(), error))
        throw Error(error.message());
}

void writeHeader(Database& database, const RecordingHeader& header)
{
    const auto declaration = [](const Column& column) {
        return formatted("{} {}", column.key, column.decimals == 0 ? "INTEGER" : "REAL");
    };
    database.run(formatted("PRAGMA application_id = {}; PRAGMA user_version = {};"
                           "CREATE TABLE frames ({}); {}{}",
                           kCaptureApplicationId, kCaptureFormat, listed(columns(), declaration),
                           kOtherTables, kDetailsTable));
    Statement fact = database.prepare("INSERT INTO facts VALUES (?, ?)");
    for (const auto& [key, value] : header.facts)
        (fact << key << value).run();
    Statement place = database.prepare("INSERT INTO places VALUES (?, ?, ?)");
    for (const RecordingHeader::Spot& spot : header.places)
        (place << spot.name << tidied(spot.at.x, 2) << tidied(spot.at.y, 2)).run();
}

void writeRows(Database& database, const Timeline& timeline)
{
    Statement row = database.prepare(formatted(
        "INSERT INTO frames VALUES ({})", listed(columns(), [](const Column&) { return "?"; })));
    for (const FrameRecord& frame : timeline.frames) {
        for (const auto& [index, column] : std::views::enumerate(columns())) {
            const Column::Value value =
                timeline.header->known[index] ? column.read(frame) : std::nullopt;
            row << value.transform([&](double known) { return tidied(known, column.decimals); });
        }
        row.run();
    }
    row = database.prepare("INSERT INTO events VALUES (?, ?, ?)");
    for (const FrameEvent& event : timeline.events) {
        row << stored(event.time) << FrameEvent::kSourceNames[std::to_underlying(event.source)]
            << event.text.view();
        row.run();
    }
    row = database.prepare("REPLACE INTO markers VALUES (?, ?, ?)");
    for (const Marker& marker : timeline.markers)
        (row << stored(marker.time) << marker.note << Statement::Blob{marker.picture}).run();
    row = database.prepare("INSERT INTO in_view VALUES (?, ?, ?, ?)");
    for (const TriangleSample& sight : timeline.sights) {
        const Subject& subject = timeline.header->subjects[sight.subject];
        row << stored(sight.time) << Subject::kKindNames[std::to_underlying(subject.kind)]
            << subject.name << sight.triangles;
        row.run();
    }
}

} // namespace

Result<CaptureFile> CaptureFile::create(const FilePath& file, const RecordingHeader& header)
{
    return attempt([&] {
        clearTheWay(file);
        // The rollback journal, unlike a write-ahead log, leaves all that is committed in one file.
        Database database(file, Database::Access::Create);
        database.run("PRAGMA synchronous = NORMAL");
        database.transact([&] { writeHeader(database, header); });
        return CaptureFile(std::move(database));
    });
}

Result<> CaptureFile::append(const Timeline& timeline)
{
    return attempt([&] {
        m_database.transact([&] {
            writeRows(m_database, timeline);
            writeDetails(m_database, timeline);
        });
    });
}

Result<> writeCapture(const FilePath& file, const Timeline& timeline)
{
    return CaptureFile::create(file, *timeline.header).and_then([&](CaptureFile&& writer) {
        return std::move(writer).append(timeline);
    });
}

} // namespace sf
