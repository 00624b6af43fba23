#include "world/Upgrade.h"

namespace sf {

std::expected<std::map<std::string, std::string>, Problem>
upgradeWorld(const std::filesystem::path& file, const WorldSources& sources,
             const std::string& spareId)
{
    // The splices fit only the very bytes that were parsed.
    std::map<std::string, std::string> texts;
    WorldSources planning = sources;
    planning.upgradeId = spareId;
    planning.read = [&](const std::filesystem::path& path) {
        return sources.read(path).transform(
            [&](const std::string& bytes) { return texts[path.generic_string()] = bytes; });
    };
    const WorldReading reading = readWorld(file, planning);
    return reading.playable().transform([&](const WorldPtr&) {
        std::map<std::string, std::vector<Splice>> byFile;
        for (const Splice& splice : reading.upgrade)
            byFile[splice.source.file].push_back(splice);
        std::map<std::string, std::string> changed;
        for (const auto& [path, splices] : byFile)
            changed[path] = spliced(texts.at(path), splices);
        return changed;
    });
}

} // namespace sf
