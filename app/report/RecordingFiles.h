#pragma once

// Recordings and reports on disk. Each error is a whole message, with the file's name. Safe on any
// thread.

#include "capture/CaptureFile.h"
#include "capture/Export.h"

#include <QString>

namespace sf {

/// A capture, or a frame-time log of up to 512 MiB. It has at least one judged frame.
Result<Recording> loadRecording(const QString& path, std::string_view process = {});

/// As CSV, or as a trace, by whether `path` ends in .csv or .json.
Result<> exportRecording(const Timeline& timeline, const QString& path);

/// Writes a file whole or not at all. It never replaces a capture.
Result<> saveFile(const QString& path, const std::function<void(const Sink&)>& write);
inline Result<> saveFile(const QString& path, std::string_view bytes)
{
    return saveFile(path, [&](const Sink& sink) { sink(bytes); });
}

} // namespace sf
