#pragma once

// A recording as one SQLite file. docs/captures.md gives the schema.

#include "database/Database.h"
#include "perf/Recording.h"

namespace sf {

constexpr int kCaptureFormat = 3;
/// "SFCP"
constexpr int kCaptureApplicationId = 0x53464350;

/// Adds to a capture, for one thread at a time. The file is whole after each call, whatever fails.
class CaptureFile {
public:
    /// Replaces an earlier capture of that name, but no other kind of file.
    static Result<CaptureFile> create(const FilePath& file, const RecordingHeader& header);

    /// A marker replaces the one of the same time.
    Result<> append(const Timeline& timeline);

private:
    explicit CaptureFile(Database database) : m_database(std::move(database)) {}

    Database m_database;
};

Result<> writeCapture(const FilePath& file, const Timeline& timeline);
/// All of it. `CaptureReader` reads parts.
Result<Recording> readCapture(const FilePath& file);

} // namespace sf
