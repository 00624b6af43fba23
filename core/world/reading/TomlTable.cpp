#include "world/reading/TomlTable.h"

namespace sf::reading {
namespace {

constexpr std::size_t kMostPoints = 1000;

Source locate(const toml::node& node)
{
    const auto [line, column] = node.source().begin;
    return {*node.source().path, static_cast<int>(line), static_cast<int>(column)};
}

int lastLineOf(const toml::node& node)
{
    int last = static_cast<int>(node.source().end.line);
    if (const toml::table* table = node.as_table()) {
        for (const auto& [key, value] : *table)
            last = std::max(last, lastLineOf(value));
    } else if (const toml::array* list = node.as_array(); list && !list->empty()) {
        last = std::max(last, lastLineOf(list->back()));
    }
    return last;
}

template <typename... Args>
[[noreturn]] void refuseAt(const toml::node& node, std::format_string<const Args&...> format,
                           const Args&... args)
{
    throw ParseError({locate(node), formatted(format, args...)});
}

float numberIn(const toml::node& node, Key key, Range range)
{
    if (!node.is_number())
        refuseAt(node, "'{}' needs a number here, without quotes", key);
    const double value = node.value_or(std::numeric_limits<double>::infinity());
    const auto narrow = static_cast<float>(std::clamp(value, -1e30, 1e30));
    // Written so that NaN fails it.
    if (!(narrow >= range.low && narrow <= range.high))
        refuseAt(node, "'{}' has {}; it must be from {} to {}", key, value, range.low, range.high);
    return narrow;
}

std::vector<float> numbersIn(const toml::node& node, Key key, Range range, std::size_t fewest,
                             std::size_t most)
{
    const toml::array* list = node.as_array();
    if (!list && fewest == 1)
        return {numberIn(node, key, range)};
    if (!list || list->size() < fewest || list->size() > most) {
        const std::string count =
            fewest == most ? std::to_string(most) : formatted("{} or {}", fewest, most);
        refuseAt(node, "'{}' needs {} numbers in square brackets", key, count);
    }
    std::vector<float> values;
    for (const toml::node& element : *list)
        values.push_back(numberIn(element, key, range));
    return values;
}

std::string textIn(const toml::node& node, Key key)
{
    if (!node.is_string())
        refuseAt(node, "'{}' needs text in quotes", key);
    return node.as_string()->get();
}

} // namespace

void KeyLog::refuseUnasked(bool misspellings) const
{
    ParseError error;
    const auto check = [&](const Entry& entry, const toml::table* table) {
        const std::vector<std::string_view>& asked = entry.asked;
        for (const auto& [key, value] : *table) {
            if (asked.empty() || std::ranges::contains(asked, key.str()))
                continue;
            std::vector<std::string_view> keys;
            for (const std::string_view name : asked) {
                if (!std::ranges::contains(keys, name) && !(misspellings && table->contains(name)))
                    keys.push_back(name);
            }
            const std::string suggestion = suggestionFor(key.str(), keys);
            if (misspellings && suggestion.empty())
                continue;
            error.problems.push_back(
                {locate(value),
                 formatted("{} has no key '{}'{}", entry.what, key.str(),
                           suggestion.empty() ? "; its keys are " + listed(keys) : suggestion)});
        }
    };
    for (const Entry& entry : entries) {
        check(entry, entry.table);
        if (entry.overriding)
            check(entry, entry.overriding);
    }
    if (!error.problems.empty())
        throw ParseError(error);
}

TomlTable TomlTable::loggedIn(KeyLog& log) const
{
    TomlTable logged = *this;
    logged.m_log = &log;
    logged.m_entry = &log.entries.emplace_back(m_table, m_what);
    logged.m_entry->overriding = m_over;
    return logged;
}

TomlTable TomlTable::unlogged() const
{
    TomlTable plain = *this;
    plain.m_log = nullptr;
    plain.m_entry = nullptr;
    return plain;
}

TomlTable TomlTable::overriddenBy(const Overriding& overriding) const
{
    TomlTable changed = *this;
    changed.m_overriding = &overriding;
    return changed;
}

TomlTable TomlTable::original() const
{
    TomlTable plain = unlogged();
    plain.m_over = nullptr;
    return plain;
}

std::vector<TomlTable> TomlTable::tables(Key key, const std::string& what, std::size_t most) const
{
    std::vector<TomlTable> found = tables(key, what);
    if (found.size() > most)
        refuse(key, "'{}' may list {}", key, most);
    return found;
}

std::string TomlTable::words(Key key, std::size_t longest,
                             std::optional<std::string> fallback) const
{
    std::string given = text(key, std::move(fallback));
    if (has(key) && (given.empty() || given.size() > longest))
        refuse(key, "'{}' must have 1 to {} bytes", key, longest);
    return given;
}

TomlTable TomlTable::child(const toml::table& table, std::string what) const
{
    TomlTable inner(table, std::move(what));
    inner.m_overriding = m_overriding;
    inner.m_over =
        m_overriding && m_overriding->contains(&table) ? m_overriding->at(&table) : nullptr;
    return m_log && m_log->withChildren ? inner.loggedIn(*m_log) : inner;
}

bool TomlTable::has(Key key) const
{
    if (m_entry && (m_entry->asked.empty() || m_entry->asked.back() != key))
        m_entry->asked.push_back(key);
    return node(key).node() != nullptr;
}

TomlTable TomlTable::atItsOrigin() const
{
    TomlTable moved = *this;
    moved.m_frame = {lifted(pair("origin", kCoordinate, Vec2(0)), number("above", kLift, 0)),
                     angle("turn")};
    return moved;
}

std::vector<std::string> TomlTable::keys() const
{
    std::vector<std::string> names;
    for (const auto& [key, value] : *m_table)
        names.emplace_back(key.str());
    return names;
}

Source TomlTable::source() const
{
    return locate(*m_table);
}

Source TomlTable::sourceOf(Key key) const
{
    return has(key) ? locate(*node(key).node()) : source();
}

int TomlTable::lastLine() const
{
    return lastLineOf(*m_table);
}

Splice TomlTable::insertingBefore(Key key, const std::string& entry) const
{
    const toml::source_position begin = m_table->find(key)->first.source().begin;
    return {{source().file, static_cast<int>(begin.line)},
            static_cast<int>(begin.column),
            0,
            entry + (m_table->is_inline() ? ", " : "\n")};
}

Splice TomlTable::replacing(Key key, const std::string& value) const
{
    const toml::source_region& region = require(key).source();
    return {sourceOf(key), static_cast<int>(region.begin.column),
            static_cast<int>(region.end.column - region.begin.column), value};
}

void TomlTable::refuse(Key key, const std::string& message) const
{
    throw ParseError({sourceOf(key), message});
}

const toml::node& TomlTable::require(Key key) const
{
    if (!has(key))
        refuse(key, "{} needs '{}'", m_what, key);
    return *node(key).node();
}

std::string TomlTable::text(Key key, std::optional<std::string> fallback) const
{
    return fallback && !has(key) ? std::move(*fallback) : textIn(require(key), key);
}

bool TomlTable::flag(Key key, bool fallback) const
{
    if (has(key) && !require(key).is_boolean())
        refuse(key, "'{}' must be true or false, without quotes", key);
    return node(key).value_or(fallback);
}

std::int64_t TomlTable::whole(Key key, std::int64_t low, std::int64_t high,
                              std::optional<std::int64_t> fallback) const
{
    if (fallback && !has(key))
        return *fallback;
    const toml::node& given = require(key);
    // toml++ casts a float before it looks at its size.
    const bool fits = given.is_number() && std::abs(given.value_or(0.0)) < 0x1p63;
    const auto value = fits ? given.value<std::int64_t>() : std::nullopt;
    if (!value || *value < low || *value > high)
        refuse(key, "'{}' must be a whole number from {} to {}", key, low, high);
    return *value;
}

float TomlTable::number(Key key, Range range, std::optional<float> fallback) const
{
    return fallback && !has(key) ? *fallback : numberIn(require(key), key, range);
}

std::vector<float> TomlTable::numbers(Key key, Range range, std::size_t fewest,
                                      std::size_t most) const
{
    return numbersIn(require(key), key, range, fewest, most);
}

Vec2 TomlTable::pair(Key key, Range range, std::optional<Vec2> fallback) const
{
    if (fallback && !has(key))
        return *fallback;
    const std::vector<float> values = numbers(key, range, 2, 2);
    return {values[0], values[1]};
}

Vec3 TomlTable::triple(Key key, Range range, std::optional<Vec3> fallback) const
{
    if (fallback && !has(key))
        return *fallback;
    const std::vector<float> values = numbers(key, range, 3, 3);
    return {values[0], values[1], values[2]};
}

std::vector<std::string> TomlTable::texts(Key key) const
{
    const toml::array* list = require(key).as_array();
    if (!list)
        return {text(key)};
    if (list->empty())
        refuse(key, "'{}' is an empty list", key);
    std::vector<std::string> values;
    for (const toml::node& element : *list)
        values.push_back(textIn(element, key));
    return values;
}

TomlTable::Position TomlTable::placed(std::span<const float> at) const
{
    return {flat(m_frame.position) + turned({at.front(), at.back()}, m_frame.turn),
            at.size() == 3 ? std::optional(m_frame.position.y + at[1]) : std::nullopt};
}

TomlTable::Position TomlTable::position(Key key) const
{
    return placed(numbers(key, kCoordinate, 2, 3));
}

std::vector<Vec2> TomlTable::points(Key key) const
{
    std::vector<Vec2> values;
    if (const toml::array* list = require(key).as_array()) {
        for (const toml::node& element : *list) {
            const Vec2 point = placed(numbersIn(element, key, kCoordinate, 2, 2)).at;
            if (values.empty() || glm::distance(values.back(), point) > 0.01F)
                values.push_back(point);
        }
    }
    if (values.size() < 2 || values.size() > kMostPoints)
        refuse(key, "'{}' needs 2 to {} different points, such as [[0, 0], [20, 5]]", key,
               kMostPoints);
    return values;
}

std::vector<TomlTable::Position> TomlTable::positions(Key key) const
{
    const toml::array* list = require(key).as_array();
    if (!list || list->empty() || list->size() > kMostPoints || !list->front().is_array())
        refuse(key, "'{}' needs 1 to {} points, such as [[0, 0], [20, 12, 5]]", key, kMostPoints);
    std::vector<Position> values;
    for (const toml::node& element : *list)
        values.push_back(placed(numbersIn(element, key, kCoordinate, 2, 3)));
    return values;
}

std::optional<TomlTable> TomlTable::table(Key key, std::string what) const
{
    if (!has(key))
        return std::nullopt;
    if (!require(key).is_table())
        refuse(key, "'{0}' must be a table, such as {0} = {{ ... }}", key);
    return child(*require(key).as_table(), std::move(what));
}

std::vector<TomlTable> TomlTable::tables(Key key, const std::string& what) const
{
    if (!has(key))
        return {};
    const toml::array* list = require(key).as_array();
    if (!list || (!list->empty() && !list->is_array_of_tables()))
        refuse(key, "'{0}' must be a list of tables: [[{0}]] or {0} = [{{ ... }}]", key);
    std::vector<TomlTable> found;
    for (const toml::node& element : *list) {
        const toml::table* listed = element.as_table();
        if (!m_overriding || !m_overriding->contains(listed) || m_overriding->at(listed))
            found.emplace_back(child(*listed, what)).m_frame = m_frame;
    }
    return found;
}

} // namespace sf::reading
