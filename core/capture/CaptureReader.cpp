#include "capture/CaptureReader.h"

#include "base/Text.h"
#include "capture/StoredDetails.h"
#include "capture/Upgrade.h"

namespace sf {
namespace {

double numberIn(const Statement& row, int column)
{
    const double value = row.number(column).value_or(0);
    if (!storable(value))
        throw Error("a {} of {} is out of range", row.nameOf(column), value);
    return value;
}

/// Begins the one transaction in which a file that is still being written is read.
Recording readHeader(Database& database, const FilePath& file)
{
    if (database.ask("PRAGMA application_id") != kCaptureApplicationId)
        throw Error("it is an SQLite file, but not a capture");
    const double format = database.ask("PRAGMA user_version");
    if (format > kCaptureFormat)
        throw Error("it has format {}, and this Steadyframe reads up to {}", format,
                    kCaptureFormat);
    database.run("BEGIN");

    Recording recording;
    recording.header.known.reset();
    for (Statement row = database.prepare("SELECT key, value FROM facts"); row.next();)
        recording.header.facts[row.text(0)] = row.text(1);
    for (Statement row = database.prepare("SELECT name, x, z FROM places"); row.next();)
        recording.header.places.push_back({row.text(0), Vec2(numberIn(row, 1), numberIn(row, 2))});
    if (format >= 3)
        recording.details = std::make_shared<StoredDetails>(file);
    return recording;
}

/// Asked for together, they would make SQLite read every row.
std::pair<double, double> rowsOfFrames(Database& database)
{
    const double first = database.ask("SELECT min(rowid) FROM frames");
    const double last = database.ask("SELECT max(rowid) FROM frames");
    if (last - first + 1 > Recording::kMostFrames)
        throw Error("it holds over {} frames", Recording::kMostFrames);
    return {first, last};
}

Seconds timeOfRow(Database& database, double rowid)
{
    Statement row =
        database.prepare("SELECT * FROM frames WHERE rowid >= ? ORDER BY rowid LIMIT 1");
    const bool found = (row << rowid).next();
    for (int column = 0; found && column < row.width(); ++column) {
        if (row.nameOf(column) == "time_s")
            return Seconds(numberIn(row, column));
    }
    return {};
}

void readFrames(Database& database, double firstRow, double lastRow, Recording& recording)
{
    recording.frames.reserve(static_cast<std::size_t>(std::max(lastRow - firstRow + 1, 0.0)));

    // By name, so that a capture with more or fewer columns still opens.
    Statement row = database.prepare("SELECT * FROM frames WHERE rowid BETWEEN ? AND ?");
    row << firstRow << lastRow;
    std::vector<std::pair<int, const Column*>> wanted;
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

    if (!recording.frames.empty() &&
        (!recording.header.has("time_s") || !recording.header.has("frame_ms")))
        throw Error("its frames have no time_s or no frame_ms");
    if (!std::ranges::is_sorted(recording.frames, {}, &FrameRecord::time))
        std::ranges::stable_sort(recording.frames, {}, &FrameRecord::time);
    if (database.ask("PRAGMA user_version") < 2)
        upgradeFromFormat1(recording);
}

/// Shows `take` the rows after `last`, in order of time, and moves `last` on.
void readRowsAfter(Database& database, std::string_view table, std::string_view cells, double& last,
                   const std::function<void(Seconds, const Statement&)>& take)
{
    Statement row = database.prepare(formatted(
        "SELECT time_s, {}, rowid FROM {} WHERE rowid > ? ORDER BY time_s", cells, table));
    for (row << last; row.next();) {
        take(Seconds(numberIn(row, 0)), row);
        last = std::max(last, row.number(row.width() - 1).value_or(last));
    }
}

} // namespace

Result<CaptureReader::Glance> CaptureReader::glance(Seconds around, int frames)
{
    return attempt([&] {
        Database database(m_file, Database::Access::Existing);
        Recording recording = readHeader(database, m_file);
        const auto [first, last] = rowsOfFrames(database);
        Glance seen{
            {}, timeOfRow(database, first), timeOfRow(database, last), last - first < frames};
        if (seen.whole) {
            m_progress = {};
            seen.recording = readRest(database, std::move(recording));
            return seen;
        }

        const auto rows = std::views::iota(0, static_cast<int>(last - first));
        const auto earlier = [&](int row) { return timeOfRow(database, first + row) < around; };
        const auto before =
            static_cast<double>(std::ranges::partition_point(rows, earlier) - rows.begin());
        const double from =
            first + std::clamp(before - frames / 2.0, 0.0, last - first + 1 - frames);
        readFrames(database, from, from + frames - 1, recording);
        seen.recording = std::move(recording);
        return seen;
    });
}

Result<Recording> CaptureReader::readOn()
{
    return attempt([&] {
        Database database(m_file, Database::Access::Existing);
        return readRest(database, readHeader(database, m_file));
    });
}

Recording CaptureReader::readRest(Database& database, Recording recording)
{
    const auto [first, last] = rowsOfFrames(database);
    const double firstTime = timeOfRow(database, first).count();
    m_replaced =
        m_progress.frames > 0 && (last < m_progress.frames || firstTime != m_progress.firstTime ||
                                  recording.header.facts != m_progress.facts);
    Progress next = m_replaced ? Progress() : m_progress;

    readFrames(database, std::max(first, next.frames + 1), last, recording);
    readRowsAfter(
        database, "events", "source, text", next.events, [&](Seconds time, const Statement& row) {
            if (const auto source =
                    choiceNamed<FrameEvent::Source>(FrameEvent::kSourceNames, row.text(1)))
                recording.events.push_back({time, *source, FixedString(row.text(2))});
        });
    readRowsAfter(database, "markers", "note, jpeg", next.markers,
                  [&](Seconds time, const Statement& row) {
                      recording.markers.push_back({time, row.text(1), row.text(2)});
                  });
    SubjectIndex subjects(recording.header.subjects);
    readRowsAfter(database, "in_view", "kind, name, triangles", next.sights,
                  [&](Seconds time, const Statement& row) {
                      if (const auto kind =
                              choiceNamed<Subject::Kind>(Subject::kKindNames, row.text(1)))
                          recording.sights.push_back({time, subjects.of({*kind, row.text(2)}),
                                                      static_cast<int>(numberIn(row, 3))});
                  });

    next.frames = last;
    next.firstTime = firstTime;
    next.facts = recording.header.facts;
    m_progress = std::move(next);
    return recording;
}

void extend(Recording& recording, Recording more)
{
    const auto merge = [](auto& items, const auto& newer) {
        const auto middle = items.insert(items.end(), newer.begin(), newer.end());
        if (middle != items.begin() && middle != items.end() && middle->time < (middle - 1)->time)
            std::ranges::inplace_merge(items, middle, {},
                                       [](const auto& item) { return item.time; });
    };
    SubjectIndex subjects(recording.header.subjects);
    for (TriangleSample& sight : more.sights)
        sight.subject = subjects.of(more.header.subjects[sight.subject]);
    std::erase_if(recording.markers, [&](const Marker& old) {
        return std::ranges::contains(more.markers, old.time, &Marker::time);
    });

    recording.header.known |= more.header.known;
    merge(recording.frames, more.frames);
    merge(recording.events, more.events);
    merge(recording.markers, more.markers);
    merge(recording.sights, more.sights);
}

Result<Recording> readCapture(const FilePath& file)
{
    return CaptureReader(file).readOn();
}

} // namespace sf
