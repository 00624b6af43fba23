#include "storage/WorldFile.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace sf {
namespace {

std::expected<std::string, std::string> readFile(const std::filesystem::path& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::unexpected(file.errorString().toStdString());
    return file.read(kLargestWorldFile + 1).toStdString();
}

} // namespace

std::expected<WorldPtr, Problem> loadWorld(const QString& path)
{
    const QString file = QFileInfo(path).isDir() ? QDir(path).filePath("world.toml") : path;
    return readWorld(file.toStdString(), readFile);
}

} // namespace sf
