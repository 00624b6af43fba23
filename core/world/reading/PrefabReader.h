#pragma once

#include "world/reading/ArmatureReader.h"
#include "world/reading/Palette.h"

namespace sf::reading {

/// Reads the prefabs of some files, each once, when it is first asked for.
class PrefabReader {
public:
    /// Gives the reader to ask for names that these files do not have, or null.
    using Fallback = std::function<PrefabReader*()>;

    /// `files` must outlive the reader.
    explicit PrefabReader(const WorldFiles& files, Fallback fallback = {});

    /// Gives the prefab uncompiled, or null if there is none. Refuses one that is wrong.
    const Prefab* find(const std::string& name);

    /// The same for a value of `key`, which is refused if it names nothing.
    const Prefab& named(const TomlTable& table, Key key, const std::string& name);

    std::vector<std::string> names() const;

    /// Where a prefab that was found is written.
    TomlTable tableOf(const std::string& name) const
    {
        return m_tables.contains(name) ? m_tables.at(name).unlogged() : fallback()->tableOf(name);
    }

    const Palette& palette() const { return m_palette; }

private:
    PrefabReader* fallback() const { return m_fallback ? m_fallback() : nullptr; }
    void readKits(const TomlTable& top);
    float kitScaleOf(const std::string& file) const;
    Prefab read(const std::string& name, const TomlTable& table);
    /// Gives its rigged model, if its keys need that.
    const RiggedModel* readModel(const TomlTable& table, Prefab& prefab);
    void readFittings(const TomlTable& table, Prefab& prefab) const;
    const Prefab& used(const TomlTable& part);
    Prefab primitive(const TomlTable& part, Seed seed) const;
    void addPart(const TomlTable& part, Prefab& prefab, std::vector<NamedParts>& named);

    const WorldFiles& m_files;
    Fallback m_fallback;
    Palette m_palette;
    std::map<std::string, TomlTable> m_tables;
    std::map<std::string, std::optional<Prefab>> m_read; ///< Empty for one that was refused.
    std::map<std::string, float> m_kits; ///< Scales, by folders that end in a slash.
    std::vector<std::string> m_reading;
    std::size_t m_partsInAll = 0;
};

} // namespace sf::reading
