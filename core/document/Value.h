#pragma once

#include "base/Result.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sf {

struct TomlNode;

/// Keys from a table inwards. A number in a list is written as text.
using KeyPath = std::vector<std::string>;

inline bool isIndex(const std::string& key)
{
    return !key.empty() && key.find_first_not_of("0123456789") == std::string::npos;
}

/// A TOML value as an editor changes it. Unlike toml++'s, a table keeps the order of its keys.
struct Value {
    enum class Type : std::uint8_t { Missing, Flag, Number, Text, List, Table };

    Type type = Type::Missing;
    double number = 0; ///< 1 for a flag that is true.
    std::string text;
    std::string key;     ///< In the table that holds it.
    std::string comment; ///< That ends its line, without the mark.
    std::vector<Value> items;

    static Value flag(bool on) { return {Type::Flag, on ? 1.0 : 0.0}; }
    /// To a thousandth.
    static Value of(double amount);
    static Value of(std::string words) { return {Type::Text, 0, std::move(words)}; }
    static Value list(std::vector<Value> elements = {})
    {
        return {.type = Type::List, .items = std::move(elements)};
    }
    static Value numbers(std::initializer_list<double> amounts);
    static Value table(std::initializer_list<std::pair<std::string_view, Value>> fields = {});

    /// These throw an `Error` that says what is wrong with the text.
    static Value scalar(std::string_view written);
    static Value parse(std::string_view written);
    static Value parseFile(std::string_view written);
    /// Leaves out the keys of a table that are among `except`.
    static Value read(std::string_view file, const TomlNode& node,
                      std::span<const std::string_view> except = {});

    explicit operator bool() const { return type != Type::Missing; }
    bool isList() const { return type == Type::List; }
    bool isTable() const { return type == Type::Table; }
    float numberOr(float otherwise) const
    {
        return type == Type::Number ? static_cast<float>(number) : otherwise;
    }

    /// These give a missing value where there is none.
    const Value& operator[](std::string_view name) const;
    const Value& operator[](std::size_t index) const;
    const Value& at(std::span<const std::string> path) const;

    /// Makes the tables on the way. A missing value takes away what is there.
    void set(std::span<const std::string> path, Value value);
    void set(std::string_view name, Value value)
    {
        set(std::array{std::string(name)}, std::move(value));
    }

    Value withoutComments() const;
    /// Its own and those of its keys, as one.
    std::string comments() const;

    /// On one line, unless it is a long list and is given the `indent` of its first.
    std::string toml(std::optional<std::string_view> indent = {}) const;
    /// A table's keys, each on a line after a line end.
    std::string statements(std::string_view indent) const;

    /// Comments and the order of keys do not count.
    bool operator==(const Value& other) const;
};

/// In quotes if it needs them.
std::string keyText(std::string_view key);

} // namespace sf
