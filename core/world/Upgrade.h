#pragma once

#include "world/WorldReader.h"

namespace sf {

using FileTexts = std::map<std::string, std::string>;

/// The new text of each file that `WorldReading::upgrade` changes, by its path, or the world's
/// first error. Ids are valid in any format, so the files may be written one by one, the main one
/// last. A world with no id gets `spareId`.
inline std::expected<FileTexts, Problem>
upgradeWorld(const FilePath& file, const WorldSources& sources, const std::string& spareId)
{
    // The splices fit only the very bytes that were parsed.
    FileTexts texts;
    WorldSources planning = sources;
    planning.upgradeId = spareId;
    planning.read = [&](const FilePath& path) {
        return sources.read(path).transform(
            [&](const std::string& bytes) { return texts[path.text()] = bytes; });
    };
    const WorldReading reading = readWorld(file, planning);
    return reading.playable().transform([&](const WorldPtr&) {
        std::map<std::string, std::vector<Splice>> byFile;
        for (const Splice& splice : reading.upgrade)
            byFile[splice.source.file].push_back(splice);
        FileTexts changed;
        for (const auto& [path, splices] : byFile)
            changed[path] = spliced(texts.at(path), splices);
        return changed;
    });
}

} // namespace sf
