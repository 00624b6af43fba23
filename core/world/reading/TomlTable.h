#pragma once

#include "base/Text.h"
#include "world/WorldReader.h"
#include "world/reading/Toml.h"

#include <list>

namespace sf::reading {

/// Carries problems up to the nearest `AssetLoader::attempt`. An empty one abandons a table whose
/// problem has been reported elsewhere.
struct ParseError : std::exception {
    ParseError() = default;
    explicit ParseError(const Problem& cause) : problems{cause} {}

    std::vector<Problem> problems;
};

using Key = std::string_view;

/// The numbers that a key accepts, both ends included.
struct Range {
    float low;
    float high;
};

constexpr Range kCoordinate{-16384, 16384};
constexpr Range kAngle{-3600, 3600};
constexpr Range kShare{0, 1};
constexpr Range kAltitude{-1000, 5000};
constexpr Range kLift{-500, 500};
constexpr Range kScale{0.01F, 100};

/// For each of the island's tables that a world overrides, the keys that replace its own. Null
/// takes it away.
using Overriding = std::map<const toml::table*, const toml::table*>;

/// The keys that some tables have been asked about.
struct KeyLog {
    struct Entry {
        const toml::table* table;
        std::string what;
        std::vector<std::string_view> asked;
        const toml::table* overriding = nullptr;
    };

    std::list<Entry> entries;
    bool withChildren = true; ///< Whether the tables taken from a logged one are logged too.

    /// Throws if a table that was read has any other key. After a reading that broke off, only
    /// `misspellings` of absent keys can be told from keys that had yet to be read.
    void refuseUnasked(bool misspellings = false) const;
};

/// One TOML table of a world file. Every getter checks type and range, and refuses with the file,
/// the line and the cause. A getter without a fallback requires its key.
class TomlTable {
public:
    struct Position {
        Vec2 at;
        std::optional<float> y;
    };

    /// `what` names the table in messages, such as "a piece".
    TomlTable(const toml::table& toml, std::string what) : m_table(&toml), m_what(std::move(what))
    {
    }

    /// Calls `work(table)`, and then refuses each key that it never asked about, here or in the
    /// tables that it took from here. So a key is named only where it is read, and a typing slip is
    /// never ignored. Keys that are asked about must outlive the call.
    void read(const auto& work) const
    {
        KeyLog log;
        try {
            work(loggedIn(log));
        } catch (const ParseError&) {
            // A misspelt key explains a missing one better than "it needs..." does.
            log.refuseUnasked(true);
            throw;
        }
        log.refuseUnasked();
    }

    /// A copy that notes in `log` which keys it is asked about.
    TomlTable loggedIn(KeyLog& log) const;

    /// A copy that notes nothing, for keys that are read later or that are the user's own names.
    TomlTable unlogged() const;

    /// A region's table, whose positions and those of the tables in it count from its "origin",
    /// "above" and "turn".
    TomlTable atItsOrigin() const;

    /// A copy in whose lists `overriding`, which must outlive it, takes effect.
    TomlTable overriddenBy(const Overriding& overriding) const;
    /// A copy as the island has it.
    TomlTable original() const;
    const toml::table& toml() const { return *m_table; }

    bool has(Key key) const;
    bool hasFlag(Key key) const { return has(key) && node(key).is_boolean(); }
    bool hasTable(Key key) const { return has(key) && node(key).is_table(); }
    bool hasNumber(Key key) const { return has(key) && node(key).is_number(); }
    std::string nameIfAny(Key key = "name") const { return node(key).value_or(""); }
    std::vector<std::string> keys() const;
    Source source() const;

    /// The key's line, or the table's if it has no such key.
    Source sourceOf(Key key) const;

    /// The last line of all that it holds.
    int lastLine() const;

    /// Edits at a key that the table has. The first puts `entry`, such as "a = 1", before that key.
    Splice insertingBefore(Key key, const std::string& entry) const;
    Splice replacing(Key key, const std::string& value) const;

    [[noreturn]] void refuse(Key key, const std::string& message) const;

    template <typename... Args>
        requires(sizeof...(Args) > 0)
    [[noreturn]] void refuse(Key key, std::format_string<const Args&...> format,
                             const Args&... args) const
    {
        refuse(key, formatted(format, args...));
    }

