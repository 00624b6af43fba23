#pragma once

#include <algorithm>
#include <cctype>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sf {

/// Whether two names are the same, ignoring the case of ASCII letters.
inline bool sameName(std::string_view a, std::string_view b)
{
    return std::ranges::equal(
        a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

/// The element whose `name` matches, or null.
auto* findNamed(const auto& items, std::string_view name)
{
    const auto found =
        std::ranges::find_if(items, [&](const auto& item) { return sameName(item.name, name); });
    return found == std::ranges::end(items) ? nullptr : &*found;
}

/// The index, as an enum, of the element whose `name` matches.
template <typename Enum, typename Range>
std::optional<Enum> numberNamed(const Range& items, std::string_view name)
{
    const auto* found = name.empty() ? nullptr : findNamed(items, name);
    return found ? std::optional(static_cast<Enum>(found - std::data(items))) : std::nullopt;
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

/// How many letters must be added, dropped, changed or swapped to turn one name into the other.
inline std::size_t editsBetween(std::string_view a, std::string_view b)
{
    std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& least = edits[i][j] = i + j;
            if (i == 0 || j == 0)
                continue;
            const bool same = sameName(a.substr(i - 1, 1), b.substr(j - 1, 1));
            least =
                std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + !same});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = std::min(least, edits[i - 2][j - 2] + 1);
        }
    }
    return edits.back().back();
}

/// "; did you mean 'turn'?" if `typed` is close to one of `names`, and otherwise nothing.
std::string suggestionFor(std::string_view typed, const auto& names)
{
    constexpr std::size_t kLongest = 100;
    std::string suggestion;
    std::size_t fewest = std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1;
    for (const std::string_view name : names) {
        if (std::max(typed.size(), name.size()) > kLongest || editsBetween(typed, name) >= fewest)
            continue;
        fewest = editsBetween(typed, name);
        suggestion = "; did you mean '" + std::string(name) + "'?";
    }
    return suggestion;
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
