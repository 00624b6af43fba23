#include "editing/Entry.h"

namespace sf {

Value EntryReader::originalOf(const Entry& entry) const
{
    static const std::vector<std::string_view> held = [] {
        std::vector<std::string_view> keys{"override"};
        keys.append_range(Kind::all() | std::views::transform(&Kind::key));
        return keys;
    }();
    const std::string& text = *m_texts.at(entry.anchor.file);
    const bool holds = entry.kind->is("region") || entry.kind->is("world");
    return Value::read(text, layoutAt(text, entry.anchor.offset),
                       holds ? held : std::span<const std::string_view>());
}

Value EntryReader::valueOf(const Entry& entry) const
{
    Value value = originalOf(entry);
    if (!entry.inherited || entry.kind->is("prefab"))
        return value;
    for (const Value& field : overrides()[entry.label].items)
        value.set(field.key, field);
    return value;
}

Value EntryReader::topValue(const std::string& file, std::string_view key) const
{
    const std::string& text = *m_texts.at(file);
    if (!text.contains(key))
        return {};
    const TomlNode top = layoutAt(text, kTopOfFile);
    return top.child(key) ? Value::read(text, *top.child(key)) : Value();
}

const Value& EntryReader::overrides() const
{
    if (!m_overrides)
        m_overrides = topValue(m_main, "override");
    return *m_overrides;
}

Placement EntryReader::frameOf(const Entry* region) const
{
    return region ? frameIn(valueOf(*region)) : Placement();
}

Placement frameIn(const Value& region)
{
    const Value& origin = region["origin"];
    return {{origin[0].numberOr(0), region["above"].numberOr(0), origin[1].numberOr(0)},
            glm::radians(region["turn"].numberOr(0))};
}

} // namespace sf
