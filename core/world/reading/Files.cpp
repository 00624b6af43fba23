#include "world/reading/Files.h"

namespace sf::reading {
namespace {

constexpr std::size_t kMostFiles = 256;

const std::vector<std::string_view> kKeysOfAnyFile{
    "include", "palette", "prefab", "terrain", "road",    "paving", "region", "piece", "row",
    "scene",   "scatter", "place",  "route",   "vehicle", "crowd",  "goal",   "wilds", "chess"};

constexpr std::array<std::string_view, 5> kMovedByRegions{"road", "paving", "place", "vehicle",
                                                          "crowd"};

} // namespace

Files::Files(const std::filesystem::path& file, Intake& intake)
    : m_intake(intake), m_folder(file.parent_path())
{
    const Table top = m_own.emplace_back(intake.parse(file, {file.generic_string()}), "a world");
    m_format = static_cast<int>(top.whole("format", 1, 1'000'000));
    if (m_format > kWorldFormat) {
        top.refuse("format",
                   std::format("this world needs a newer Steadyframe; this one reads format {}",
                               kWorldFormat));
    }
    std::vector<std::string_view> keys{"format", "id",   "name",        "extends", "seed",
                                       "size",   "time", "day_minutes", "budget"};
    keys.append_range(kKeysOfAnyFile);
    attempt([&] { top.allow(keys); });
    attempt([&] { follow(top); });
    if (!top.has("extends"))
        return;
    if (!sameName(top.text("extends"), "island") || intake.island().empty() ||
        file == intake.island())
        top.refuse("extends", R"(a world can extend only "island")");
    m_base = std::make_unique<Files>(intake.island(), intake);
}

void Files::follow(const Table& table)
{
    if (!table.has("include"))
        return;
    for (const std::string& name : table.texts("include"))
        attempt([&] { include(table, name); });
}

void Files::include(const Table& table, const std::string& name)
{
    const std::filesystem::path file = m_intake.resolve(table, "include", name, m_folder);
    if (std::ranges::any_of(m_own, [&](const Table& own) { return own.source().file == file; }))
        table.refuse("include", std::format("\"{}\" is already part of this world", name));
    if (m_own.size() == kMostFiles)
        table.refuse("include", std::format("a world may have {} files", kMostFiles));
    const Table included =
        m_own.emplace_back(m_intake.parse(file, table.sourceOf("include")), "an included file");
    attempt([&] { included.allow(kKeysOfAnyFile); });
    follow(included);
}

std::vector<Table> Files::tops() const
{
    std::vector<Table> all = m_own;
    if (m_base)
        all.append_range(m_base->m_own);
    return all;
}

bool Files::inherited(const Table& table) const
{
    return m_base && std::ranges::any_of(m_base->m_own, [&](const Table& top) {
               return top.source().file == table.source().file;
           });
}

const Table& Files::topWith(std::string_view key) const
{
    return m_base && !main().has(key) ? m_base->main() : main();
}

std::vector<Table> Files::tables(std::string_view key, const std::string& what) const
{
    std::vector<Table> own;
    for (const Table& top : m_own) {
        attempt([&] { own.append_range(top.tables(key, what)); });
        if (!std::ranges::contains(kMovedByRegions, key))
            continue;
        attempt([&] {
            for (const Table& region : top.tables("region", "a region"))
                attempt([&] { own.append_range(region.atItsOrigin().tables(key, what)); });
        });
    }
    std::vector<Table> all = m_base ? m_base->tables(key, what) : std::vector<Table>();
    const std::string_view naming = key == "vehicle" ? "kind" : "name";
    std::erase_if(all, [&](const Table& theirs) {
        const std::string name = theirs.nameIfAny(naming);
        return !name.empty() && std::ranges::any_of(own, [&](const Table& ours) {
            return sameName(ours.nameIfAny(naming), name);
        });
    });
    all.append_range(own);
    return all;
}

} // namespace sf::reading
