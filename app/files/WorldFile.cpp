#include "files/WorldFile.h"

#include "platform/Process.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QTimeZone>

namespace sf {
/// The reader itself refuses paths that lead outside. Only the disk knows where a link leads.
bool linksOutside(const QFileInfo& file, const WorldAddress& address)
{
    const QFileInfo main(address.file());
    if (address.outsideAllowed || file == main)
        return false;
    return (QDir(main.dir().canonicalPath()).relativeFilePath(file.canonicalFilePath()) + '/')
        .startsWith("../");
}

QString WorldAddress::file() const
{
    if (path.isEmpty())
        return kIsland;
    return QDir::cleanPath(QFileInfo(path).isDir() ? QDir(path).filePath("world.toml") : path);
}

FileStamp stampOf(const QString& file)
{
    const QFileInfo info(file);
    return {info.size(), info.lastModified(QTimeZone::UTC).toMSecsSinceEpoch(),
            info.metadataChangeTime(QTimeZone::UTC).toMSecsSinceEpoch()};
}

WorldSources sourcesFor(const WorldAddress& address, QMap<QString, FileStamp>& stamps)
{
    const auto read = [address,
                       &stamps](const FilePath& path) -> std::expected<std::string, std::string> {
        QFile file(path.system());
        if (const QFileInfo info(file); info.isNativePath()) {
            stamps.insert(file.fileName(), stampOf(file.fileName()));
            if (info.exists() && !info.isFile())
                return std::unexpected("it is not a file");
            if (info.exists() && linksOutside(info, address))
                return std::unexpected("it is a link to outside the world's folder; move it in, or "
                                       "give --allow-outside");
        }
        if (!file.open(QIODevice::ReadOnly))
            return std::unexpected(file.errorString().toStdString());
        return file.read(std::min<qint64>(file.size(), gltf::kLargestFile) + 1).toStdString();
    };
    return {.read = read, .island = kIsland, .outsideAllowed = address.outsideAllowed};
}

bool isPack(const QString& file)
{
    QFile start(file);
    return QFileInfo(file).isFile() &&
           (file.endsWith(".sfworld", Qt::CaseInsensitive) ||
            (start.open(QIODevice::ReadOnly) &&
             start.read(WorldPack::kMagic.size()).toStdString() == WorldPack::kMagic));
}

Result<WorldPack> readPack(const QString& file)
{
    QFile packed(file);
    if (!packed.open(QIODevice::ReadOnly))
        return std::unexpected(packed.errorString().toStdString());
    return WorldPack::read(packed.read(std::min<qint64>(packed.size(), WorldPack::kLargest) + 1));
}

Result<std::pair<WorldPack, WorldPtr>> packWorld(const WorldAddress& address, const Texts& unsaved,
                                                 const WorldPack* earlier, WorldPtr played)
{
    const std::string file = address.file().toStdString();
    if (!isPack(address.file())) {
        QMap<QString, FileStamp> stamps;
        WorldSources sources = sourcesFor(address, stamps);
        sources.unsaved = unsaved;
        sources.earlier = std::move(played);
        return WorldPack::of(file, sources, earlier);
    }
    Result<WorldPack> pack = readPack(address.file());
    if (!pack)
        return std::unexpected(formatted("{}: cannot read it: {}", file, pack.error()));
    const auto world = pack->open(file).playable();
    if (!world)
        return std::unexpected(world.error().text());
    return std::pair(std::move(*pack), *world);
}

LoadedWorld loadWorld(const WorldAddress& address, gltf::ImageReader images, WorldPtr earlier,
                      std::optional<Texts> unsaved)
{
    LoadedWorld loaded{address};
    WorldSources supply = sourcesFor(address, loaded.stamps);
    supply.images = std::move(images);
    supply.earlier = std::move(earlier);
    supply.unsaved = std::move(unsaved);
    const std::string file = address.file().toStdString();
    loaded.packed = isPack(address.file());
    if (!loaded.packed) {
        loaded.reading = readWorld(file, supply);
    } else {
        loaded.stamps.insert(address.file(), stampOf(address.file()));
        if (const Result<WorldPack> pack = readPack(address.file()))
            loaded.reading = pack->open(file, supply);
        else
            loaded.reading.problems.push_back({{file}, "cannot read it: " + pack.error()});
    }
    // Parsed text takes several times the memory of the world that is made from it. Freed on a
    // thread that then ends, it would stay with the process unused. The next edit needs it again.
    if (!supply.unsaved || supply.unsaved->empty())
        trimMemory();
    return loaded;
}

} // namespace sf
