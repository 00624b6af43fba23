#pragma once

#include "base/Format.h"

#include <expected>
#include <stdexcept>
#include <string>

namespace sf {

template <typename T = void>
using Result = std::expected<T, std::string>;

/// Carries a message up to `attempt`, which alone catches it.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;

    template <typename... Args>
        requires(sizeof...(Args) > 0)
    Error(std::format_string<const Args&...> format, const Args&... args)
        : std::runtime_error(formatted(format, args...))
    {
    }
};

auto attempt(const auto& work) -> Result<decltype(work())>
{
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Error& error) {
        return std::unexpected(error.what());
    }
}

} // namespace sf
