#pragma once

#include "world/reading/TomlTable.h"

namespace sf::reading {

/// Ends the reading, where going on would only give noise. `readWorld` catches it.
struct FatalParseError : std::exception {
    template <typename... Args>
    FatalParseError(const Source& source, std::format_string<const Args&...> format,
                    const Args&... args)
        : problem{source, formatted(format, args...)}
    {
    }

    Problem problem;
};

/// Fetches a world's files and models, and collects the problems that are found.
class AssetLoader {
public:
    /// Both must outlive this.
    AssetLoader(const WorldSources& from, WorldReading& into) : m_sources(from), m_result(into) {}

    /// Notes the problems if `work` is refused, and returns whether it was not.
    bool attempt(const auto& work)
    {
        try {
            work();
            return true;
        } catch (const ParseError& error) {
            for (const Problem& problem : error.problems)
                note(problem);
            return false;
        }
    }

    void note(const Problem& problem);
    bool hasErrors() const
    {
        return std::ranges::contains(m_result.problems, Severity::Error, &Problem::severity);
    }

    /// Adds the `Splice` that `make` returns to the upgrade, if one is being planned.
    void planUpgrade(const auto& make)
    {
        if (m_sources.upgradeId)
            m_result.upgrade.push_back(make());
    }

    /// The file that `name`, a value of `key`, stands for. It must be inside `folder`.
    FilePath resolve(const TomlTable& table, Key key, const std::string& name,
                     const FilePath& folder) const;

    /// The table lives as long as this does.
    const toml::table& parse(const FilePath& file, const Source& askedAt);

    /// What the table's "file" names.
    std::shared_ptr<const Heightmap> heightmap(const TomlTable& table, const FilePath& folder);

    /// One of the tiles that the table lists.
    Paint::TilePtr paintTile(const TomlTable& table, Cell tile, const FilePath& folder);

    /// Notes the warnings that the table's "accept" names, for what it holds or for `everything`.
    void noteAccepted(const TomlTable& table, bool everything = false);
    const Acceptances& accepted() const { return m_accepted; }

    /// Whether the reading is for an editor.
    bool lists() const { return m_sources.unsaved.has_value(); }
    void list(std::vector<Listing> listings, int format)
    {
        m_result.listings = std::move(listings);
        m_result.format = format;
    }

    /// What the table's "model" names.
    const gltf::Imported& import(const TomlTable& table, gltf::ImportMode as,
                                 const FilePath& folder);

    const FilePath& island() const { return m_sources.island; }
    const std::optional<std::string>& upgradeId() const { return m_sources.upgradeId; }
    Seed fingerprint() const { return m_fingerprint; }
    const WorldHash& hash() const { return m_hash; }
    const std::vector<std::shared_ptr<const ImportedFile>>& imports() const { return m_imports; }

private:
    Result<std::string> fetch(const FilePath& file);
    Result<std::shared_ptr<const std::string>> fetchEditable(const FilePath& file);
    bool mayRead(const FilePath& file, const FilePath& folder) const;
    std::shared_ptr<const ImportedFile> unchanged(const FilePath& file, gltf::ImportMode as);
    Result<ImportedFile> importAnew(const FilePath& file, gltf::ImportMode as,
                                    const FilePath& folder);

    const WorldSources& m_sources;
    WorldReading& m_result;
    std::list<toml::table> m_documents;
    std::vector<std::shared_ptr<const ImportedFile>> m_imports;
    Acceptances m_accepted;
    std::size_t m_triangles = 0;
    Seed m_fingerprint = 0;
    WorldHash m_hash{};
};

} // namespace sf::reading
