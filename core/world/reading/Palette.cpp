#include "world/reading/Palette.h"

#include <charconv>

namespace sf::reading {
namespace {

Colour parseColour(const std::string& text, const TomlTable& table, Key key)
{
    const char* end = text.data() + text.size();
    std::uint32_t hex = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(text.data() + 1, end, hex, 16).ptr != end)
        table.refuse(key, R"("{}" is not a colour; write it as "#rrggbb")", text);
    return rgb(hex);
}

} // namespace

Palette::Palette(const WorldFiles& files)
{
    for (const TomlTable& top : files.tops()) {
        files.attempt([&] {
            const std::optional<TomlTable> table = top.table("palette", "the palette");
            for (const std::string& name : table ? table->keys() : std::vector<std::string>{})
                files.attempt([&] { add(*table, name, files.inherited(top)); });
        });
    }
}

void Palette::add(const TomlTable& table, const std::string& name, bool inherited)
{
    const auto [entry, isNew] = m_swatches.try_emplace(name);
    if (!isNew && inherited)
        return;
    if (!isNew)
        table.refuse(name, "the palette already has \"{}\"", name);
    Swatch swatch{name};
    for (const std::string& text : table.texts(name))
        swatch.choices.push_back(parseColour(text, table, name));
    entry->second = std::make_shared<Swatch>(std::move(swatch));
}

std::shared_ptr<const Swatch> Palette::swatch(const TomlTable& table, Key key) const
{
    const std::string text = table.text(key);
    if (text.starts_with('#'))
        return std::make_shared<Swatch>(text, std::vector{parseColour(text, table, key)});
    const auto found = m_swatches.find(text);
    if (found == m_swatches.end()) {
        const std::string suggestion = suggestionFor(text, std::views::keys(m_swatches));
        table.refuse(key, "the palette has no \"{}\"{}", text,
                     suggestion.empty() ? R"(; add it, or write "#rrggbb")" : suggestion);
    }
    if (!found->second)
        throw ParseError();
    return found->second;
}

Colour Palette::colour(const TomlTable& table, Key key, Colour fallback) const
{
    return table.has(key) ? swatch(table, key)->choices.front() : fallback;
}

} // namespace sf::reading
