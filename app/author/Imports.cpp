#include "author/Imports.h"

#include "author/ImageCodec.h"
#include "document/Value.h"
#include "text/Strings.h"

#include <QDirListing>
#include <QSaveFile>

namespace sf {
namespace {

QByteArray bytesOfFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

std::optional<QString> pathInside(const QString& folder, const QString& file)
{
    const QString path = QDir(QFileInfo(folder).canonicalFilePath())
                             .relativeFilePath(QFileInfo(file).canonicalFilePath());
    return path.startsWith("../") ? std::nullopt : std::optional(path);
}

/// Copies files, which count from `source`, to the first place where none has other contents. The
/// first is the one that the others belong to.
std::expected<QString, QString> copyIn(const QString& folder, const QString& inside,
                                       const QDir& source, const QStringList& files)
{
    const QString stem = QFileInfo(files.front()).baseName();
    const auto pathOf = [&](int attempt, const QString& file) {
        return QDir::cleanPath(
            inside + (attempt == 1 ? "" : QString("/%1-%2").arg(stem).arg(attempt)) + '/' + file);
    };
    int attempt = 1;
    const auto clashes = [&](const QString& file) {
        const QString path = QDir(folder).filePath(pathOf(attempt, file));
        return QFileInfo::exists(path) && bytesOfFile(path) != bytesOfFile(source.filePath(file));
    };
    while (std::ranges::any_of(files, clashes))
        ++attempt;
    for (const QString& file : files) {
        QSaveFile copy(QDir(folder).filePath(pathOf(attempt, file)));
        if (QFileInfo::exists(copy.fileName()))
            continue;
        QFileInfo(copy.fileName()).dir().mkpath(".");
        if (!copy.open(QIODevice::WriteOnly) ||
            copy.write(bytesOfFile(source.filePath(file))) < 0 || !copy.commit())
            return std::unexpected(
                tr("Cannot write %1: %2.").arg(copy.fileName(), copy.errorString()));
    }
    return pathOf(attempt, files.front());
}

} // namespace

LoadedWorld loadModel(const WorldAddress& world, const QString& model, const std::string& kits)
{
    const std::string text = formatted("format = 2\nname = 'Model'\nsize = 64\nplace = [{{ name = "
                                       "'a', at = [0, 0] }}]\nkit = {}\nprefab.model.model = {}\n",
                                       kits, Value::of(model.toStdString()).toml());
    const std::string file = FilePath(world.file().toStdString()).normal().text();
    return loadWorld(world, readPicture, {},
                     Texts{{file, std::make_shared<const std::string>(text)}});
}

std::expected<QString, QString> bringModelIn(const QString& folder, const QString& model)
{
    const QFileInfo file(QFileInfo(model).canonicalFilePath());
    const std::optional<QString> inside = pathInside(folder, model);
    const auto world = loadModel({(inside ? QDir(folder) : file.dir()).filePath("model.toml")},
                                 inside.value_or(file.fileName()), "{}")
                           .reading.playable();
    if (!world)
        return std::unexpected(capitalised(stringOf(world.error().message)) + '.');
    if (inside)
        return *inside;
    QStringList files;
    for (const auto& [path, digest] : (*world)->imports.front()->files)
        files << file.dir().relativeFilePath(stringOf(path.text()));
    // Its folder comes with it, so that the models of one kit stay together and can share a scale.
    return copyIn(folder, "models/" + file.dir().dirName(), file.dir(), files);
}

std::expected<QString, QString> bringFileIn(const QString& folder, const QString& file)
{
    if (const std::optional<QString> inside = pathInside(folder, file))
        return *inside;
    return copyIn(folder, ".", QFileInfo(file).dir(), {QFileInfo(file).fileName()});
}

QStringList modelsIn(const QString& folder)
{
    // A world may have been saved in a folder as large as a home.
    constexpr int kMostEntries = 20'000;
    QStringList models;
    int seen = 0;
    for (const QDirListing::DirEntry& entry :
         QDirListing(folder, QDirListing::IteratorFlag::Recursive)) {
        if (++seen > kMostEntries)
            break;
        if (isModel(entry.fileName()) && entry.isFile())
            models << QDir(folder).relativeFilePath(entry.absoluteFilePath());
    }
    models.sort();
    return models;
}

bool isModel(const QString& file)
{
    return file.endsWith(".glb", Qt::CaseInsensitive) ||
           file.endsWith(".gltf", Qt::CaseInsensitive);
}

bool isHeightmap(const QString& file)
{
    return QStringList{"png", "raw", "r16"}.contains(QFileInfo(file).suffix(), Qt::CaseInsensitive);
}

} // namespace sf
