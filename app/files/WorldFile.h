#pragma once

#include "world/WorldPack.h"

#include <QFileInfo>
#include <QMap>
#include <QString>

namespace sf {

/// The built-in world.
constexpr const char* kIsland = ":/worlds/island/world.toml";

struct WorldAddress {
    QString path; ///< A file or a pack, or a folder for its world.toml. Empty for the island.
    bool outsideAllowed = false;

    QString file() const;
};

/// Changes when a file is written, replaced, made or removed.
using FileStamp = std::array<qint64, 3>;
FileStamp stampOf(const QString& file);

struct LoadedWorld {
    WorldAddress address;
    WorldReading reading;
    QMap<QString, FileStamp> stamps; ///< Of the files on disk that were read or looked for.
    bool packed = false;
};

/// Reads a world from disk or from the program's resources. Safe on any thread.
/// With `unsaved` it is read for an editor, and those files are taken from there.
LoadedWorld loadWorld(const WorldAddress& address, gltf::ImageReader images = {},
                      WorldPtr earlier = {}, std::optional<Texts> unsaved = {});

/// Whether a file begins as a packed world does, whatever it is called.
bool isPack(const QString& file);
Result<WorldPack> readPack(const QString& file);

/// Packs a world as its files now are, or as `unsaved` has them, and gives it as it was read.
/// What `earlier` has compressed and `played` has imported is used again.
Result<std::pair<WorldPack, WorldPtr>> packWorld(const WorldAddress& address,
                                                 const Texts& unsaved = {},
                                                 const WorldPack* earlier = nullptr,
                                                 WorldPtr played = {});

/// Whether a link takes a file or a folder out of the world's folder, where that is not allowed.
bool linksOutside(const QFileInfo& file, const WorldAddress& address);

/// Reads a world's files from the disk, and notes each in `stamps`, which must outlive it.
WorldSources sourcesFor(const WorldAddress& address, QMap<QString, FileStamp>& stamps);

} // namespace sf
