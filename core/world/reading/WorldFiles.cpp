#include "world/reading/WorldFiles.h"

namespace sf::reading {

constexpr std::size_t kMostFiles = 256;

WorldFiles::WorldFiles(const FilePath& file, AssetLoader& loader)
    : m_loader(loader), m_folder(file.folder())
{
    const TomlTable top = m_own.emplace_back(
        TomlTable(loader.parse(file, {file.text()}), "a world").loggedIn(m_keys));
    m_format = static_cast<int>(top.whole("format", 1, 1'000'000));
    if (m_format > kWorldFormat)
        top.refuse("format", "this world needs a newer Steadyframe; this one reads format {}",
                   kWorldFormat);

    attempt([&] { follow(top); });
    if (!top.has("extends") && top.toml().contains("override"))
        top.refuse("override", R"(only a world with extends = "island" has [override])");
    if (!top.has("extends"))
        return;
    if (!sameName(top.text("extends"), "island") || loader.island().empty() ||
        file == loader.island())
        top.refuse("extends", R"(a world can extend only "island")");
    m_base = std::make_unique<WorldFiles>(loader.island(), loader);
    attempt([&] { readOverrides(); });
}

void WorldFiles::follow(const TomlTable& table)
{
    if (!table.has("include"))
        return;
    for (const std::string& name : table.texts("include"))
        attempt([&] { include(table, name); });
}

void WorldFiles::include(const TomlTable& table, const std::string& name)
{
    const FilePath file = m_loader.resolve(table, "include", name, m_folder);
    if (std::ranges::any_of(m_own, [&](const TomlTable& own) { return own.source().file == file; }))
        table.refuse("include", "\"{}\" is already part of this world", name);
    if (m_own.size() == kMostFiles)
        table.refuse("include", "a world may have {} files", kMostFiles);
    const TomlTable included = m_own.emplace_back(
        TomlTable(m_loader.parse(file, table.sourceOf("include")), "an included file")
            .loggedIn(m_keys));
    follow(included);
}

std::vector<TomlTable> WorldFiles::tops() const
{
    std::vector<TomlTable> all = m_own;
    if (m_base)
        all.append_range(m_base->m_own);
    return all;
}

bool WorldFiles::inherited(const TomlTable& table) const
{
    return m_base && std::ranges::any_of(m_base->m_own, [&](const TomlTable& top) {
               return top.source().file == table.source().file;
           });
}

const TomlTable& WorldFiles::topWith(Key key) const
{
    return m_base && !main().has(key) ? m_base->main() : main();
}

std::vector<TomlTable> WorldFiles::tables(Key key, const std::string& what) const
{
    std::vector<TomlTable> own;
    for (const TomlTable& top : m_own) {
        attempt([&] { own.append_range(top.tables(key, what)); });
        if (!std::ranges::contains(kMovedByRegions, key))
            continue;
        attempt([&] {
            for (const TomlTable& region : top.tables("region", "a region"))
                attempt([&] { own.append_range(region.atItsOrigin().tables(key, what)); });
        });
    }
    std::vector<TomlTable> all = m_base ? m_base->tables(key, what) : std::vector<TomlTable>();
    const std::string_view naming = key == "vehicle" ? "kind" : "name";
    std::erase_if(all, [&](const TomlTable& theirs) {
        const std::string name = theirs.nameIfAny(naming);
        return !name.empty() && std::ranges::any_of(own, [&](const TomlTable& ours) {
            return sameName(ours.nameIfAny(naming), name);
        });
    });
    all.append_range(own);
    return all;
}

} // namespace sf::reading
