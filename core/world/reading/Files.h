#pragma once

#include "world/reading/Intake.h"

namespace sf::reading {

/// A world's file with all that it includes, and the island's files if it extends the island.
class Files {
public:
    /// `intake` must outlive this.
    Files(const std::filesystem::path& file, Intake& intake);

    const Table& main() const { return m_own.front(); }
    const std::filesystem::path& folder() const { return m_folder; }
    Intake& intake() const { return m_intake; }

    /// The top-level tables, the world's own first.
    std::vector<Table> tops() const;
    bool inherited(const Table& table) const;
    /// Of the main file, or of the island's for a table that is inherited.
    int format() const { return m_format; }
    int formatOf(const Table& table) const
    {
        return inherited(table) ? m_base->m_format : m_format;
    }

    bool extendsIsland() const { return m_base != nullptr; }

    /// The main file if it has the key or extends nothing, or else the island's.
    const Table& topWith(std::string_view key) const;

    /// The tables listed under `key`, the island's first. One of the world's own replaces the
    /// island's of the same name. Those listed in a region come too, if a region may have them.
    std::vector<Table> tables(std::string_view key, const std::string& what) const;

    template <typename Work>
    bool attempt(const Work& work) const
    {
        return m_intake.attempt(work);
    }

    /// Calls `read(Table)` for each of `tables`, and goes on after one that is refused.
    template <typename Read>
    void readEach(std::string_view key, const std::string& what, const Read& read) const
    {
        for (const Table& table : tables(key, what))
            attempt([&] { read(table); });
    }

private:
    void follow(const Table& table);
    void include(const Table& table, const std::string& name);

    Intake& m_intake;
    std::filesystem::path m_folder;
    int m_format = 0;
    std::vector<Table> m_own;
    std::unique_ptr<Files> m_base;
};

} // namespace sf::reading
