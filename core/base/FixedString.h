#pragma once

#include "base/Format.h"

#include <array>
#include <string_view>

namespace sf {

/// A line of UTF-8 that is held in place, so that writing one allocates nothing. What does not fit
/// is cut off between two letters.
class FixedString {
public:
    static constexpr std::size_t kCapacity = 190;

    FixedString() = default;
    explicit FixedString(std::string_view text) { append("{}", text); }

    template <typename... Arguments>
    FixedString& append(std::format_string<Arguments...> format, Arguments&&... arguments)
    {
        const auto written = std::format_to_n(m_bytes.data() + m_size, m_bytes.size() - m_size,
                                              format, std::forward<Arguments>(arguments)...);
        m_size = static_cast<std::uint8_t>(written.out - m_bytes.data());
        if (m_size > kCapacity) {
            m_size = kCapacity;
            while (m_size > 0 && (m_bytes[m_size] & 0xC0) == 0x80)
                --m_size;
        }
        return *this;
    }

    std::string_view view() const { return {m_bytes.data(), m_size}; }
    bool operator==(const FixedString& other) const { return view() == other.view(); }

private:
    std::array<char, kCapacity + 1> m_bytes{}; ///< The extra byte reveals a split letter.
    std::uint8_t m_size = 0;
};

} // namespace sf
