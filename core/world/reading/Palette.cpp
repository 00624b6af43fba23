#include "world/reading/Sections.h"

#include <charconv>

namespace sf::reading {
namespace {

Colour parseColour(const std::string& text, const Table& table, std::string_view key)
{
    const char* end = text.data() + text.size();
    std::uint32_t hex = 0;
    if (text.size() != 7 || text[0] != '#' ||
        std::from_chars(text.data() + 1, end, hex, 16).ptr != end)
        table.refuse(key, std::format(R"("{}" is not a colour; write it as "#rrggbb")", text));
    return rgb(hex);
}

} // namespace

Palette::Palette(const Files& files)
{
    for (const Table& file : files) {
        const std::optional<Table> table = file.table("palette", "the palette");
        for (const std::string& name : table ? table->keys() : std::vector<std::string>{}) {
            Swatch swatch{name};
            for (const std::string& text : table->texts(name))
                swatch.choices.push_back(parseColour(text, *table, name));
            if (!m_swatches.emplace(name, std::make_shared<Swatch>(std::move(swatch))).second)
                table->refuse(name, std::format("the palette already has \"{}\"", name));
        }
    }
}

std::shared_ptr<const Swatch> Palette::swatch(const Table& table, std::string_view key) const
{
    const std::string text = table.text(key);
    if (text.starts_with('#'))
        return std::make_shared<Swatch>(text, std::vector{parseColour(text, table, key)});
    const auto found = m_swatches.find(text);
    if (found == m_swatches.end())
        table.refuse(key,
                     std::format(R"(the palette has no "{}"; add it, or write "#rrggbb")", text));
    return found->second;
}

Colour Palette::colour(const Table& table, std::string_view key, Colour fallback) const
{
    return table.has(key) ? swatch(table, key)->choices.front() : fallback;
}

} // namespace sf::reading
