#include "files/WorldCache.h"

#include "files/WorldFile.h"

#include <QDateTime>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace sf {
namespace {

void trimCache()
{
    qint64 kept = 0;
    for (const QFileInfo& file :
         QDir(WorldCache::folder()).entryInfoList({"*.sfworld"}, QDir::Files, QDir::Time)) {
        kept += file.size();
        if (kept > WorldCache::kLargest)
            QFile::remove(file.filePath());
    }
}

} // namespace

QString WorldCache::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
           "/steadyframe/worlds";
}

QString WorldCache::pathOf(const WorldHash& hash)
{
    return folder() + '/' + QByteArrayView(hash).toByteArray().toHex() + ".sfworld";
}

Result<WorldPtr> WorldCache::open(const WorldPack& pack, const WorldHash& hash) const
{
    const auto world = pack.open("world.sfworld", m_sources).playable();
    if (!world)
        return std::unexpected(world.error().text());
    if ((*world)->hash != hash)
        return std::unexpected("it is not the world that was offered");
    return *world;
}

std::optional<WorldCache::Entry> WorldCache::find(const WorldHash& hash) const
{
    const QString path = pathOf(hash);
    const auto world =
        readPack(path).and_then([&](const WorldPack& pack) { return open(pack, hash); });
    if (!world)
        return std::nullopt;
    if (QFile file(path); file.open(QIODevice::Append))
        file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    return Entry{path, *world};
}

Result<WorldCache::Entry> WorldCache::add(std::string_view bytes, const WorldHash& hash,
                                          std::optional<WorldHash> base) const
{
    const Result<WorldPack> earlier = base ? readPack(pathOf(*base)) : std::unexpected("");
    const Result<WorldPack> pack = WorldPack::read(bytes, earlier ? &*earlier : nullptr);
    const Result<WorldPtr> world =
        pack.and_then([&](const WorldPack& it) { return open(it, hash); });
    if (!world)
        return std::unexpected(world.error());
    // A cache that cannot be written to only means that the world is fetched again next time.
    QDir().mkpath(folder());
    QSaveFile file(pathOf(hash));
    if (file.open(QIODevice::WriteOnly) &&
        file.write(QByteArray::fromStdString(pack->bytes())) > 0 && file.commit())
        trimCache();
    return Entry{pathOf(hash), *world};
}

} // namespace sf
