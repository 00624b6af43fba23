#pragma once

#include "world/WorldReader.h"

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
LoadedWorld loadWorld(const WorldAddress& address, gltf::ImageReader images = {},
                      WorldPtr earlier = {});

/// Reads a world's files from the disk, and notes each in `stamps`, which must outlive it.
WorldSources sourcesFor(const WorldAddress& address, QMap<QString, FileStamp>& stamps);

} // namespace sf