    std::string text(Key key, std::optional<std::string> fallback = {}) const;
    bool flag(Key key, bool fallback) const;
    std::int64_t whole(Key key, std::int64_t low, std::int64_t high,
                       std::optional<std::int64_t> fallback = {}) const;
    float number(Key key, Range range, std::optional<float> fallback = {}) const;
    Vec2 pair(Key key, Range range, std::optional<Vec2> fallback = {}) const;
    Vec3 triple(Key key, Range range, std::optional<Vec3> fallback = {}) const;

    /// Degrees in the file, radians here.
    float angle(Key key) const { return glm::radians(number(key, kAngle, 0)); }

    /// Its "turn", in the world.
    float heading() const { return m_frame.turn + angle("turn"); }

    /// A list of `fewest` to `most` numbers. With `fewest` 1, a bare number is a list too.
    std::vector<float> numbers(Key key, Range range, std::size_t fewest, std::size_t most) const;

    /// One string or a list of them, but not an empty list.
    std::vector<std::string> texts(Key key) const;

    /// [x, z] or [x, y, z].
    Position position(Key key) const;

    /// A list of [x, z] with at least two different points.
    std::vector<Vec2> points(Key key) const;

    /// A list of at least one [x, z] or [x, y, z].
    std::vector<Position> positions(Key key) const;

    /// What its positions count from.
    const Placement& frame() const { return m_frame; }

    std::optional<TomlTable> table(Key key, std::string what) const;

    /// A list of tables; empty if the key is absent.
    std::vector<TomlTable> tables(Key key, const std::string& what) const;

    /// The same, refused if there are more than `most`.
    std::vector<TomlTable> tables(Key key, const std::string& what, std::size_t most) const;

    /// Words for a player to read, of 1 to `longest` bytes.
    std::string words(Key key, std::size_t longest, std::optional<std::string> fallback = {}) const;

    /// The enumerator whose position matches that of the key's text in `names`, in any letter case.
    template <typename Enum, std::size_t N>
    Enum choice(Key key, const std::array<std::string_view, N>& names,
                std::optional<Enum> fallback = {}) const
    {
        if (fallback && !has(key))
            return *fallback;
        const std::string given = text(key);
        if (const std::optional<Enum> found = choiceNamed<Enum>(names, given))
            return *found;
        refuse(key, "'{}' is \"{}\"; it must be one of {}", key, given, listed(names));
    }

    /// The index, as an enum, of the element that `name`, a value of `key`, names.
    template <typename Enum, typename Items>
    Enum oneOf(const Items& items, Key key, const std::string& name) const
    {
        if (const std::optional<Enum> found = numberNamed<Enum>(items, name))
            return *found;
        const auto named = [](const auto& item) { return !item.name.empty(); };
        const auto all = items | std::views::filter(named) |
                         std::views::transform([](const auto& item) { return item.name; }) |
                         std::ranges::to<std::vector>();
        refuse(key, "'{}' is \"{}\"; it must be one of {}", key, name, listed(all));
    }

    template <typename Enum, typename Items>
    Enum oneOf(const Items& items, Key key) const
    {
        return oneOf<Enum>(items, key, text(key));
    }

    /// The table's "name", refused if it is empty or one of `others` has it.
    std::string uniqueName(const auto& others) const
    {
        std::string name = text("name");
        if (name.empty())
            refuse("name", "{} needs a name that is not empty", m_what);
        if (findNamed(others, name))
            refuse("name", "there is already {} named \"{}\"", m_what, name);
        return name;
    }

private:
    toml::node_view<const toml::node> node(Key key) const
    {
        return m_over && m_over->contains(key) ? (*m_over)[key] : (*m_table)[key];
    }
    const toml::node& require(Key key) const;
    Position placed(std::span<const float> at) const;
    TomlTable child(const toml::table& table, std::string what) const;

    const toml::table* m_table;
    std::string m_what;
    const toml::table* m_over = nullptr;
    const Overriding* m_overriding = nullptr;
    Placement m_frame;
    KeyLog* m_log = nullptr;
    KeyLog::Entry* m_entry = nullptr;
};

} // namespace sf::reading
