#pragma once

#include <format>

namespace sf {

std::string formattedFrom(std::string_view format, std::format_args arguments);

/// As `std::format`, which would compile every formatter again in each unit that calls it. That
/// takes GCC 3 s a unit.
template <typename... Arguments>
std::string formatted(std::format_string<Arguments...> format, Arguments&&... arguments)
{
    return formattedFrom(format.get(), std::make_format_args(arguments...));
}

} // namespace sf
