// Finds the tables of content in a world's files, and which entry each one adds or changes.
#include "world/reading/ContentTables.h"
#include "world/reading/Sections.h"

namespace sf::reading {
namespace {

/// The files of resources/content, which the build puts here.
constexpr auto kStandardFiles = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "StandardContent.inc"
});

constexpr std::array<std::string_view, 8> kContentKeys{
    "wear", "particles", "weapon", "pickup", "attack", "monster", "vehicle_kind", "sea"};

class ContentReader {
public:
    /// Runs some work, and deals with its refusal.
    using Attempt = std::function<void(const std::function<void()>&)>;

    /// `library` is null for the standard content, which has no prefabs.
    ContentReader(Content& content, const Palette& palette, PrefabLibrary* library, Attempt attempt)
        : m_content(content), m_palette(palette), m_library(library), m_attempt(std::move(attempt))
    {
    }

    /// Reads the top-level tables of some files, which may describe each entry only once.
    void read(std::span<const TomlTable> tops)
    {
        m_described.clear();
        readAll(tops, "weapon", "a weapon", &ContentReader::weapon);
        readAll(tops, "pickup", "a pickup", &ContentReader::pickup);
        readAll(tops, "attack", "an attack", &ContentReader::attack);
        readAll(tops, "monster", "a monster", &ContentReader::monster);
        readAll(tops, "vehicle_kind", "a kind of vehicle", &ContentReader::vehicleKind);
        readAll(tops, "particles", "a kind of particles", &ContentReader::particles);
        readAll(tops, "wear", "something to wear", &ContentReader::wear);
        for (const TomlTable& top : tops)
            readEntry(top, "sea", "the sea", &ContentReader::sea);
    }

private:
    using Entry = void (ContentReader::*)(const FieldReader&, const std::string& name);

    /// In the order in which they are written, since that gives new entries their numbers.
    void readAll(std::span<const TomlTable> tops, Key key, const std::string& what, Entry entry)
    {
        for (const TomlTable& top : tops) {
            m_attempt([&] {
                const std::optional<TomlTable> all = top.table(key, std::string(key));
                std::vector<std::string> names = all ? all->keys() : std::vector<std::string>();
                std::ranges::stable_sort(
                    names, {}, [&](const std::string& name) { return all->sourceOf(name).line; });
                for (const std::string& name : names)
                    readEntry(*all, name, what, entry);
            });
        }
    }

    void readEntry(const TomlTable& parent, Key key, const std::string& what, Entry entry)
    {
        m_attempt([&] {
            const std::optional<TomlTable> table = parent.table(key, what);
            if (!table)
                return;
            const std::string name(key);
            if (name.empty())
                table->refuse("name", "{} needs a name that is not empty", what);
            if (const Described* earlier = findNamed(m_described, what + name))
                table->refuse("name", "\"{}\" is also described at {}", name,
                              earlier->source.text());
            table->read([&](const TomlTable& own) { (this->*entry)({own, m_palette}, name); });
            m_described.push_back({what + name, table->source()});
        });
    }

    /// What a new entry starts from: the one that "like" names, or else the first.
    template <typename All>
    static All::value_type startOf(const All& all, const TomlTable& table, const std::string& name)
    {
        typename All::value_type rules;
        if (!all.empty())
            rules = all[table.has("like") ? table.oneOf<std::size_t>(all, "like") : 0];
        rules.name = name;
        if constexpr (requires { rules.title; })
            rules.title = name;
        return rules;
    }

    static void refuseLike(const TomlTable& table, const std::string& name)
    {
        if (table.has("like"))
            table.refuse("like", "there is already a \"{}\", and only a new entry has 'like'",
                         name);
    }

    template <typename Rules>
    static Rules& entryOf(std::vector<Rules>& all, std::size_t most, const TomlTable& table,
                          const std::string& name)
    {
        if (const auto known = numberNamed<std::size_t>(all, name)) {
            refuseLike(table, name);
            return all[*known];
        }
        if (all.size() == most)
            table.refuse("like", "a world may have {} of these, with the standard ones", most);
        return all.emplace_back(startOf(all, table, name));
    }

    /// Saves know a weapon by its number, so that is written down and never follows from the order.
    void weapon(const FieldReader& read, const std::string& name)
    {
        const TomlTable& table = read.table;
        auto& items = m_content.items;
        const std::optional<std::int64_t> known = numberNamed<std::int64_t>(items, name);
        const std::int64_t number = table.whole("number", 0, 255, known);
        if (number >= std::ssize(items))
            table.refuse("number", "a world's own weapons take 8 to {}", kMostItems - 1);
        ItemRules& rules = items[number];
        if (known && !isWeapon(static_cast<Item>(*known)))
            table.refuse("number", "\"{}\" is a pickup, and no weapon", name);
        if (known && known != number)
            table.refuse("number", "\"{}\" has the number {}, by which saves know it", name,
                         *known);
        if (!known && !rules.name.empty())
            table.refuse("number", "{} is the number of \"{}\"; a world's own weapons take 8 to {}",
                         number, rules.name, kMostItems - 1);
        if (known)
            refuseLike(table, name);
        else
            rules = startOf(items, table, name);
        readWeapon(read, rules);
    }

