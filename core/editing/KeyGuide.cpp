#include "editing/KeyGuide.h"

namespace sf {

std::vector<KeyGuide::Key> KeyGuide::keysIn(const std::string& table) const
{
    std::vector<Key> keys;
    for (const Value& field : m_tables[table].items) {
        if (field.key == "+") {
            keys.append_range(keysIn(field.text));
            continue;
        }
        const std::size_t choices = field.comment.find(" <");
        Key& key =
            keys.emplace_back(field.key, field.withoutComments(), field.comment.substr(0, choices));
        if (choices == std::string::npos)
            continue;
        for (const auto choice : std::string_view(field.comment)
                                         .substr(choices + 2, field.comment.size() - choices - 3) |
                                     std::views::split('|'))
            key.choices.emplace_back(std::string_view(choice));
    }
    return keys;
}

std::vector<KeyGuide::Key> KeyGuide::keysOf(std::string_view kind,
                                            std::span<const std::string> path) const
{
    std::string table(kind);
    for (const std::string& key : path) {
        if (isIndex(key))
            continue;
        const std::string step = '.' + (m_tables[table]["*"] ? "*" : key);
        // A table that several others hold is described once, under its key alone.
        table += step;
        if (!m_tables[table])
            table = step;
    }
    return keysIn(table);
}

std::optional<KeyGuide::Key> KeyGuide::keyAt(std::string_view kind,
                                             std::span<const std::string> path) const
{
    while (!path.empty() && isIndex(path.back()))
        path = path.first(path.size() - 1);
    if (path.empty())
        return std::nullopt;
    for (const Key& key : keysOf(kind, path.first(path.size() - 1))) {
        if (key.name == path.back() || key.name == "*")
            return key;
    }
    return std::nullopt;
}

} // namespace sf
