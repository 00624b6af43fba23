#pragma once

#include "world/WorldReader.h"

namespace sf {

/// A world with all that it names, as one file. It is read in memory and never unpacked, so no name
/// in it can reach the disk. docs/protocol.md has its format.
class WorldPack {
public:
    static constexpr std::string_view kMagic = "SFWORLD\n";
    static constexpr std::uint32_t kFormat = 1;
    static constexpr std::size_t kLargest = std::size_t{128} << 20;
    static constexpr std::size_t kLargestUnpacked = std::size_t{512} << 20;
    static constexpr std::size_t kMostFiles = 16384;

    /// Reads the world at `file`, and packs what that takes, the island's share included. Files
    /// that `earlier` has too are not compressed again.
    static Result<std::pair<WorldPack, WorldPtr>> of(const FilePath& file, WorldSources sources,
                                                     const WorldPack* earlier = nullptr);

    /// `base` supplies the files that a patch leaves out.
    static Result<WorldPack> read(std::string_view bytes, const WorldPack* base = nullptr);

    /// With a `base`, a patch that leaves out what that has.
    std::string bytes(const WorldPack* base = nullptr) const;
    std::size_t size() const;

    /// Problems name its files as if it were a folder at `path`. Of `sources`, only what decodes
    /// pictures, the earlier world and whether it is for an editor count.
    WorldReading open(const FilePath& path, WorldSources sources = {}) const;

    /// Its main file, within it.
    const std::string& main() const { return m_main; }

private:
    struct File {
        std::uint32_t size = 0;
        std::shared_ptr<const std::string> deflated;
        std::optional<WorldHash> hash; ///< Known only where it was packed.
    };

    void add(const std::string& name, const std::string& contents, const WorldPack* earlier);
    const File* find(const std::string& name) const;
    Result<std::string> contentsOf(const std::string& name) const;

    std::string m_main;
    std::map<std::string, File> m_files;
};

} // namespace sf
