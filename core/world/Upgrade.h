#pragma once

#include "world/WorldReader.h"

#include <map>

namespace sf {

/// The new text of each file that `WorldReading::upgrade` changes, by its path, or the world's
/// first error. Ids are valid in any format, so the files may be written one by one, the main one
/// last. A world with no id gets `spareId`.
std::expected<std::map<std::string, std::string>, Problem>
upgradeWorld(const std::filesystem::path& file, const WorldSources& sources,
             const std::string& spareId);

} // namespace sf
