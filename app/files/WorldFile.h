#pragma once

#include "world/WorldReader.h"

#include <QFileInfo>
#include <QMap>
#include <QString>

namespace sf {

/// The built-in world.
constexpr const char* kIsland = ":/worlds/island/world.toml";

struct WorldAddress {
    QString path; ///< A file, or a folder for its world.toml. Empty for the island.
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
};

/// Reads a world from disk or from the program's resources. Safe on any thread.
/// With `unsaved` it is read for an editor, and those files are taken from there.
LoadedWorld loadWorld(const WorldAddress& address, gltf::ImageReader images = {},
                      WorldPtr earlier = {}, std::optional<Texts> unsaved = {});

/// Whether a link takes a file or a folder out of the world's folder, where that is not allowed.
bool linksOutside(const QFileInfo& file, const WorldAddress& address);

/// Reads a world's files from the disk, and notes each in `stamps`, which must outlive it.
WorldSources sourcesFor(const WorldAddress& address, QMap<QString, FileStamp>& stamps);

} // namespace sf
