#pragma once

#include <algorithm>
#include <cctype>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sf {

/// Whether two names are the same, ignoring the case of ASCII letters.
inline bool sameName(std::string_view a, std::string_view b)
{
    return std::ranges::equal(
        a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

/// The element whose `name` matches, or null.
template <typename Range>
auto* findNamed(const Range& items, std::string_view name)
{
    const auto found =
        std::ranges::find_if(items, [&](const auto& item) { return sameName(item.name, name); });
    return found == std::ranges::end(items) ? nullptr : &*found;
}

/// The enumerator that `name` stands for, where `names` lists them all in order.
template <typename Enum>
std::optional<Enum> choiceNamed(std::span<const std::string_view> names, std::string_view name)
{
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (sameName(names[index], name))
            return static_cast<Enum>(index);
    }
    return std::nullopt;
}

/// "a, b, c", for messages that list the choices.
template <typename Range, typename Name = std::identity>
std::string listed(const Range& items, const Name& name = {})
{
    std::string text;
    for (const auto& item : items) {
        text += text.empty() ? "" : ", ";
        text += std::invoke(name, item);
    }
    return text.empty() ? "none" : text;
}

} // namespace sf