    void pickup(const FieldReader& read, const std::string& name)
    {
        const std::optional<Item> item = numberNamed<Item>(m_content.items, name);
        if (!item || isWeapon(*item))
            read.table.refuse("name",
                              "there is no pickup named \"{}\"; they are potion and essence", name);
        readPickup(read, m_content.items[std::to_underlying(*item)]);
    }

    void attack(const FieldReader& read, const std::string& name)
    {
        const std::optional<Attack> named = choiceNamed<Attack>(kAttackNames, name);
        if (!named)
            read.table.refuse("name", "there is no attack named \"{}\"; they are {}", name,
                              listed(kAttackNames));
        readAttack(read, *named, m_content);
    }

    void monster(const FieldReader& read, const std::string& name)
    {
        BreedRules& breed = entryOf(m_content.breeds, kMostBreeds, read.table, name);
        if (m_library && read.table.has("prefab"))
            m_library->lendTo(breed, read.table);
        readBreed(read, breed, m_content);
    }

    void particles(const FieldReader& read, const std::string& name)
    {
        constexpr std::size_t kMostKinds = 64;
        readParticles(read, entryOf(m_content.particles, kMostKinds, read.table, name));
    }

    void vehicleKind(const FieldReader& read, const std::string& name)
    {
        readVehicleKind(read, entryOf(m_content.vehicles, kMostVehicleKinds, read.table, name));
    }

    /// Unlike the others, a new entry starts from nothing unless it is "like" another.
    void wear(const FieldReader& read, const std::string& name)
    {
        const TomlTable& table = read.table;
        const std::optional<WearId> known = m_content.wearNamed(name);
        const auto slot = table.choice<WearSlot>(
            "slot", kWearSlotNames, known.transform([](WearId id) { return id.slot; }));
        if (known && known->slot != slot)
            table.refuse("slot", "there is already a \"{}\" in another slot", name);
        requireFlagName(table, "slot", name);
        std::vector<WearRules>& all = m_content.wear[std::to_underlying(slot)];
        WearRules& rules = entryOf(all, kMostWear, table, name);
        if (!known && !table.has("like"))
            rules = {name, name};
        rules.free = known && rules.free;
        readWear(read, slot, rules);
        all.front().free = true;
    }

    void sea(const FieldReader& read, const std::string&) { readSea(read, m_content.sea); }

    struct Described {
        std::string name;
        Source source;
    };

    Content& m_content;
    const Palette& m_palette;
    PrefabLibrary* m_library;
    Attempt m_attempt;
    std::vector<Described> m_described;
};

ContentPtr readStandardContent()
{
    // These are named here because the rules of the game give each a role of its own.
    auto content = std::make_shared<Content>();
    content->items[std::to_underlying(Item::Potion)].name = "potion";
    content->items[std::to_underlying(Item::Essence)].name = "essence";
    content->vehicles = {{.name = "car"}, {.name = "plane", .flies = true}};

    std::list<toml::table> documents;
    std::vector<TomlTable> tops;
    tops.reserve(kStandardFiles.size());
    for (const auto& [name, text] : kStandardFiles)
        tops.emplace_back(documents.emplace_back(toml::parse(text, name)), "standard content");
    const auto mustSucceed = [](const std::function<void()>& work) {
        try {
            work();
        } catch (const ParseError& error) {
            throw std::logic_error(error.problems.at(0).text());
        }
    };
    ContentReader(*content, Palette(), nullptr, mustSucceed).read(tops);
    return content;
}

} // namespace

void readContent(const WorldFiles& files, PrefabLibrary& library, World& world)
{
    std::vector<TomlTable> tops = files.tops();
    std::erase_if(tops, [](const TomlTable& top) {
        return std::ranges::count_if(kContentKeys, [&](Key key) { return top.has(key); }) == 0;
    });
    if (tops.empty())
        return;
    const auto content = std::make_shared<Content>(*Content::standard());
    ContentReader reader(*content, library.palette(), &library,
                         [&](const std::function<void()>& work) { files.attempt(work); });
    const auto own = std::ranges::stable_partition(
        tops, [&](const TomlTable& top) { return files.inherited(top); });
    reader.read({tops.begin(), own.begin()});
    reader.read(own);
    world.content = content;
}

} // namespace sf::reading

const sf::ContentPtr& sf::Content::standard()
{
    static const ContentPtr content = reading::readStandardContent();
    return content;
}
