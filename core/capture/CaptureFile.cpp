#include "capture/CaptureFile.h"

#include "base/Text.h"
#include "capture/Upgrade.h"

#include <ranges>

namespace sf {
namespace {

namespace fs = std::filesystem;

/// "SFCP"
constexpr int kApplicationId = 0x53464350;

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

void clearTheWay(const fs::path& file)
{
    std::error_code error;
    if (!fs::is_regular_file(file, error) || fs::is_empty(file, error))
        return;
    if (!Database::looksLikeOne(file) ||
        Database(file, Database::Access::Existing).ask("PRAGMA application_id") != kApplicationId)
        throw Error("a file of that name exists, and is not a capture");
    if (!fs::remove(file, error))
        throw Error(error.message());
}

void writeHeader(Database& database, const RecordingHeader& header)
{
    const auto declaration = [](const Column& column) {
        return formatted("{} {}", column.key, column.decimals == 0 ? "INTEGER" : "REAL");
    };
    database.run(formatted("PRAGMA application_id = {}; PRAGMA user_version = {};"
                           "CREATE TABLE frames ({}); {}",
                           kApplicationId, kCaptureFormat, listed(columns(), declaration),
                           kOtherTables));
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

double numberIn(const Statement& row, int column)
{
    const double value = row.number(column).value_or(0);
    if (!storable(value))
        throw Error("a {} of {} is out of range", row.nameOf(column), value);
    return value;
}

void readFrames(Database& database, Recording& recording)
{
    const double count = database.ask("SELECT max(rowid) - min(rowid) + 1 FROM frames");
    if (count > Recording::kMostFrames)
        throw Error("it holds over {} frames", Recording::kMostFrames);
    recording.frames.reserve(static_cast<std::size_t>(count));

    // By name, so that a capture with more or fewer columns still opens.
    Statement row = database.prepare("SELECT * FROM frames");
    std::vector<std::pair<int, const Column*>> wanted;
    recording.header.known.reset();
    for (int index = 0; index < row.width(); ++index) {
        const auto found = std::ranges::find(columns(), row.nameOf(index), &Column::key);
        if (found != columns().end())
            wanted.emplace_back(index, &*found);
    }
    while (row.next()) {
        FrameRecord& frame = recording.frames.emplace_back();
        for (const auto& [index, column] : wanted) {
            if (const std::optional<double> value = row.number(index)) {
                column->write(frame, storable(*value) ? *value : numberIn(row, index));
                recording.header.known[column - columns().data()] = true;
            }
        }
    }
    if (count > 0 && (!recording.header.has("time_s") || !recording.header.has("frame_ms")))
        throw Error("its frames have no time_s or no frame_ms");
    if (!std::ranges::is_sorted(recording.frames, {}, &FrameRecord::time))
        std::ranges::stable_sort(recording.frames, {}, &FrameRecord::time);
}

void readSights(Database& database, Recording& recording)
{
    std::map<Subject, std::uint32_t> indices;
    Statement row =
        database.prepare("SELECT time_s, kind, name, triangles FROM in_view ORDER BY time_s");
    while (row.next()) {
        const auto kind = choiceNamed<Subject::Kind>(Subject::kKindNames, row.text(1));
        if (!kind)
            continue;
        const auto [entry, added] = indices.try_emplace({*kind, row.text(2)}, indices.size());
        if (added)
            recording.header.subjects.push_back(entry->first);
        recording.sights.push_back(
            {Seconds(numberIn(row, 0)), entry->second, static_cast<int>(numberIn(row, 3))});
    }
}

void readNotes(Database& database, Recording& recording)
{
    for (Statement row = database.prepare("SELECT key, value FROM facts"); row.next();)
        recording.header.facts[row.text(0)] = row.text(1);
    for (Statement row = database.prepare("SELECT name, x, z FROM places"); row.next();)
        recording.header.places.push_back({row.text(0), Vec2(numberIn(row, 1), numberIn(row, 2))});
    Statement row = database.prepare("SELECT time_s, source, text FROM events ORDER BY time_s");
    while (row.next()) {
        const auto source = choiceNamed<FrameEvent::Source>(FrameEvent::kSourceNames, row.text(1));
        if (source)
            recording.events.push_back(
                {Seconds(numberIn(row, 0)), *source, FixedString(row.text(2))});
    }
    row = database.prepare("SELECT time_s, note, jpeg FROM markers ORDER BY time_s");
    while (row.next())
        recording.markers.push_back({Seconds(numberIn(row, 0)), row.text(1), row.text(2)});
}

} // namespace

Result<CaptureFile> CaptureFile::create(const fs::path& file, const RecordingHeader& header)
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
    return attempt([&] { m_database.transact([&] { writeRows(m_database, timeline); }); });
}

Result<> writeCapture(const fs::path& file, const Timeline& timeline)
{
    return CaptureFile::create(file, *timeline.header).and_then([&](CaptureFile&& writer) {
        return std::move(writer).append(timeline);
    });
}

Result<Recording> readCapture(const fs::path& file)
{
    return attempt([&] {
        Database database(file, Database::Access::Existing);
        if (database.ask("PRAGMA application_id") != kApplicationId)
            throw Error("it is an SQLite file, but not a capture");
        const double format = database.ask("PRAGMA user_version");
        if (format > kCaptureFormat)
            throw Error("it has format {}, and this Steadyframe reads up to {}", format,
                        kCaptureFormat);
        // One transaction, in case it is still being written.
        database.run("BEGIN");
        Recording recording;
        readFrames(database, recording);
        readNotes(database, recording);
        readSights(database, recording);
        if (format < 2)
            upgradeFromFormat1(recording);
        return recording;
    });
}

} // namespace sf
