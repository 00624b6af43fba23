#pragma once

// Models and heightmaps on their way into a world.

#include "files/WorldFile.h"

namespace sf {

/// A model as a prefab in a world of its own. `kits` is the [kit] table, as inline TOML. Safe on
/// any thread.
LoadedWorld loadModel(const WorldAddress& world, const QString& model, const std::string& kits);

/// These give a file's path from `folder`. One that lies elsewhere is first copied in, with all
/// that it names, and replaces nothing. Safe on any thread.
std::expected<QString, QString> bringModelIn(const QString& folder, const QString& model);
std::expected<QString, QString> bringFileIn(const QString& folder, const QString& file);

/// The models in a folder and those inside it, as paths from there.
QStringList modelsIn(const QString& folder);

bool isModel(const QString& file);
bool isHeightmap(const QString& file);

} // namespace sf
