#pragma once

#include "world/reading/AssetLoader.h"

namespace sf::reading {

/// The lists that a region may hold besides its pieces. Their positions count from its origin.
constexpr std::array<std::string_view, 8> kMovedByRegions{"interior", "hole",  "trigger", "road",
                                                          "paving",   "place", "vehicle", "crowd"};

/// A world's file with all that it includes, and the island's files if it extends the island.
class WorldFiles {
public:
    /// `loader` must outlive this.
    WorldFiles(const FilePath& file, AssetLoader& loader);

    /// The keys that the top-level tables have been asked about.
    const KeyLog& keys() const { return m_keys; }
    const TomlTable& main() const { return m_own.front(); }
    const FilePath& folder() const { return m_folder; }
    AssetLoader& loader() const { return m_loader; }

    /// The top-level tables, the world's own first.
    std::vector<TomlTable> tops() const;
    bool inherited(const TomlTable& table) const;
    /// The world's, or the island's for a table that is inherited.
    const FilePath& folderOf(const TomlTable& table) const
    {
        return inherited(table) ? m_base->m_folder : m_folder;
    }
    /// Of the main file, or of the island's for a table that is inherited.
    int format() const { return m_format; }
    int formatOf(const TomlTable& table) const
    {
        return inherited(table) ? m_base->m_format : m_format;
    }

    bool extendsIsland() const { return m_base != nullptr; }

    /// The main file if it has the key or extends nothing, or else the island's.
    const TomlTable& topWith(Key key) const;

    /// The tables listed under `key`, the island's first. One of the world's own replaces the
    /// island's of the same name. Those listed in a region come too, if a region may have them.
    std::vector<TomlTable> tables(Key key, const std::string& what) const;

    /// The tables that an editor can change, of the world that was read from these files.
    std::vector<Listing> listings(const World& world) const;

    bool attempt(const auto& work) const { return m_loader.attempt(work); }

    /// Calls `read(table, more...)`, and returns whether the table was accepted.
    bool attemptRead(const TomlTable& table, const auto& read, auto&... more) const
    {
        return attempt([&] { table.read([&](const TomlTable& own) { read(own, more...); }); });
    }

    /// The same for a table that may accept warnings.
    bool attemptReadJudged(const TomlTable& table, const auto& read, auto&... more) const
    {
        return attemptRead(table, [&](const TomlTable& own) {
            read(own, more...);
            m_loader.noteAccepted(own);
        });
    }

    /// The same for each of `tables`. It goes on after one that is refused.
    void readEach(Key key, const std::string& what, const auto& read, auto&... more) const
    {
        for (const TomlTable& table : tables(key, what))
            attemptReadJudged(table, read, more...);
    }

private:
    void follow(const TomlTable& table);
    void include(const TomlTable& table, const std::string& name);
    void readOverrides();
    /// Calls `visit(table, Listing)` for those of the world's own files, or of the island's.
    void forEachListed(bool inherited, std::size_t first,
                       const std::function<void(const toml::table&, Listing)>& visit) const;

    AssetLoader& m_loader;
    FilePath m_folder;
    int m_format = 0;
    KeyLog m_keys{.withChildren = false};
    std::vector<TomlTable> m_own;
    std::unique_ptr<WorldFiles> m_base;
    Overriding m_overriding;
};

} // namespace sf::reading
