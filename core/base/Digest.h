#pragma once

#include "base/Random.h"

#include <bit>
#include <ranges>

namespace sf {

/// Hashes values into one number, to tell whether any of them has changed. It may differ from one
/// build to the next, so it is never stored or sent.
class Digest {
public:
    /// Numbers, enumerators, text, vectors, matrices, and optionals and ranges of those.
    template <typename... Values>
    static Seed of(const Values&... values)
    {
        return Digest().add(values...).value();
    }

    /// For many values of a type that has no padding.
    template <typename T>
    static Seed ofBytes(const std::vector<T>& values)
    {
        return of(std::string_view(reinterpret_cast<const char*>(values.data()),
                                   values.size() * sizeof(T)));
    }

    template <typename... Values>
    Digest& add(const Values&... values)
    {
        (take(values), ...);
        return *this;
    }

    Seed value() const { return m_value; }

private:
    template <typename T>
    void take(const T& value)
    {
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            take(std::hash<std::string_view>()(value));
        } else if constexpr (std::is_floating_point_v<T>) {
            take(std::bit_cast<std::uint64_t>(double{value}));
        } else if constexpr (std::is_scalar_v<T>) {
            m_value = mixed(m_value, static_cast<std::uint64_t>(value));
        } else if constexpr (requires { value.has_value(); }) {
            add(value.has_value(), value.value_or(typename T::value_type{}));
        } else if constexpr (std::ranges::range<T>) {
            take(std::ranges::size(value));
            for (const auto& element : value)
                take(element);
        } else {
            for (int index = 0; index < T::length(); ++index)
                take(value[index]);
        }
    }

    Seed m_value = 0;
};

} // namespace sf
