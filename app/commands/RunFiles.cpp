#include "commands/RunFiles.h"

#include "report/RecordingFiles.h"

#include <QDir>

namespace sf {

std::vector<std::string> runFilesInFolder(const std::string& folder)
{
    std::vector<std::string> files;
    for (const QFileInfo& file : QDir(stringOf(folder)).entryInfoList(QDir::Files, QDir::Name)) {
        const std::string path = file.filePath().toStdString();
        const bool named = QStringList{"sqlite", "csv", "json"}.contains(file.suffix().toLower());
        // MangoHud writes a summary beside each log.
        if ((named || Database::looksLikeOne(path)) && !path.ends_with("_summary.csv"))
            files.push_back(path);
    }
    return files;
}

Outcome<std::vector<std::string>> runFilesIn(std::span<const std::string> paths)
{
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        const std::vector<std::string> found =
            QFileInfo(stringOf(path)).isDir() ? runFilesInFolder(path) : std::vector{path};
        if (found.empty())
            return badUsage(printable(path + " holds no captures or logs"));
        for (const std::string& file : found) {
            if (std::ranges::any_of(files,
                                    [&](const auto& other) { return sameFile(file, other); }))
                return badUsage(printable(file + " is given twice, which would hide the noise"));
            files.push_back(file);
        }
    }
    return files;
}

Outcome<std::vector<Recording>> loadRuns(std::span<const std::string> files,
                                         std::string_view process)
{
    std::vector<Recording> runs;
    for (const std::string& file : files) {
        Outcome<Recording> run = asOutcome(loadRecording(stringOf(file), process));
        if (!run)
            return std::unexpected(run.error());
        runs.push_back(std::move(*run));
    }
    return runs;
}

bool sameFile(const std::string& one, const std::string& other)
{
    namespace fs = std::filesystem;
    std::error_code ignored;
    const auto resolved = [&](const FilePath& path) {
        return fs::weakly_canonical(fs::absolute(path.system(), ignored), ignored);
    };
    return fs::equivalent(FilePath(one).system(), FilePath(other).system(), ignored) ||
           (!resolved(one).empty() && resolved(one) == resolved(other));
}

Outcome<> refuseToReplace(std::span<const std::string> inputs, const std::string& output)
{
    if (std::ranges::any_of(inputs, [&](const auto& input) { return sameFile(input, output); }))
        return badUsage(printable(output + " is being read, and would be lost"));
    return {};
}

} // namespace sf
