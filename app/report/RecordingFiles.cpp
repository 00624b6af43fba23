#include "report/RecordingFiles.h"

#include "capture/FrameLog.h"
#include "report/Trace.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTextStream>

namespace sf {
namespace {

constexpr qint64 kLargestLog = qint64{512} << 20;

Result<Recording> readAnyKind(const QString& path, std::string_view process)
{
    QFile file(path);
    if (QFileInfo(path).exists() && !QFileInfo(path).isFile())
        return std::unexpected("it is not a file");
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(file.errorString().toStdString());
    if (Database::looksLikeOne(path.toStdString())) {
        Result<Recording> capture = readCapture(path.toStdString());
        // Opening one that was killed in its first commit rolls that back, and leaves nothing.
        if (capture || file.size() > 0)
            return capture;
    }
    if (file.size() == 0)
        return std::unexpected("it is empty, and so holds no frames");
    if (file.size() > kLargestLog)
        return std::unexpected(formatted("a log may hold {} MiB", kLargestLog >> 20));
    const QByteArray text = QTextStream(&file).readAll().toUtf8();
    Result<Recording> log = readFrameLog({text.begin(), text.end()}, process);
    // Only the name that MangoHud gives its file says which game it logged.
    static const QRegularExpression dated(R"(^(.+)_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d\.csv$)");
    const QRegularExpressionMatch name = dated.match(QFileInfo(path).fileName());
    if (log && log->header.fact("tool") == "MangoHud" && name.hasMatch())
        log->header.facts["game"] = name.captured(1).toStdString();
    return log;
}

} // namespace

Result<Recording> loadRecording(const QString& path, std::string_view process)
{
    Result<Recording> recording = readAnyKind(path, process);
    const auto played = [](const FrameRecord& frame) {
        return frame.judged() && frame.frameMs > 0;
    };
    if (recording && std::ranges::none_of(recording->frames, played))
        recording = std::unexpected("it holds no frames, or only warm-up and idle ones");
    if (!recording)
        return std::unexpected(
            formatted("cannot read {}: {}", path.toStdString(), recording.error()));
    return recording;
}

Result<> exportRecording(const Timeline& timeline, const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "csv" && suffix != "json") {
        return std::unexpected(
            formatted("cannot write {}: its name must end in .csv, or in .json for a trace",
                      path.toStdString()));
    }
    return saveFile(path, [&](const Sink& sink) {
        suffix == "csv" ? exportCsv(timeline, sink) : exportTrace(timeline, sink);
    });
}

Result<> saveFile(const QString& path, const std::function<void(const Sink&)>& write)
{
    const auto error = [&](const QString& reason) {
        return std::unexpected(QString("cannot write %1: %2").arg(path, reason).toStdString());
    };
    if (QFileInfo(path).isFile() && Database::looksLikeOne(path.toStdString()))
        return error("that would replace a capture");
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return error(file.errorString());
    write([&](std::string_view text) { file.write(QByteArrayView(text).toByteArray()); });
    if (!file.commit())
        return error(file.errorString());
    return {};
}

} // namespace sf
