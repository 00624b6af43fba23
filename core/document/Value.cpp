#include "document/Value.h"

#include "document/TomlLayout.h"
#include "world/reading/Toml.h"

#include <charconv>
#include <cmath>

namespace sf {
namespace {

const Value kMissing;

std::string inQuotes(std::string_view words)
{
    std::string written = "\"";
    for (const char letter : words) {
        if (letter == '"' || letter == '\\')
            written += {'\\', letter};
        else if (letter == '\n')
            written += "\\n";
        else if (static_cast<unsigned char>(letter) < ' ' || letter == 0x7F)
            written += formatted("\\u{:04X}", static_cast<int>(letter));
        else
            written += letter;
    }
    return written + '"';
}

toml::table parsed(std::string_view file)
{
    try {
        return toml::parse(file);
    } catch (const toml::parse_error& error) {
        throw Error("{}", std::string(error.description()));
    }
}

std::string commentAfter(std::string_view file, std::size_t offset)
{
    offset = file.find_first_not_of(" \t,", offset);
    if (offset >= file.size() || file[offset] != '#')
        return {};
    const std::size_t end = endOfLine(file, offset);
    const std::size_t begin = std::min(file.find_first_not_of(' ', offset + 1), end);
    return std::string(file.substr(begin, end - begin));
}

std::string marked(const std::string& comment)
{
    return comment.empty() ? "" : " # " + comment;
}

std::size_t indexIn(const Value& value, std::string_view name)
{
    std::size_t index = SIZE_MAX;
    if (value.isList())
        std::from_chars(name.begin(), name.end(), index);
    else
        index = std::ranges::find(value.items, name, &Value::key) - value.items.begin();
    return std::min(index, value.items.size());
}

} // namespace

std::string keyText(std::string_view key)
{
    const auto bare = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    };
    return !key.empty() &&
                   std::ranges::all_of(
                       key, [&](unsigned char letter) { return letter < 0x80 && bare(letter); })
               ? std::string(key)
               : inQuotes(key);
}

Value Value::of(double amount)
{
    // Adding zero turns -0 into 0.
    return {Type::Number, std::round(amount * 1000) / 1000 + 0.0};
}

Value Value::numbers(std::initializer_list<double> amounts)
{
    Value all = list();
    for (const double amount : amounts)
        all.items.push_back(of(amount));
    return all;
}

Value Value::table(std::initializer_list<std::pair<std::string_view, Value>> fields)
{
    Value all{Type::Table};
    for (const auto& [name, value] : fields)
        all.set(name, value);
    return all;
}

Value Value::scalar(std::string_view written)
{
    const toml::table holder = parsed("v = " + std::string(written));
    const auto node = holder["v"];
    if (node.is_boolean())
        return flag(node.value_or(false));
    if (node.is_integer())
        return {Type::Number, static_cast<double>(node.as_integer()->get())};
    return node.is_number() ? Value{Type::Number, node.value_or(0.0)}
                            : of(node.value_or(std::string(written)));
}

Value Value::parse(std::string_view written)
{
    const Value holder = parseFile("value = " + std::string(written));
    if (holder.items.size() != 1)
        throw Error("This is more than one value.");
    return holder.items.front();
}

Value Value::parseFile(std::string_view written)
{
    parsed(written);
    return read(written, layoutAt(written, kTopOfFile));
}

Value Value::read(std::string_view file, const TomlNode& node,
                  std::span<const std::string_view> except)
{
    Value value = node.form == TomlNode::Form::Scalar
                      ? scalar(file.substr(node.begin, node.end - node.begin))
                      : Value{node.isList() ? Type::List : Type::Table};
    value.key = node.key;
    value.comment = node.end > 0 ? commentAfter(file, node.end) : "";
    for (const TomlNode& child : node.children) {
        if (!std::ranges::contains(except, child.key))
            value.items.push_back(read(file, child));
    }
    return value;
}

const Value& Value::operator[](std::string_view name) const
{
    return (*this)[indexIn(*this, name)];
}

const Value& Value::operator[](std::size_t index) const
{
    return index < items.size() ? items[index] : kMissing;
}

const Value& Value::at(std::span<const std::string> path) const
{
    return path.empty() ? *this : (*this)[path.front()].at(path.subspan(1));
}

void Value::set(std::span<const std::string> path, Value value)
{
    const std::size_t index = indexIn(*this, path.front());
    if (index == items.size() && !value)
        return;
    type = isList() ? type : Type::Table;
    if (index == items.size())
        items.push_back({.key = isList() ? "" : path.front()});
    if (path.size() > 1)
        return items[index].set(path.subspan(1), std::move(value));
    value.key = items[index].key;
    value.comment = items[index].comment;
    if (value)
        items[index] = std::move(value);
    else
        items.erase(items.begin() + index);
}

Value Value::withoutComments() const
{
    Value bare = *this;
    bare.comment.clear();
    for (Value& item : bare.items)
        item = item.withoutComments();
    return bare;
}

std::string Value::comments() const
{
    std::string all = comment;
    for (const Value& item : items) {
        const std::string inner = item.comments();
        all += all.empty() || inner.empty() ? inner : ' ' + inner;
    }
    return all;
}

std::string Value::toml(std::optional<std::string_view> indent) const
{
    constexpr std::size_t kLongestLine = 80;
    if (type == Type::Text)
        return inQuotes(text);
    if (type == Type::Flag)
        return number != 0 ? "true" : "false";
    if (type == Type::Number)
        return number == std::round(number) && std::abs(number) < 1e18 ? formatted("{:.0f}", number)
                                                                       : formatted("{}", number);
    std::string line;
    for (const Value& item : items)
        line +=
            (line.empty() ? "" : ", ") + (isList() ? "" : keyText(item.key) + " = ") + item.toml();
    if (!isList())
        return line.empty() ? "{}" : "{ " + line + " }";
    if (!indent || line.size() <= kLongestLine)
        return '[' + line + ']';
    line = "[";
    for (const Value& item : items)
        line += formatted("\n{}    {},{}", *indent, item.toml(), marked(item.comments()));
    return formatted("{}\n{}]", line, *indent);
}

std::string Value::statements(std::string_view indent) const
{
    std::string lines;
    for (const Value& item : items)
        lines += formatted("\n{}{} = {}{}", indent, keyText(item.key), item.toml(indent),
                           marked(item.comment));
    return lines;
}

bool Value::operator==(const Value& other) const
{
    if (type != other.type || number != other.number || text != other.text ||
        items.size() != other.items.size())
        return false;
    return isList() ? items == other.items : std::ranges::all_of(items, [&](const Value& item) {
        return item == other[item.key];
    });
}

} // namespace sf
