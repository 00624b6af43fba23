// How an editor, and a world that overrides the island, name the tables of a world's files.

#include "world/reading/Traits.h"
#include "world/reading/WorldFiles.h"

namespace sf::reading {
namespace {

constexpr std::array<std::string_view, 3> kPlacingKinds{"piece", "row", "scene"};
constexpr std::array<std::string_view, 10> kKindsAtTheTop{
    "lake", "river", "route", "goal", "wilds", "chess", "scatter", "rule", "quest", "dialogue"};

Source sourceOfTable(const toml::table& table)
{
    return TomlTable(table, "").source();
}

std::string nameInLabel(const toml::table& table)
{
    return table["name"].value_or(table["kind"].value_or(table["prefab"].value_or(std::string())));
}

/// Walks the lists of some files, and numbers the tables that would otherwise share a label.
class Lister {
public:
    using Visit = std::function<void(const toml::table&, Listing)>;

    Lister(bool inherited, std::size_t first, const Visit& visit)
        : m_inherited(inherited), m_next(first), m_visit(visit)
    {
    }

    void addTop(const toml::table& top)
    {
        addContents(top, "", {});
        for (const std::string_view kind : kKindsAtTheTop)
            addList(top, kind, "", {});
        addList(top, "region", "", {});
        if (const toml::table* terrain = top["terrain"].as_table()) {
            for (const std::string_view kind : {"hill", "flat"})
                addList(*terrain, kind, "", {});
        }
    }

private:
    void addContents(const toml::table& holder, const std::string& prefix,
                     std::optional<std::size_t> region)
    {
        for (const std::string_view kind : kPlacingKinds)
            addList(holder, kind, prefix, region);
        for (const std::string_view kind : kMovedByRegions)
            addList(holder, kind, prefix, region);
    }

    void addList(const toml::table& holder, std::string_view kind, const std::string& prefix,
                 std::optional<std::size_t> region)
    {
        const toml::array* list = holder[kind].as_array();
        if (!list || !list->is_array_of_tables())
            return;
        for (const toml::node& element : *list) {
            const toml::table& table = *element.as_table();
            const std::size_t index = m_next++;
            m_visit(table, {kind, sourceOfTable(table), region, m_inherited,
                            m_inherited ? labelOf(table, prefix + std::string(kind)) : ""});
            if (kind == "region")
                addContents(table, nameInLabel(table) + '/', index);
        }
    }

    std::string labelOf(const toml::table& table, std::string label)
    {
        const std::string name = nameInLabel(table);
        label += name.empty() ? "" : '/' + name;
        const int count = ++m_counts[label];
        return count > 1 || name.empty() ? formatted("{}/{}", label, count) : label;
    }

    bool m_inherited;
    std::size_t m_next;
    const Visit& m_visit;
    std::map<std::string, int> m_counts;
};

} // namespace

void WorldFiles::forEachListed(bool inherited, std::size_t first,
                               const std::function<void(const toml::table&, Listing)>& visit) const
{
    Lister lister(inherited, first, visit);
    for (const TomlTable& top : inherited ? m_base->m_own : m_own)
        lister.addTop(top.toml());
}

void WorldFiles::readOverrides()
{
    const auto overrides =
        main().table("override", "the overrides").transform(&TomlTable::unlogged);
    if (!overrides)
        return;
    std::map<std::string, const toml::table*> tables;
    forEachListed(true, 0, [&](const toml::table& table, const Listing& listing) {
        tables[listing.label] = &table;
    });
    for (const std::string& label : overrides->keys()) {
        attempt([&] {
            if (!tables.contains(label))
                overrides->refuse(label, "the island has nothing labelled \"{}\"{}", label,
                                  suggestionFor(label, std::views::keys(tables)));
            const auto keys = overrides->toml()[label];
            if (!keys.is_table() && keys != false)
                overrides->refuse(
                    label, "an override is a table of keys, or false to take the thing away");
            m_overriding[tables.at(label)] = keys.as_table();
        });
    }
    for (TomlTable& top : m_base->m_own)
        top = top.overriddenBy(m_overriding);
}

std::vector<Listing> WorldFiles::listings(const World& world) const
{
    std::vector<Listing> all;
    std::set<std::pair<std::string_view, std::string>> named;
    forEachListed(false, 0, [&](const toml::table& table, Listing listing) {
        if (m_base && !std::ranges::contains(kPlacingKinds, listing.kind))
            named.emplace(listing.kind, lowered(nameInLabel(table)));
        all.push_back(std::move(listing));
    });
    // One that is not in play keeps its place with no kind, since regions are known by theirs.
    const auto addInherited = [&](const toml::table& table, Listing listing) {
        const std::string name = lowered(nameInLabel(table));
        const bool removed = m_overriding.contains(&table) && !m_overriding.at(&table);
        if (removed || (!name.empty() && named.contains({listing.kind, name})) ||
            (listing.region && all[*listing.region].kind.empty()))
            listing.kind = {};
        all.push_back(std::move(listing));
    };
    if (m_base)
        forEachListed(true, all.size(), addInherited);
    for (const Prefab& prefab : world.prefabs) {
        const bool own = std::ranges::any_of(
            m_own, [&](const TomlTable& top) { return top.source().file == prefab.source.file; });
        if (prefab.designed)
            all.push_back({"prefab", prefab.source, {}, !own, prefab.name});
    }
    for (const TomlTable& top : m_own)
        all.push_back({"world", top.source()});
    return all;
}

} // namespace sf::reading
